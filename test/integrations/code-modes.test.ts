import { experimental_createCodeModeTool as createCodeModeTool } from "@ai-sdk/code-mode";
import { createCodeTool } from "@cloudflare/codemode/ai";
import { ToolError, toAiSdk, tool, toolset } from "toolsig";
import { expect, test } from "vitest";
import { scripted } from "../frameworks/ai-sdk-model.js";
import { openStaging, SECRET } from "../frameworks/shop.js";

/**
 * Finds an order
 * @example { "id": 7 }
 */
const getOrder = tool((id: number): { total: number; placed: Date } => {
  if (id === 0) throw new ToolError("There is no such order.");
  if (id < 0) throw new Error(SECRET);
  return { total: 5, placed: new Date(0) };
});
async function* counting() {
  yield* [1, 2];
}
const count = tool(() => counting());
const tools = toAiSdk(toolset({ getOrder, count }), { onError() {} });

const programFor = (name: string) => `
  const answers = [await ${name}.count({})];
  for (const id of ["7", "seven", 0, -1]) {
    answers.push(await ${name}.getOrder({ id }).then((order) => order.total, (error) => error.message));
  }
  return answers;`;
const ANSWERS = [
  2,
  5,
  expect.stringContaining("- id: expected a number"),
  "There is no such order.",
  "The tool failed.",
];
const RESULT_TYPE = /total: number;\s+(\/\*[\s\S]*?\*\/\s+)?placed: string/;

test("the AI SDK's code mode shows our result types, examples and refusals", async () => {
  const { generate, outputs, shown } = await scripted({ code: createCodeModeTool(tools) }, [
    ["code", { js: programFor("tools") }],
  ]);
  await generate();
  expect(shown("code").description).toMatch(RESULT_TYPE);
  expect(shown("code").description).toMatch(/"?id"?: ?7/);
  expect(JSON.parse(outputs()[0])).toEqual(ANSWERS);
});

test("a call that the AI SDK's code mode has had approved runs", async () => {
  const { tools, paid } = openStaging();
  const code = createCodeModeTool(toAiSdk(tools), { approval: { onApprovalRequired: () => "approved" } });
  await (await scripted({ code }, [["code", { js: "return await tools.pay({});" }]])).generate();
  expect(paid).toEqual([500]);
});

test("Cloudflare's code mode shows our result types and refusals", async () => {
  // Cloudflare's own executor needs its runtime. This one runs the test's program here.
  const executor = {
    execute: async (code: string, [{ name, fns }]) => ({ result: await new Function(name, `return (${code})()`)(fns) }),
  };
  const code = `async () => {${programFor("codemode")}}`;
  const { generate, outputs, shown } = await scripted({ code: createCodeTool({ tools, executor }) }, [
    ["code", { code }],
  ]);
  await generate();
  expect(shown("code").description).toMatch(RESULT_TYPE);
  expect(JSON.parse(outputs()[0]).result).toEqual(ANSWERS);
});
