// The contract and the diff, through the command. test/builds/contract.test.ts has the cases that take longer.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createQuickProject } from "./support.js";

const fixture = (name: string) => readFileSync(new URL(`fixtures/contract/${name}`, import.meta.url), "utf8");

test("deleting a needsApproval inside a factory fails both --check and diff", () => {
  const source = (options: string) => `import { tool } from "toolsig";
throw new Error("This must not run");
export function makeTools(db: Map<string, number>) {
  return { remove: tool((id: string) => db.delete(id), { ${options} }) };
}`;
  const project = createQuickProject({ "src/tools.ts": source("needsApproval: true") });
  const save = ["schema", "--format", "contract", "--out", "contract.json"];
  expect(project.toolsig(save)).toMatchObject({ status: 0, output: "" });
  project.write({ "src/tools.ts": source("") });
  const stderr = expect.stringMatching(/^-.*"needsApproval": true/m);
  expect(project.toolsig([...save, "--check"])).toMatchObject({ status: 1, stderr });
  const stdout = expect.stringMatching(/^less safe +remove needsApproval: true → false/);
  expect(project.toolsig(["diff", "contract.json"])).toMatchObject({ status: 1, stdout, stderr: "" });
});

test("a contract that 0.2.0 saved shows only what has changed since", () => {
  const project = createQuickProject({
    "old.json": `\uFEFF${fixture("saved-by-0.2.0.json").replaceAll("\n", "\r\n")}`,
    "shop.ts": fixture("shop.ts").replace("50000", "90000"),
  });
  const { status, stdout } = project.toolsig(["diff", "old.json", "shop.ts", "--json"]);
  expect([status, JSON.parse(stdout).changes]).toMatchObject([
    0,
    [{ tool: "refund", path: "arguments.cents", was: "maximum 50000", now: "maximum 90000", severity: "compatible" }],
  ]);
  const stderr = expect.stringContaining("package.json is not a contract");
  expect(project.toolsig(["diff", "package.json"])).toMatchObject({ status: 2, stderr });
});

test("an input and a hidden argument are in the contract, and in the diff", () => {
  const source = (most: number, tools: string) => `import { tool, toolset, withArguments } from "toolsig";
const MOST = ${most};
const parameters = { type: "object", properties: { org: { type: "string" }, top: { type: "number", maximum: MOST } } };
const Query = { "~standard": { validate: (value) => ({ value }), jsonSchema: { input: () => parameters } } };
/** Finds rows. */
const find = tool(() => "", { input: Query });
export default ${tools};`;
  const hiding = (org: string) => `withArguments(toolset(find), { org: "${org}" })`;
  const inputSchema = { type: "object", properties: { top: { type: "number", maximum: 5 } } };
  const project = createQuickProject({
    "src/tools.ts": source(5, hiding("a")),
    "listed.json": [{ name: "find", description: "Finds rows.", inputSchema }],
  });
  project.write({ "old.json": project.toolsig(["schema", "--format", "contract"]).stdout });
  const diff = (...args: string[]) =>
    JSON.parse(project.toolsig(["diff", ...args, "--json"]).stdout).changes.map(
      ({ severity, tool, path }) => `${severity} ${tool} ${path}`,
    );
  expect(diff("listed.json", "src/tools.ts", "--run")).toEqual([]);
  project.write({ "src/tools.ts": source(9, hiding("b")) });
  expect(diff("old.json")).toEqual(["breaking find input", "less safe org value"]);
  project.write({ "src/tools.ts": source(5, "toolset(find)") });
  expect(diff("old.json")).toEqual(["less safe org "]);
});

test("moving the argument that a rule reads is less safe", () => {
  const source = (parameters: string) => `import { tool } from "toolsig";
const isLarge = (n: number) => n > 100;
export const pay = tool((${parameters}) => "paid", { needsApproval: isLarge });`;
  const project = createQuickProject({ "src/tools.ts": source("cents: number") });
  project.write({ "old.json": project.toolsig(["schema", "--format", "contract"]).stdout });
  const diffWith = (parameters: string) => {
    project.write({ "src/tools.ts": source(parameters) });
    return project.toolsig(["diff", "old.json"]);
  };
  expect(diffWith("cents: number, account?: number").status).toBe(0);
  expect(diffWith("account = 1, cents: number")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('"cents" → "account", "cents"'),
  });
});
