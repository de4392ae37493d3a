import { adapt, forOpenAI, fromSchema, type PendingCall, tool, toolset, withArguments } from "toolsig";
import { searchable } from "toolsig/search";
import { expect, test } from "vitest";
import { z } from "zod";
import { refusal } from "./support.js";

interface Project {
  id: string;
  parent?: Project;
}

const query = tool((project_id: string, sql: string, limit = 10) => `${project_id}: ${sql} ${limit}`);
/** @destructive */
const drop = tool(({ project_id, table }) => `${project_id}: dropped ${table}`, {
  input: z.object({ project_id: z.string().min(2).toUpperCase(), table: z.string() }),
});
const ping = tool(() => "pong");
const all = toolset({ query, drop, ping });
const scoped = withArguments(all, { project_id: "p1" });

test("the argument is hidden from the model, and supplied", async () => {
  expect(scoped.get("query").schema.parameters).toEqual({
    type: "object",
    properties: { sql: { type: "string" }, limit: { type: "number", default: 10 } },
    required: ["sql"],
  });
  expect(JSON.stringify(forOpenAI(scoped, { strict: true }).tools)).not.toMatch(/project_id|p1/);
  expect(await scoped.invoke("query", '{"sql":"s","limit":"5"}')).toBe("p1: s 5");
  expect(scoped.get("ping")).toBe(ping);
  expect(await all.invoke("query", { project_id: "p2", sql: "s" })).toBe("p2: s 10");
});

test("a model cannot set it, and no refusal names it", async () => {
  expect((await refusal(scoped.invoke("query", { project_id: "p2", sql: "s" }))).code).toBe("invalid_arguments");
  expect(await scoped.invoke("query", { project_id: "p2", sql: "s" }, { unknownKeys: "drop" })).toBe("p1: s 10");
  expect((await refusal(scoped.invoke("query", { project: "p2" }))).message).not.toContain("project_id");

  const parameters = { type: "object", properties: { key: { type: "string" } }, additionalProperties: true };
  const open = withArguments(toolset(fromSchema({ name: "open", parameters }, (args) => args)), { key: "ours" });
  expect(await open.invoke("open", { key: "theirs", more: 1 })).toEqual({ key: "ours", more: 1 });
});

test("rules, approvers and middleware get the whole call", async () => {
  const seen: unknown[] = [];
  const watching = ({ arguments: args }, next) => seen.push(args) && next();
  const approve = (pending: PendingCall) => seen.push(pending.arguments) > 0;
  const tools = withArguments(all.use(watching), { project_id: "p1" }).use(watching).prefix("db_");
  expect((await refusal(tools.invoke("db_drop", { table: "t" }))).code).toBe("denied");
  expect(await tools.invoke("db_drop", { table: "t" }, { approve })).toBe("P1: dropped t");
  expect(seen).toEqual(Array(3).fill({ project_id: "p1", table: "t" }));

  const wipe = tool((env: string) => env, { needsApproval: (env) => env === "live" });
  const rule = (env: string) => withArguments(toolset(wipe), { env }).get("wipe").needsApproval;
  expect([await rule("live")({}), await rule("test")({})]).toEqual([true, false]);
});

test("an approval for one value does not serve another", async () => {
  const [first, second] = ["p1", "p2"].map((project_id) => adapt(withArguments(toolset(drop), { project_id }))[0]);
  const approved = await first.needsApproval({ table: "t" }, { id: "1" });
  expect(await second.run({ table: "t" }, { id: "1", approved })).toMatchObject({ isError: true });
  expect(await first.run({ table: "t" }, { id: "1", approved })).toMatchObject({ text: "P1: dropped t" });
});

test("the tool's own schema gives back only what a model writes", () => {
  expect(scoped.get("query").input["~standard"].validate({ sql: "s" })).toEqual({ value: { sql: "s" } });
});

test("it may be applied twice, and takes along the definitions and examples of what it hides", async () => {
  /** @example { "project": { "id": "x" }, "at": "2030-01-01T00:00:00Z", "note": "n" } */
  const move = tool((project: Project, at: Date, note: string) => `${project.id} ${at.getTime()} ${note}`);
  const tools = withArguments(withArguments(toolset(move), { project: { id: "p" } }), { at: "1970-01-01T00:00:01Z" });
  expect(tools.schemas[0].parameters).toEqual({
    type: "object",
    properties: { note: { type: "string" } },
    required: ["note"],
    examples: [{ note: "n" }],
  });
  expect(await tools.invoke("move", { note: "n" })).toBe("p 1000 n");
});

test("it reaches the tools behind a search, in either order", async () => {
  for (const tools of [searchable(scoped), withArguments(searchable(all), { project_id: "p1" })]) {
    expect(await tools.invoke("call_tool", { name: "query", arguments: { sql: "s" } })).toBe("p1: s 10");
    expect(await tools.invoke("search_tools", { query: "query" })).not.toContain("project_id");
  }
  expect(() => withArguments(toolset(query, searchable(toolset(drop))), { project_id: "p1" })).toThrow(
    "before searchable",
  );
});

test.for([
  [{ projectId: "p1" }, '"projectId", which no tool takes'],
  [{ project_id: undefined }, 'undefined for "project_id"'],
  [{ project_id: null }, "cannot give project_id to"],
  [{ limit: null }, 'cannot give limit to "query"'],
  [{ limit: "many" }, 'cannot give limit to "query"'],
])("%o throws", ([values, message]) => {
  expect(() => withArguments(all, values)).toThrow(message);
});

test("a schema's objection to a supplied value goes to the developer", async () => {
  const errors: Error[] = [];
  const options = { approve: () => true, onError: (error) => errors.push(error) };
  const [each] = adapt(withArguments(toolset(drop), { project_id: "p" }), options);
  expect(await each.run({ table: "t" })).toMatchObject({
    isError: true,
    text: expect.stringMatching(/The tool failed.$/),
  });
  expect(errors[0].message).toContain("project_id: Too small");
});

type Scope = { project_id: string };

test.for([
  tool((_where: (Scope & { id: string }) | (Scope & { email: string })) => 1, { name: "union" }),
  tool((_id: string, _patch: Partial<Scope>) => 1, { name: "second" }),
  tool((_project_id: string, _rows: Scope[]) => 1, { name: "list" }),
  tool((project_id: string, _a: Scope, _b: Scope) => project_id, { name: "both" }),
])("a name that the model could still set within $name throws", (nested) => {
  expect(() => withArguments(toolset(query, nested), { project_id: "p1" })).toThrow(`from "${nested.name}"`);
});
