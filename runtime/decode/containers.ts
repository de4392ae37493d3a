// A container is copied if it is the caller's, or once something in it changes: a union may yet try it again.
import { copyJson, getOwn, type PlainObject, setOwn } from "../values.js";
import { misfit, unknownKey } from "./issues.js";
import { STRING } from "./kinds.js";
import type { Field, Node } from "./node.js";
import { attempt, decode, MISFIT, noteRepair, type Pass, wantsIssues } from "./pass.js";

export function decodeArray(node: Node, input: unknown[], pass: Pass): unknown {
  let output = pass.owned ? input : input.slice();
  let fits = true;
  for (let index = 0; index < output.length; index++) {
    const item = output[index];
    const result = decode((index < node.prefix.length && node.prefix[index]) || node.items, item, pass, index);
    if (result === item) continue;
    if (result === MISFIT) {
      if (!wantsIssues(pass)) return MISFIT;
      fits = false;
    }
    if (output === input) output = input.slice();
    output[index] = result;
  }
  return fits ? output : MISFIT;
}

/** Comparing a few keys is quicker than hashing one. */
function findField({ fields, fieldsByKey }: Node, key: string): Field | undefined {
  if (fields.length > 12) return fieldsByKey?.get(key);
  for (const field of fields) if (field.key === key) return field;
  return undefined;
}

export function decodeObject(node: Node, input: PlainObject, pass: Pass): unknown {
  const { fields } = node;
  const list = node.listed && pass.revives ? new Array<unknown>(fields.length) : undefined;
  let output = pass.owned || list ? input : {};
  let fits = true;
  let required = 0;
  for (const key in input) {
    // biome-ignore lint/suspicious/noPrototypeBuiltins: engines make this form free inside for-in, but not Object.hasOwn.
    if (!Object.prototype.hasOwnProperty.call(input, key)) continue;
    const value = input[key];
    if (value === undefined) continue;
    pass.keys++;
    pass.size += key.length;

    const field = findField(node, key);
    if (field?.required) required++;
    const child = field ? field.node : isOtherKey(node, key, pass) && node.others;

    let result: unknown;
    if (!child) {
      if (!pass.repairs || !pass.dropsKeys) result = unknownKey(node, input, key, pass);
      else noteRepair(pass, "unknown_key", key);
    } else if (pass.repairs && value === null && field?.required === false && !fitsAsIs(child, null, pass)) {
      noteRepair(pass, "null_as_absent", key);
    } else {
      result = decode(child, value, pass, key);
    }

    if (result === MISFIT) {
      if (!wantsIssues(pass)) return MISFIT;
      fits = false;
    } else if (list && field) {
      list[field.index] = result;
    } else if (result !== undefined && (result !== value || !pass.owned)) {
      if (output === input) output = { ...input };
      setOwn(output, key, result);
    }
  }

  if (required < node.required) {
    for (const field of pass.log ? fields : []) {
      if (field.required && getOwn(input, field.key) === undefined) misfit(field.node, undefined, pass, field.key);
    }
    return MISFIT;
  }
  if (!fits) return MISFIT;
  if (!pass.revives) return output;

  for (const field of node.defaulted) {
    if (list ? list[field.index] !== undefined : Object.hasOwn(output, field.key)) continue;
    const value = decodeDefault(field, pass);
    if (list) list[field.index] = value;
    else if (value !== undefined || field.key in output) {
      if (output === input) output = { ...input };
      setOwn(output, field.key, value);
    }
  }
  return list ?? output;
}

const fitsAsIs = (node: Node, value: unknown, pass: Pass): boolean => attempt(node, value, pass, false) !== MISFIT;

const isOtherKey = ({ otherKeys }: Node, key: string, pass: Pass): boolean =>
  !otherKeys || !!(otherKeys.plain & STRING) || fitsAsIs(otherKeys, key, pass);

/** A hand-written schema may have a default that breaks it, which is then not supplied. */
function decodeDefault({ node, fallback }: Field, pass: Pass): unknown {
  const { keys, size } = pass;
  const value = decode(node, copyJson(fallback), pass);
  // Defaults are no part of what was sent.
  pass.keys = keys;
  pass.size = size;
  return value === MISFIT ? undefined : value;
}
