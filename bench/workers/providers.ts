import * as toolsig from "toolsig";
import { type OpenWay, serveWays } from "./ways.js";

type Adapter<Reply, Message> = (
  tools: toolsig.Toolset,
  options: toolsig.ProviderOptions,
) => toolsig.Provider<unknown, Reply, Message>;

const ID = "call_1";

function provider<Reply, Message>(
  adapter: Adapter<Reply, Message>,
  reply: (name: string, text: string) => NoInfer<Reply>,
  read: (message: Message) => unknown,
): (strict?: boolean) => OpenWay {
  return (strict) => (tools) => {
    const { run } = adapter(tools, { strict });
    return {
      offer: (fresh) => adapter(fresh, { strict }).tools,
      request(name, text) {
        const response = reply(name, text);
        return async () => read((await run(response))[0] as Message);
      },
    };
  };
}

const chat = provider(
  toolsig.forOpenAI,
  (name, text) => ({
    choices: [
      { finish_reason: "tool_calls", message: { tool_calls: [{ id: ID, function: { name, arguments: text } }] } },
    ],
  }),
  ({ content }) => content,
);
const responses = provider(
  toolsig.forOpenAIResponses,
  (name, text) => ({ status: "completed", output: [{ type: "function_call", call_id: ID, name, arguments: text }] }),
  ({ output }) => output,
);
const anthropic = provider(
  toolsig.forAnthropic,
  (name, text) => ({ stop_reason: "tool_use", content: [{ type: "tool_use", id: ID, name, input: JSON.parse(text) }] }),
  ({ content }) => content[0]?.content,
);
const gemini = provider(
  toolsig.forGemini,
  (name, text) => ({
    candidates: [{ finishReason: "STOP", content: { parts: [{ functionCall: { name, args: JSON.parse(text) } }] } }],
  }),
  ({ parts }) => Object.values(parts[0]?.functionResponse?.response ?? {})[0],
);
const bedrock = provider(
  toolsig.forBedrock,
  (name, text) => ({
    stopReason: "tool_use",
    output: { message: { content: [{ toolUse: { toolUseId: ID, name, input: JSON.parse(text) } }] } },
  }),
  ({ content }) => Object.values(content[0]?.toolResult.content[0] ?? {})[0],
);
const ollama = provider(
  toolsig.forOllama,
  (name, text) => ({ message: { tool_calls: [{ function: { name, arguments: JSON.parse(text) } }] } }),
  ({ content }) => content,
);

function python(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(python).join(", ")}]`;
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value !== "object") return JSON.stringify(value);
  if (value === null) return "None";
  const members = Object.entries(value).map(([key, member]) => `"${key}": ${python(member)}`);
  return `{${members.join(", ")}}`;
}

const gorilla: OpenWay = (tools) => {
  const { invoke } = toolsig.forGorilla(tools);
  return {
    offer: (fresh) => toolsig.forGorilla(fresh).tools,
    request(name, text) {
      const keywords = Object.entries(JSON.parse(text)).map(([key, value]) => `${key}=${python(value)}`);
      const call = `${name}(${keywords.join(", ")})`;
      return async () => (await invoke(call))[0];
    },
  };
};

const WAYS = {
  "`forOpenAI`": chat(),
  "`forOpenAI`, strict": chat(true),
  "`forOpenAIResponses`": responses(),
  "`forAnthropic`": anthropic(),
  "`forBedrock`": bedrock(),
  "`forGemini`": gemini(),
  "`forOllama`": ollama(),
  "`forGorilla`": gorilla,
};
export type ProviderWay = keyof typeof WAYS;

serveWays(WAYS);
