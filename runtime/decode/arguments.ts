// The ways into the decoder. A value that fits as it is takes one pass; only others are repaired and explained.

import { exceed, type Limits } from "../errors/limits.js";
import { invalidArguments } from "../errors/messages.js";
import { refusal } from "../errors/tool-error.js";
import type { JsonObject } from "../json/schema.js";
import { isRecord } from "../json/values.js";
import { readJsonText } from "../parse/json-text.js";
import { countKeys, parseStrict } from "../parse/strict-json.js";
import { sizeOf } from "./containers.js";
import { refuseLeakedMarkup } from "./garbled.js";
import type { Node } from "./node.js";
import { type DecodeSettings, decode, type Form, MISFIT, type Pass, startPass } from "./pass.js";
import { ANYTHING, prepare } from "./prepare.js";
import { repairRoot } from "./repair.js";
import type { Repair } from "./repair-kinds.js";
import type { Restorer } from "./restorer.js";

export type { Form };

/** Decodes a value that was given, or that `JSON.parse` made of `text`. */
function decodeWhole(node: Node, value: unknown, text: string | undefined, pass: Pass): unknown {
  pass.owned = text !== undefined;
  pass.refusesGarbled = !node.takesGarbled;
  pass.size = sizeOf(value);
  let result = decode(node, value, pass);
  if (pass.refusesGarbled && (pass.hasMarkup || pass.repairs)) {
    const args = pass.repairs && result !== MISFIT ? result : value;
    if (isRecord(args)) result = refuseLeakedMarkup(node, args, pass) ?? result;
  }
  if (text === undefined) return pass.size > pass.limits.size ? exceed("size", pass.limits) : result;
  // JSON.parse may have rounded a number, or kept only the last of two values for one key.
  return result !== MISFIT && !pass.hasHugeNumber && pass.keys === countKeys(text) ? result : MISFIT;
}

/** Gives a repaired copy as plain JSON, or throws a `ToolError`. */
function decodeRepairing(
  node: Node,
  value: unknown,
  text: string | undefined,
  settings: DecodeSettings,
  repairs: Repair[] = [],
  restorer?: Restorer,
): unknown {
  const pass = startPass(settings, "wire");
  const log = { path: [], issues: [], repairs, restorer };
  pass.repairs = true;
  pass.log = log;
  // Our own reader is slower, so it is used only if JSON.parse failed or may have lost something.
  const needsReading = text !== undefined && decodeWhole(ANYTHING, value, text, startPass(settings, "wire")) === MISFIT;
  const sent = needsReading ? readJsonText(text, pass.limits, repairs, node.fieldsByKey) : value;
  const wire = decodeWhole(node, repairRoot(node, sent, pass), undefined, pass);
  if (wire === MISFIT) throw invalidArguments(log.issues, pass.limits.issues);
  return wire;
}

/** Gives a private, repaired copy of the input as its declared type or as plain JSON, or throws a `ToolError`. */
export function decodeInput(
  node: Node,
  input: unknown,
  isText: boolean,
  form: Form,
  settings: DecodeSettings,
  repairs?: Repair[],
  restorer?: Restorer,
): unknown {
  const pass = startPass(settings, form);
  const text = isText ? (input as string) : undefined;
  if (text !== undefined && text.length > pass.limits.size) exceed("size", pass.limits);
  try {
    const value = text === undefined ? input : parseStrict(text, pass.limits);
    const exact = decodeWhole(node, value, text, pass);
    if (exact !== MISFIT) return exact;
    const wire = decodeRepairing(node, value, text, settings, repairs, restorer);
    return pass.revives ? decode(node, wire, startPass(settings, form)) : wire;
  } catch (error) {
    // With the limits raised, a value may overflow the stack. That is still a refusal.
    if ((error as Error)?.name !== "RangeError") throw error;
    throw refusal("The arguments are too large to check. Send less.", { code: "too_large", cause: error });
  }
}

let anyObject: Node | undefined;

/** Gives a private copy of arguments that are JSON text or an object, whatever their keys, or throws a `ToolError`. */
export function parseArguments(args: unknown, limits?: Limits, repairs?: Repair[]): JsonObject {
  anyObject ??= prepare({ type: "object" });
  return decodeInput(anyObject, args ?? {}, typeof args === "string", "wire", { limits }, repairs) as JsonObject;
}
