// Each adapter, called as its framework calls it. Frameworks are imported late, so that a process holds only one.
import { asSchema, safeParseJSON } from "@ai-sdk/provider-utils";
import { adapt, registerMcp, type Toolset, toAiSdk, toOpenAIAgents } from "toolsig";
import { found } from "../drivers/driver.js";
import { type OpenWay, serveWays } from "./ways.js";

const ID = "call_1";

const anyFramework: OpenWay = (tools) => {
  const adapted = new Map(adapt(tools).map((tool) => [tool.name, tool]));
  return {
    offer: (fresh) => adapt(fresh),
    request: (name, text) => async () => (await found(adapted.get(name)).run(text, { id: ID })).text,
  };
};

const aiSdk: OpenWay = (tools) => {
  const adapted = toAiSdk(tools);
  return {
    offer: (fresh) => toAiSdk(fresh),
    request: (name, text) => async () => {
      const tool = found(adapted[name]);
      const parsed = await safeParseJSON({ text, schema: asSchema(tool.inputSchema) });
      if (!parsed.success) throw parsed.error;
      const output = await tool.execute(parsed.value, { toolCallId: ID, messages: [] });
      return (await tool.toModelOutput({ input: parsed.value, output })).value;
    },
  };
};

const agents: OpenWay = (tools) => {
  const adapted = new Map(toOpenAIAgents(tools).map((tool) => [tool.name, tool]));
  return {
    offer: (fresh) => toOpenAIAgents(fresh),
    request(name, text) {
      const run = { context: undefined, isToolApproved: () => undefined };
      return () => found(adapted.get(name)).invoke(run, text, { toolCall: { callId: ID } });
    },
  };
};

const langChain: OpenWay = async (tools) => {
  Object.assign(process.env, { LANGSMITH_TRACING: "false", LANGCHAIN_TRACING_V2: "false" });
  const { toLangChain } = await import("toolsig/langchain");
  const adapted = new Map(toLangChain(tools).map((tool) => [tool.name, tool]));
  return {
    offer: (fresh) => toLangChain(fresh),
    request(name, text) {
      const call = { type: "tool_call", id: ID, name, args: JSON.parse(text) };
      return async () => (await found(adapted.get(name)).invoke(call)).content;
    },
  };
};

const mcp: OpenWay = async (tools) => {
  const { McpServer, InMemoryTransport } = await import("@modelcontextprotocol/server");
  const { Client } = await import("@modelcontextprotocol/client");
  const about = { name: "bench", version: "1.0.0" };
  function offer(offered: Toolset): InstanceType<typeof McpServer> {
    const server = new McpServer(about);
    registerMcp(server, offered);
    return server;
  }
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client(about);
  await Promise.all([offer(tools).connect(far), client.connect(near)]);
  return {
    offer,
    request(name, text) {
      const call = { name, arguments: JSON.parse(text) };
      return async () => (await client.callTool(call)).structuredContent;
    },
  };
};

const WAYS = {
  "`adapt`": anyFramework,
  "`toAiSdk`": aiSdk,
  "`toAiSdk`, with `input`": aiSdk,
  "`toOpenAIAgents`": agents,
  "`toLangChain`": langChain,
  "`registerMcp`": mcp,
};
export type FrameworkWay = keyof typeof WAYS;

serveWays(WAYS);
