import { seededRandom } from "./random.js";
import type { JsonObject, ToolModel } from "./shapes.js";
import { type Fault, type Filler, faultsOf, filledIn, sampleFields } from "./values.js";

/** A valid call, with what is needed to check a contestant's answers to it. */
export interface Call {
  name: string;
  text: string;
  /** The JSON of the function's result, which lists what it received, defaults included. */
  expected: string;
  faults: Fault[];
}

export function callOf({ name, parameters }: ToolModel, args: JsonObject, filler?: Filler): Call {
  const received = parameters.map((field) => (field.name in args ? args[field.name] : field.default));
  const shape = { kind: "object", fields: parameters } as const;
  return {
    name,
    text: JSON.stringify(filler ? filledIn(shape, args, filler) : args),
    expected: JSON.stringify({ received }),
    faults: faultsOf(shape, args),
  };
}

/** Different calls of every tool, shuffled. */
export function generateCalls(tools: ToolModel[], perTool: number, filler?: Filler): Call[] {
  const random = seededRandom();
  const calls = tools.flatMap((tool) =>
    Array.from({ length: perTool }, () => callOf(tool, sampleFields(tool.parameters, random), filler)),
  );
  return random.sample(calls, calls.length);
}
