// The way into the decoder.
import { exceed, type Limits, resolveLimits } from "../errors/limits.js";
import { invalidArguments } from "../errors/messages.js";
import { refusal } from "../errors/tool-error.js";
import type { JsonObject } from "../json/schema.js";
import { readText } from "../parse/json-text.js";
import { ownCopy } from "../parse/own-copy.js";
import { type Decoded, decodedFrom, opened } from "./decoded.js";
import { refuseLeakedMarkup } from "./garbled.js";
import { decode, MISFIT } from "./pass.js";
import { prepare } from "./prepare.js";
import { repairRoot } from "./repair.js";
import type { Repair } from "./repair-kinds.js";
import type { Restorer } from "./restorer.js";
import type { Node, Pass } from "./types.js";

export interface DecodeSettings {
  unknownKeys?: "refuse" | "drop" | undefined;
  limits?: Limits | undefined;
}

/** Checks and repairs JSON text or a value, and adds to `repairs`. Throws a `ToolError` if it does not fit. */
export function decodeInput(
  node: Node,
  input: unknown,
  isText: boolean,
  settings: DecodeSettings,
  repairs: Repair[] = [],
  restorer?: Restorer,
): Decoded {
  const limits = resolveLimits(settings.limits);
  const log = { issues: [], repairs, restorer };
  const dropsKeys = settings.unknownKeys === "drop";
  const pass: Pass = { limits, path: [], dropsKeys, refusesGarbled: !node.takesGarbled, repairs: true, log };
  try {
    if (isText && (input as string).length > limits.size) exceed("size", limits);
    const sent = isText ? readText(input as string, limits, repairs, node.fields) : ownCopy(input, limits);
    const value = repairRoot(node, restorer ? restorer.restore(sent as JsonObject) : sent, pass);
    const result = decode(node, value, pass);
    const hasLeaked = refuseLeakedMarkup(node, result === MISFIT ? value : opened(result), pass);
    if (hasLeaked || result === MISFIT) throw invalidArguments(log.issues, limits.issues);
    return decodedFrom(result);
  } catch (error) {
    // With the limits raised, a value may overflow the stack. That is still a refusal.
    if ((error as Error)?.name !== "RangeError") throw error;
    throw refusal("The arguments are too large to check. Send less.", { code: "too_large", cause: error });
  }
}

/** Gives a private copy of arguments that are JSON text or an object, whatever their keys, or throws a `ToolError`. */
export const parseArguments = (args: unknown, limits?: Limits, repairs?: Repair[]): JsonObject =>
  decodeInput(prepare({ type: "object" }), args ?? {}, typeof args === "string", { limits }, repairs).written();
