// The ways into the decoder. A value that fits as it is takes one pass; only others are repaired and explained.
import type { JsonObject } from "../json-schema.js";
import { exceed, type Limits } from "../limits.js";
import { invalidArguments } from "../messages.js";
import { countKeys, readJsonText } from "../parse/json-text.js";
import { ToolError } from "../tool-error.js";
import type { Dialect, Repair } from "../types.js";
import type { Node } from "./node.js";
import { type DecodeSettings, decode, type Log, MISFIT, type Pass, startPass } from "./pass.js";
import { prepare } from "./prepare.js";

/** Limits raised past what the engine's stack holds still end in a refusal. */
function refuseOverflow(error: unknown): never {
  if ((error as Error)?.name !== "RangeError") throw error;
  throw new ToolError("The arguments are too large to check. Send less.", { code: "too_large", cause: error });
}

/** Decodes text or a value that needs no repair, and gives `MISFIT` for any other. */
function decodeExact(node: Node, input: unknown, isText: boolean, pass: Pass): unknown {
  const text = input as string;
  if (isText && text.length > pass.limits.size) exceed("size", pass.limits);
  try {
    pass.owned = isText;
    const result = decode(node, isText ? JSON.parse(text) : input, pass);
    if (!isText) return pass.size > pass.limits.size ? exceed("size", pass.limits) : result;
    // JSON.parse silently keeps the last of two values for one key.
    return pass.keys === countKeys(text) ? result : MISFIT;
  } catch (error) {
    return (error as Error)?.name === "SyntaxError" ? MISFIT : refuseOverflow(error);
  }
}

function decodeRepairing(node: Node, input: unknown, isText: boolean, settings: DecodeSettings, log: Log): unknown {
  const pass = startPass(settings, false);
  pass.repairs = true;
  pass.log = log;
  try {
    const result = decode(
      node,
      isText ? readJsonText(input as string, pass.limits, log.repairs, node.fieldsByKey) : input,
      pass,
    );
    if (!isText && pass.size > pass.limits.size) exceed("size", pass.limits);
    if (result === MISFIT) throw invalidArguments(log.issues, pass.limits.issues);
    return result;
  } catch (error) {
    return refuseOverflow(error);
  }
}

/** Gives a repaired copy of the input as plain JSON, or throws a `ToolError`. */
export function toWire(
  node: Node,
  input: unknown,
  isText: boolean,
  settings: DecodeSettings,
  repairs: Repair[] = [],
  dialect?: Dialect,
): unknown {
  const exact = decodeExact(node, input, isText, startPass(settings, false));
  if (exact !== MISFIT) return exact;
  return decodeRepairing(node, input, isText, settings, { path: [], issues: [], repairs, dialect });
}

/** Gives the input as its declared type, or throws a `ToolError`. */
export function toDeclared(node: Node, input: unknown, isText: boolean, settings: DecodeSettings): unknown {
  const exact = decodeExact(node, input, isText, startPass(settings, true));
  if (exact !== MISFIT) return exact;
  const wire = decodeRepairing(node, input, isText, settings, { path: [], issues: [], repairs: [] });
  return decode(node, wire, startPass(settings, true));
}

let anyObject: Node | undefined;

/** Gives a private copy of arguments that are JSON text or an object, whatever their keys, or throws a `ToolError`. */
export function parseArguments(args: unknown, limits?: Limits, repairs?: Repair[]): JsonObject {
  anyObject ??= prepare({ type: "object" });
  return toWire(anyObject, args ?? {}, typeof args === "string", { limits }, repairs) as JsonObject;
}
