// The ways into the decoder. A value that fits as it is takes one pass; only others are repaired and explained.
import type { JsonObject } from "../json-schema.js";
import { exceed, type Limits } from "../limits.js";
import { invalidArguments } from "../messages.js";
import { countKeys, readJsonText } from "../parse/json-text.js";
import type { Dialect, Repair } from "../types.js";
import { decode } from "./decode.js";
import { type Node, prepare } from "./node.js";
import { type DecodeSettings, type Log, MISFIT, type Pass, startPass } from "./pass.js";

function walk(node: Node, value: unknown, pass: Pass): unknown {
  const result = decode(node, value, pass);
  if (pass.size > pass.limits.size) exceed("size", pass.limits);
  return result;
}

/** Decodes text or a value that needs no repair, and gives `MISFIT` for any other. */
function decodeExact(node: Node, input: unknown, isText: boolean, pass: Pass): unknown {
  if (!isText) return walk(node, input, pass);
  const text = input as string;
  if (text.length > pass.limits.size) exceed("size", pass.limits);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return MISFIT;
  }
  pass.owned = true;
  const result = decode(node, value, pass);
  // JSON.parse silently keeps the last of two values for one key.
  return pass.keys === countKeys(text) ? result : MISFIT;
}

function decodeRepairing(node: Node, input: unknown, isText: boolean, settings: DecodeSettings, log: Log): unknown {
  const pass = startPass(decode, settings, false);
  pass.repairs = true;
  pass.log = log;
  const result = walk(node, isText ? readJsonText(input as string, pass.limits, log.repairs) : input, pass);
  if (result === MISFIT) throw invalidArguments(log.issues, pass.limits.issues);
  return result;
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
  const exact = decodeExact(node, input, isText, startPass(decode, settings, false));
  if (exact !== MISFIT) return exact;
  return decodeRepairing(node, input, isText, settings, { path: [], issues: [], repairs, dialect });
}

/** Gives the input as its declared type, or throws a `ToolError`. */
export function toDeclared(node: Node, input: unknown, isText: boolean, settings: DecodeSettings): unknown {
  const exact = decodeExact(node, input, isText, startPass(decode, settings, true));
  if (exact !== MISFIT) return exact;
  const wire = decodeRepairing(node, input, isText, settings, { path: [], issues: [], repairs: [] });
  return decode(node, wire, startPass(decode, settings, true));
}

let anyObject: Node | undefined;

/** Gives a private copy of arguments that are JSON text or an object, whatever their keys, or throws a `ToolError`. */
export function parseArguments(args: unknown, limits?: Limits, repairs?: Repair[]): JsonObject {
  anyObject ??= prepare({ type: "object" });
  return toWire(anyObject, args ?? {}, typeof args === "string", { limits }, repairs) as JsonObject;
}
