// Reads recorded runs of an agent, such as Toolathlon's, which are no part of this repository.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseCutOff } from "partial-json";

interface Message {
  role: string;
  content?: unknown;
  tool_calls?: { function: { name: string; arguments: string } }[] | null;
}

/** One tool's result in a run. */
export interface RecordedResult {
  /** JSON is compact, as toolsig writes it, so that dropping spaces does not count as a saving. */
  text: string;
  data: object | undefined;
  /** How many later requests sent it to the model. */
  requests: number;
  /** All the text before it, and what the model wrote after it. */
  before: string;
  after: string;
}

/** What Toolathlon adds where it has cut a result off. */
const CUT_NOTE = /\s*\.{3}\s*\(The output of the tool call.*$/s;

function dataIn(text: string, isCut: boolean): object | undefined {
  try {
    return /^\s*[[{]/.test(text) ? (isCut ? parseCutOff : JSON.parse)(text) : undefined;
  } catch {
    return undefined;
  }
}

const isTextBlock = (block: unknown): block is { text: string } =>
  Object(block).type === "text" && typeof Object(block).text === "string";

/** A result was recorded as the JSON of its MCP content blocks. */
function readResult(recorded: string): Pick<RecordedResult, "text" | "data"> {
  const whole = recorded.replace(CUT_NOTE, "");
  const isCut = whole !== recorded;
  const blocks = [dataIn(whole, isCut)].flat();
  if (Object(blocks[0]).type === "image") return { text: "[A picture]", data: undefined };
  const texts = blocks.length > 0 && blocks.every(isTextBlock) ? blocks.map(({ text }) => text) : [whole];
  const values = texts.map((text) => dataIn(text, isCut));
  const data = values.every(Boolean) ? (values.length > 1 ? values : values[0]) : undefined;
  return { text: data ? JSON.stringify(data) : texts.join("\n"), data };
}

function textOf({ content, tool_calls }: Message): string {
  const calls = (tool_calls ?? []).map(({ function: { name, arguments: args } }) => `${name} ${args}`);
  return [typeof content === "string" ? content : JSON.stringify(content ?? ""), ...calls].join("\n");
}

/** Each JSON file of the folder is one run, with its `messages` in the form of OpenAI's Chat Completions. */
export function* readRuns(folder: string): Generator<RecordedResult[]> {
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
    const messages: Message[] = JSON.parse(readFileSync(join(folder, file), "utf8")).messages;
    const steps = messages.map((message) => ({
      role: message.role,
      ...(message.role === "tool" ? readResult(textOf(message)) : { text: textOf(message), data: undefined }),
    }));
    const joined = (some: typeof steps): string => some.map(({ text }) => text).join("\n");
    yield steps.flatMap(({ role, text, data }, index) => {
      if (role !== "tool") return [];
      const replies = steps.slice(index + 1).filter((step) => step.role === "assistant");
      return { text, data, requests: replies.length, before: joined(steps.slice(0, index)), after: joined(replies) };
    });
  }
}
