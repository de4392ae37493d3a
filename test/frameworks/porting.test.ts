// Handlers and schemas that were written for the MCP SDK or the AI SDK, through those SDKs.
import { type CallToolResult, UrlElicitationRequiredError } from "@modelcontextprotocol/server";
import { adapt, fromSchema, toAiSdk, tool, toolset, withArguments } from "toolsig";
import { codeMode } from "toolsig/code";
import { paged } from "toolsig/paged";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { approving, failure, scripted } from "./ai-sdk-model.js";
import { connectTo, NEW, OLD, serving, text } from "./mcp-support.js";

const row = { id: 1, name: "Ann", password: "secret" };
const user: { id: number; name: string } = row;
const trace: { id: number } = row;
const said = (value: string) => [{ type: "text" as const, text: value }];

const get = tool((id: number) =>
  id === 1
    ? { content: said("Found one."), structuredContent: { user }, _meta: { trace } }
    : { content: said("No such user."), isError: true },
);
const repeat = tool(() => ({ content: said(JSON.stringify({ id: 1 }, null, 2)), structuredContent: { id: 1 } }));
const wide = { content: said("Only text."), structuredContent: row, _meta: row };
const narrow = tool((): { content: { type: "text"; text: string }[] } => wide);
const declared = tool(async (): Promise<CallToolResult> => ({ content: said("Done."), structuredContent: { n: 1 } }));
const written = fromSchema(
  { name: "written", inputSchema: z.object({}), outputSchema: z.object({ id: z.number().describe("Its id") }) },
  () => ({ content: said("Found one."), structuredContent: row }),
);
const tools = toolset({ get, repeat, narrow, declared, written });
const DATA = { user: { id: 1, name: "Ann" } };

describe("the MCP SDK's own result", () => {
  test("its structuredContent is what the tool returns", async () => {
    expect(get.returns).toMatchObject({ type: "object", properties: { user: { required: ["id", "name"] } } });
    expect(written.returns).toMatchObject({ properties: { id: { type: "number", description: "Its id" } } });
    expect(await tools.invoke("narrow", {})).toBe(wide);
  });

  test.for([OLD, NEW])("a client of %s gets it whole, cut to its type", async (revision) => {
    const { client } = await connectTo(serving(tools, { returns: true, onError() {} }), { revision });
    const call = async (name: string, args = {}) => {
      const { content, structuredContent, isError, _meta } = await client.callTool({ name, arguments: args });
      return { content, structuredContent, isError, trace: _meta?.trace, password: _meta?.password };
    };
    expect(await call("get", { id: 1 })).toEqual({
      content: text("Found one."),
      structuredContent: DATA,
      trace: { id: 1 },
    });
    expect(await call("get", { id: 2 })).toEqual({ content: text("No such user."), isError: true });
    expect(await call("narrow")).toEqual({ content: text("Only text.") });
    expect(await call("declared")).toEqual({ content: text("Done."), structuredContent: { n: 1 } });
    expect(await call("written")).toEqual({ content: text("Found one."), structuredContent: { id: 1 } });
  });

  test("another model gets the content, and the data unless the text holds it", async () => {
    const run = (name: string, args = {}) => adapt(tools.pick(name))[0].run(args);
    expect(await run("get", { id: 1 })).toMatchObject({ text: `Found one.\n${JSON.stringify(DATA)}`, value: DATA });
    expect(await run("get", { id: 2 })).toMatchObject({
      text: expect.stringContaining("No such user."),
      isError: true,
    });
    expect(await run("repeat")).toMatchObject({ text: '{"id":1}', isError: false });
    expect(await run("narrow")).toMatchObject({ text: "Only text.", value: "Only text." });
    expect(await run("written")).toMatchObject({ text: 'Found one.\n{"id":1}' });
  });

  test("so does the AI SDK's", async () => {
    const calls = [1, 2].map((id) => ["get", { id }]);
    const model = await scripted(toAiSdk(tools), calls);
    const { steps } = await model.generate();
    expect(steps[0].toolResults[0].output).toMatchObject(DATA);
    expect(model.outputs()).toEqual([`Found one.\n${JSON.stringify(DATA)}`, failure("No such user.")]);
  });

  test("a program gets the data, or an exception", async () => {
    const code =
      "return [(await tools.get({ id: 1 })).user, await tools.get({ id: 2 }).catch((error) => error.message)]";
    const { text: output } = await adapt(codeMode(tools))[0].run({ code });
    expect(JSON.parse(output)).toEqual([DATA.user, "No such user."]);
  });

  test("a long one is paged", async () => {
    const long = tool(() => ({ content: said("A line of text.\n".repeat(5000)) }));
    const { text: preview } = await adapt(paged(toolset(long), { tokens: 500 }))[0].run({});
    expect(preview).toMatch(/res_[\w-]{16,}/);
    expect(preview.length).toBeLessThan(3000);
  });
});

describe("a handler that throws UrlElicitationRequiredError", () => {
  const visit = { mode: "url" as const, message: "Sign in.", url: "https://example.com/in", elicitationId: "e1" };
  function needingSignIn() {
    const state = { isSignedIn: false };
    const mail = tool(() => {
      if (!state.isSignedIn) throw new UrlElicitationRequiredError([visit]);
      return "No mail.";
    });
    return { state, server: serving(toolset(mail)) };
  }
  const capabilities = { elicitation: { url: {} } };

  test("an older client gets the error", async () => {
    const { client } = await connectTo(needingSignIn().server);
    await expect(client.callTool({ name: "mail" })).rejects.toMatchObject({
      code: -32042,
      data: { elicitations: [visit] },
    });
  });

  test.for([true, false])("a newer client is asked, once. The user signs in: %s", async (signsIn) => {
    const { state, server } = needingSignIn();
    const urls: string[] = [];
    function elicit({ url }) {
      urls.push(url);
      state.isSignedIn = signsIn;
      return { action: signsIn ? "accept" : "decline" };
    }
    const { client } = await connectTo(server, { revision: NEW, elicit, capabilities });
    const { content } = await client.callTool({ name: "mail" });
    expect(urls).toEqual([visit.url]);
    expect(content).toEqual(text(signsIn ? "No mail." : expect.stringContaining(visit.url)));
  });
});

test("registerMcp lists names and tuples as written, unless it is portable", async () => {
  const list = tool(($top: number, range: [number, string]) => `${$top} ${range}`);
  const listed = async (portable: boolean) => {
    const { client } = await connectTo(serving(toolset(list), { portable }));
    return { client, properties: (await client.listTools()).tools[0].inputSchema.properties };
  };
  const { client, properties } = await listed(false);
  expect(properties).toMatchObject(list.schema.parameters.properties);
  expect(await client.callTool({ name: "list", arguments: { $top: 1, range: [2, "a"] } })).toMatchObject({
    content: text("1 2,a"),
  });
  expect((await listed(true)).properties).toMatchObject({ _top: {}, range: { type: "object" } });
});

test("the AI SDK's history never holds a supplied argument, and its approvals still work", async () => {
  const send = tool((token: string, to: string) => ({ to, isSigned: token === "secret" }), {
    needsApproval: true,
    toModel: ({ to }) => `Sent to ${to}.`,
  });
  const scoped = () => toAiSdk(withArguments(toolset({ send }), { token: "secret" }));
  const first = await (await scripted(scoped(), [["send", { to: "Ann" }]])).generate();
  const model = await scripted(scoped());
  const second = await model.generate(approving(first.responseMessages));
  expect(model.outputs()).toEqual(["Sent to Ann."]);
  expect(JSON.stringify([first.responseMessages, second.responseMessages])).not.toContain("secret");
});
