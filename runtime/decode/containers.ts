// Decodes arrays and objects. The input is never changed, because a union may try it again with another branch. It is
// copied if it is the caller's, or once something in it changes.
import { exceed } from "../errors/limits.js";
import { copyJson, getOwn, type PlainObject, setOwn } from "../json/values.js";
import { mayHoldMarkup } from "./garbled.js";
import { misfit, offerToOmit, unknownKey } from "./issues.js";
import { ARRAY, isJsonObject, OBJECT } from "./kinds.js";
import type { Field, Node } from "./node.js";
import { decode, MISFIT, noteRepair, type Pass, wantsIssues, wouldFit } from "./pass.js";
import { hasItemsInRange } from "./range.js";
import { passesTests } from "./rules.js";
import { mend, visitSimple } from "./simple.js";

export const sizeOf = (value: unknown): number => (typeof value === "string" ? value.length : 1);

function enter(pass: Pass, length: number): void {
  const { limits } = pass;
  if (++pass.depth > limits.depth) exceed("depth", limits);
  if (pass.size + length > limits.size) exceed("size", limits);
}

const revived = (node: Node, value: unknown, pass: Pass): unknown =>
  node.revive !== undefined && pass.revives ? node.revive(value as never) : value;

/** Hands on a value that is not an array, since the node may take other kinds too. */
export function visitArray(node: Node, input: unknown, pass: Pass): unknown {
  if (!Array.isArray(input)) return (node.kinds & OBJECT ? visitObject : visitSimple)(node, input, pass);
  enter(pass, input.length);
  const { prefix, items } = node;
  let output = pass.owned ? input : input.slice();
  let fits = true;
  for (let index = 0; index < output.length; index++) {
    const item = output[index];
    pass.size += sizeOf(item);
    const result = decode(index < prefix.length ? (prefix[index] as Node) : items, item, pass, index);
    if (result === item) continue;
    if (result === MISFIT) {
      fits = false;
      if (!wantsIssues(pass)) break;
    }
    if (output === input) output = input.slice();
    output[index] = result;
  }
  pass.depth--;
  if (!fits) return MISFIT;
  const obeys =
    hasItemsInRange(node, input) &&
    (!(node.tested & ARRAY) || passesTests(node.rules, pass.revives ? input : output, ARRAY));
  return obeys ? revived(node, output, pass) : mend(node, input, ARRAY, pass);
}

/** Keys mostly come in their declared order, and comparing a few is quicker than hashing one. */
function findField(node: Node, key: string, expected: Field | undefined): Field | undefined {
  for (let field = expected, tries = 4; field !== undefined && tries > 0; field = field.next, tries--) {
    if (field.key === key) return field;
  }
  return node.fieldsByKey?.get(key);
}

export function visitObject(node: Node, input: unknown, pass: Pass): unknown {
  if (!isJsonObject(input, pass.owned)) return visitSimple(node, input, pass);
  enter(pass, 0);
  const isRoot = pass.depth === 1;
  const list = pass.positional && isRoot ? new Array<unknown>(node.fields.length) : undefined;
  const copies = !pass.owned;
  let output = copies && !list ? {} : input;
  let fits = true;
  let required = 0;
  let next = node.fields[0];
  for (const key in input) {
    // biome-ignore lint/suspicious/noPrototypeBuiltins: engines make this form free inside for-in, but not Object.hasOwn.
    if (!Object.prototype.hasOwnProperty.call(input, key)) continue;
    const value = input[key];
    if (value === undefined) continue;
    pass.keys++;
    pass.size += key.length + sizeOf(value);
    if (isRoot && mayHoldMarkup(value)) pass.hasMarkup = true;

    const field = findField(node, key, next);
    let result: unknown;
    if (field === undefined) result = decodeOther(node, input, key, value, pass);
    else {
      next = field.next;
      if (field.required) required++;
      result = value === null ? decodeNull(field, pass) : decode(field.node, value, pass, key);
    }

    if (result === MISFIT) {
      fits = false;
      if (field?.required === false) offerToOmit(value, pass);
      if (!wantsIssues(pass)) break;
    } else if (list !== undefined && field !== undefined) {
      list[field.index] = result;
    } else if (result !== undefined && (copies || result !== value)) {
      if (output === input) output = { ...input };
      setOwn(output, key, result);
    }
  }

  if (required < node.required) {
    fits = false;
    reportMissing(node, input, pass);
  }
  if (fits && node.defaulted.length > 0 && pass.revives) output = withDefaults(node, list, output, input, pass);
  pass.depth--;
  return fits ? (list ?? revived(node, output, pass)) : MISFIT;
}

/** Decodes the value of a key that is not a field. Gives `undefined` to drop it. */
function decodeOther(node: Node, input: PlainObject, key: string, value: unknown, pass: Pass): unknown {
  const { others, otherKeys } = node;
  if (others && (!otherKeys || wouldFit(otherKeys, key, pass))) return decode(others, value, pass, key);
  return pass.repairs && pass.dropsKeys ? noteRepair(pass, "unknown_key", key) : unknownKey(node, input, key, pass);
}

/** Gives `undefined` for a null that can only mean that the field was left out. */
function decodeNull({ node, key, required }: Field, pass: Pass): unknown {
  const meansAbsent = pass.repairs && !required && !wouldFit(node, null, pass);
  return meansAbsent ? noteRepair(pass, "null_as_absent", key) : decode(node, null, pass, key);
}

function reportMissing(node: Node, input: PlainObject, pass: Pass): void {
  for (const field of wantsIssues(pass) ? node.fields : []) {
    if (field.required && getOwn(input, field.key) === undefined) misfit(field.node, undefined, pass, field.key);
  }
}

function withDefaults(
  node: Node,
  list: unknown[] | undefined,
  output: PlainObject,
  input: PlainObject,
  pass: Pass,
): PlainObject {
  for (const field of node.defaulted) {
    if (list ? list[field.index] !== undefined : Object.hasOwn(output, field.key)) continue;
    const value = decodeDefault(field, pass);
    if (list) list[field.index] = value;
    else if (value !== undefined || field.key in output) {
      if (output === input) output = { ...input };
      setOwn(output, field.key, value);
    }
  }
  return output;
}

/** A hand-written schema may have a default that breaks it, which is then not supplied. */
function decodeDefault({ node, fallback }: Field, pass: Pass): unknown {
  const { keys, size, refusesGarbled } = pass;
  pass.refusesGarbled = false;
  const value = decode(node, copyJson(fallback), pass);
  // A default is not part of what was sent, so it is not counted.
  pass.refusesGarbled = refusesGarbled;
  pass.keys = keys;
  pass.size = size;
  return value === MISFIT ? undefined : value;
}
