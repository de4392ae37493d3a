// Each library's tool search, with its default settings. Each is imported late, so that a process holds only one.
import assert from "node:assert/strict";
import { fromSchema, type JsonSchema, type Toolset, toolset } from "toolsig";
import type { Definition } from "./driver.js";

export const LIMIT = 5;

/** Gives the names of the best tools for a request. */
export type Search = (query: string) => string[] | Promise<string[]>;
/** Takes the tools in the library's own form, and gives the function that indexes them. */
type Ranker = (definitions: Definition[]) => Promise<() => Search>;

export const toolsetOf = (definitions: Definition[]): Toolset =>
  toolset(
    definitions.map(({ parameters, ...rest }) => fromSchema({ ...rest, parameters: Object(parameters) }, () => {})),
  );

const toolsig: Ranker = async (definitions) => {
  const { searchable } = await import("toolsig/search");
  const tools = toolsetOf(definitions);
  return () => {
    const { search } = searchable(tools);
    return (query) => search(query, LIMIT).map(({ schema }) => schema.name);
  };
};

/** The SDK's search works only once a generation has bound it. A call that needs repair is shown the bound tools. */
const aiSdk: Ranker = async (definitions) => {
  const { generateText, jsonSchema, toolSearch } = await import("ai");
  const { MockLanguageModelV4 } = await import("ai/test");
  const deferred = definitions.map(({ name, description, parameters }) => [
    name,
    { description, inputSchema: jsonSchema(Object(parameters)), deferLoading: true },
  ]);
  const content = [{ type: "tool-call", toolCallId: "1", toolName: "unknown", input: "{}" }];
  const doGenerate = { content, finishReason: {}, usage: { inputTokens: {}, outputTokens: {} }, warnings: [] };
  let bound: { execute(input: { query: string }): Promise<{ tools: { name: string }[] }> } | undefined;
  await generateText({
    model: new MockLanguageModelV4({ doGenerate: doGenerate as never }),
    prompt: "Go.",
    tools: { ...Object.fromEntries(deferred), boundSearch: toolSearch({ maxResults: LIMIT }) },
    telemetry: { isEnabled: false },
    async repairToolCall({ tools }) {
      bound = tools.boundSearch;
      return null;
    },
  });
  assert(bound);
  const { execute } = bound;
  return () => async (query) => (await execute({ query })).tools.map(({ name }) => name);
};

/** The keys and descriptions of a schema's properties, at every depth. */
function proseIn({ description = "", properties = {}, items }: JsonSchema): string {
  const members = Object.entries(properties).map(([key, member]) => `${key} ${proseIn(member)}`);
  return [description, ...members, items ? proseIn(items) : ""].join(" ");
}

/** It knows nothing of tools, so it is given the same fields as toolsig reads, with their words apart. */
const miniSearch: Ranker = async (definitions) => {
  const { default: MiniSearch } = await import("minisearch");
  const apart = (text: string): string => text.replace(/(?<=[a-z])(?=[A-Z])/g, " ");
  const documents = definitions.map(({ name, description, parameters }) => ({
    id: name,
    name: apart(name),
    description,
    parameters: apart(proseIn(Object(parameters))),
  }));
  return () => {
    const index = new MiniSearch({ fields: ["name", "description", "parameters"] });
    index.addAll(documents);
    return (query) =>
      index
        .search(query)
        .slice(0, LIMIT)
        .map(({ id }) => id);
  };
};

export const RANKERS = { toolsig, "AI SDK's `toolSearch`": aiSdk, MiniSearch: miniSearch };
export type RankerName = keyof typeof RANKERS;
