// What a schema says is either kept, by `input`, or a build error. test/libraries has the libraries other than zod.
import { type Case, testCases } from "./cases.js";

const PRELUDE = `
import { z } from "zod";
const Pay = z.object({ id: z.string().trim().describe("An order"), cents: z.number().max(100) });
/** @destructive */
function refund(id: string, /** @maximum 100 */ cents: number) {}
`;

const inferred = (fields: string[], unchecked: number[], checked: number[]): Record<string, Case> =>
  Object.fromEntries(
    fields.map((field) => [
      field,
      [
        `const S = z.object({ n: ${field} });
        const t = tool((a: z.infer<typeof S>) => 1), u = tool((a: z.infer<typeof S>) => 1, { check: S });
        const v = tool((a: z.infer<typeof S>) => 1, { input: S });`,
        [...unchecked, ...checked],
      ],
    ]),
  );

testCases(PRELUDE, {
  ...inferred(["z.number().optional()", 'z.enum(["a", "b"]).nullable()'], [], []),
  ...inferred(
    [
      "z.number().min(Date.now())",
      "z.string().refine((s) => s.trim() !== s.toString())",
      "z.iso.datetime()",
      "z.enum(Object.keys({}))",
    ],
    [77057],
    [],
  ),
  ...inferred(
    [
      'z.number().describe("N")',
      'z.number().meta({ title: "N" })',
      "z.number().min(1).default(2)",
      "z.number().catch(2)",
      "z.string().trim().toLowerCase()",
      "z.string().check(z.trim())",
      "z.string().transform(Number)",
      "z.preprocess(Number, z.number())",
      "z.coerce.number()",
      "z.array(Pay)",
    ],
    [77095],
    [77095],
  ),

  "hidden parameters after the first": [
    "const t = tool(({ id }, user: Context<{ a: 1 }>, signal: AbortSignal) => id, { input: Pay });",
    [],
  ],
  "a second parameter for the model": ["const t = tool((pay, more: string) => 1, { input: Pay });", [77097]],
  "the AI SDK's second parameter": ["const t = tool((pay, { abortSignal }) => 1, { input: Pay });", [77097]],
  "a context in the first place": ["const t = tool((user: Context<{ id: string }>) => 1, { input: Pay });", [77097]],

  "zod 3": ['import * as old from "zod/v3";\nconst t = tool(() => 1, { input: old.object({}) });', [77096]],
  "zod/mini": [
    `import * as mini from "zod/mini";
    const t = tool(() => 1, { input: mini.object({}) }), u = tool(() => 1, { input: mini.toJSONSchema(mini.object({})) });`,
    [77096],
  ],
  "a shape, as registerTool takes": ["const t = tool(() => 1, { input: { id: z.string() } });", [77096]],

  "a callee's constraint": ["const t = tool(({ id, cents }) => refund(id, cents), { input: Pay });", [77098]],
  "the same with a check": ["const t = tool(({ id, cents }) => refund(id, cents), { input: Pay, check: Pay });", []],
  "the function's own constraint": [
    "/** @param pay.cents @minimum 1 */\nconst t = tool((pay: { cents: number }) => 1, { input: Pay });",
    [77098],
  ],
  "a description in a comment": [
    "/** @param id Which one */\nconst t = tool(({ id }) => id, { input: Pay });",
    [77099],
  ],
  "a wrapper that hides a tool's input": [
    `const pass = <A extends unknown[], R>(f: (...a: A) => R) => (...a: A) => f(...a);
    const t = tool(({ id }) => id, { input: Pay }), u = tool(pass(t));`,
    [77050],
  ],
});
