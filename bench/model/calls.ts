import { seededRandom } from "./random.js";
import type { JsonObject, ToolModel } from "./shapes.js";
import { type Fault, faultsOf, sampleFields } from "./values.js";

/** A valid call, with what is needed to check a contestant's answers to it. */
export interface Call {
  name: string;
  text: string;
  /** The JSON of the function's result, which lists what it received, defaults included. */
  expected: string;
  faults: Fault[];
}

export function callOf({ name, parameters }: ToolModel, args: JsonObject): Call {
  const received = parameters.map((field) => (field.name in args ? args[field.name] : field.default));
  return {
    name,
    text: JSON.stringify(args),
    expected: JSON.stringify({ received }),
    faults: faultsOf({ kind: "object", fields: parameters }, args),
  };
}

/** Different calls of every tool, shuffled. */
export function generateCalls(tools: ToolModel[], perTool: number): Call[] {
  const random = seededRandom();
  const calls = tools.flatMap((tool) =>
    Array.from({ length: perTool }, () => callOf(tool, sampleFields(tool.parameters, random))),
  );
  return random.sample(calls, calls.length);
}
