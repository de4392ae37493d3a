// Decodes arrays and objects. The input is never changed, because a union may try it again with another branch.
// It is copied once something in it changes.
import { getOwn, type PlainObject } from "../json/values.js";
import { matched, opened } from "./decoded.js";
import { misfit, offerToOmit, unknownKey } from "./issues.js";
import { ARRAY, kindOf, OBJECT } from "./kinds.js";
import { decodeAt, MISFIT, noteRepair, wantsIssues, wouldFit } from "./pass.js";
import { obeys } from "./rules.js";
import { mend, visitSimple } from "./simple.js";
import type { Field, Node, Pass } from "./types.js";

/** Decodes a value for any node that is not a union. */
export function visitValue(node: Node, value: unknown, pass: Pass): unknown {
  const kind = kindOf(value);
  const taken = node.choices ? 0 : kind & node.kinds;
  if (taken === ARRAY) return visitArray(node, value as unknown[], pass);
  return taken === OBJECT ? visitObject(node, value as PlainObject, pass) : visitSimple(node, value, kind, pass);
}

function visitArray(node: Node, input: unknown[], pass: Pass): unknown {
  let output = input;
  let fits = true;
  for (let index = 0; index < input.length && (fits || wantsIssues(pass)); index++) {
    const result = decodeAt(index, node.prefix[index] ?? node.items, input[index], pass);
    if (result === input[index]) continue;
    if (output === input) output = input.slice();
    output[index] = result;
    fits &&= result !== MISFIT;
  }
  if (!fits) return MISFIT;
  return obeys(node.rules, output, ARRAY, opened) ? matched(node, output, pass) : mend(node, input, ARRAY, pass);
}

function visitObject(node: Node, input: PlainObject, pass: Pass): unknown {
  let output = input;
  let fits = true;
  let required = 0;
  for (const key in input) {
    // biome-ignore lint/suspicious/noPrototypeBuiltins: engines make this form free inside for-in, but not Object.hasOwn.
    if (!Object.prototype.hasOwnProperty.call(input, key)) continue;
    const value = input[key];
    if (value === undefined) continue;
    const field = node.fields.get(key);
    if (field?.required) required++;
    const result = field ? decodeField(field, value, pass) : decodeOther(node, input, key, pass);
    if (result === MISFIT) {
      fits = false;
      if (field?.required === false) offerToOmit(value, pass);
      if (!wantsIssues(pass)) break;
    } else if (result !== value) {
      if (output === input) output = { ...input };
      if (result === undefined) delete output[key];
      else output[key] = result;
    }
  }
  if (required === node.required.length) return fits ? matched(node, output, pass) : MISFIT;
  for (const field of wantsIssues(pass) ? node.fields.values() : []) {
    if (field.required && getOwn(input, field.key) === undefined) misfit(field.node, undefined, pass, field.key);
  }
  return MISFIT;
}

/** Gives `undefined` for a null that can only mean that the field was left out. */
function decodeField({ key, node, required }: Field, value: unknown, pass: Pass): unknown {
  const meansAbsent = value === null && pass.repairs && !required && !wouldFit(node, null, pass);
  return meansAbsent ? noteRepair(pass, "null_as_absent", key) : decodeAt(key, node, value, pass);
}

/** Decodes the value of a key that is not a field. Gives `undefined` to drop it. */
function decodeOther(node: Node, input: PlainObject, key: string, pass: Pass): unknown {
  const { others, otherKeys } = node;
  if (others && (!otherKeys || wouldFit(otherKeys, key, pass))) return decodeAt(key, others, input[key], pass);
  return pass.repairs && pass.dropsKeys ? noteRepair(pass, "unknown_key", key) : unknownKey(node, input, key, pass);
}
