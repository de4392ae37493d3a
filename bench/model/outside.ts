// Reads sets of real tools, which are no part of this repository.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Definition } from "../drivers/driver.js";

/** A request, and the name of the tool that serves it. */
export interface Question {
  query: string;
  answer: string;
}

export interface QuestionSet {
  title: string;
  definitions: Definition[];
  questions: Question[];
}

interface BfclSchema {
  type?: string;
  description?: string;
  enum?: unknown[];
  items?: BfclSchema;
  properties?: Record<string, BfclSchema>;
}

interface BfclEntry {
  question: [{ role: string; content: string }[]];
  function: [Definition & { parameters: BfclSchema }];
}

const JSON_TYPES: Record<string, string | undefined> = {
  dict: "object",
  float: "number",
  tuple: "array",
  any: undefined,
};

/** The leaderboard has Python's names for types. Only what a search reads is kept. */
function toJsonSchema({ type = "any", description, enum: choices, items, properties }: BfclSchema): object {
  const members = Object.entries(properties ?? {}).map(([key, member]) => [key, toJsonSchema(member)]);
  return {
    type: type in JSON_TYPES ? JSON_TYPES[type] : type,
    description,
    enum: type === "string" ? choices : undefined,
    items: items && toJsonSchema(items),
    properties: properties && Object.fromEntries(members),
  };
}

const portable = (name: string): string => name.replace(/[^\w-]/g, "_");

/** Of tools that share a name, the last stays. */
const distinct = (definitions: Definition[]): Definition[] => [
  ...new Map(definitions.map((each) => [portable(each.name), { ...each, name: portable(each.name) }])).values(),
];

/** Each file has an entry on each line. Its set is all of its entries' functions, and each entry asks for its own. */
export function readBfcl(folder: string): QuestionSet[] {
  const files = readdirSync(folder).filter((file) => file.endsWith(".json"));
  return files.map((file) => {
    const lines = readFileSync(join(folder, file), "utf8").trim().split("\n");
    const entries = lines.map((line): BfclEntry => JSON.parse(line));
    return {
      title: file.replace(/^BFCL_v\d+_|\.json$/g, ""),
      definitions: distinct(
        entries.map(({ function: [own] }) => ({ ...own, parameters: toJsonSchema(own.parameters) })),
      ),
      questions: entries.map(({ question: [messages], function: [{ name }] }) => ({
        query: messages.findLast(({ role }) => role === "user")?.content ?? "",
        answer: portable(name),
      })),
    };
  });
}

/** The file holds a list of `tools/list` answers. */
export function readMcpTools(file: string): Definition[] {
  const answers: { tools: (Definition & { inputSchema: object })[] }[] = JSON.parse(readFileSync(file, "utf8"));
  const tools = answers.flatMap((answer) => answer.tools);
  return distinct(tools.map(({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema })));
}
