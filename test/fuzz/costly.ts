// Inputs within the size limit that could take far more memory or time than their length suggests.
import assert from "node:assert/strict";
import type { JsonSchema, ToolError } from "../../runtime/index.js";
import { toolset } from "../../runtime/index.js";
import { createTool } from "../../runtime/tools/tool.js";

const tree = { $ref: "#/$defs/Tree" };
const bag = { $ref: "#/$defs/Bag" };
const numbers: JsonSchema = { type: "array", items: { type: "number" } };
const properties: Record<string, JsonSchema> = {
  data: {},
  text: { type: "string" },
  numbers,
  lists: { type: "array", items: { type: "array" } },
  url: { type: "string", format: "uri" },
  uri: { type: "string", format: "uri" },
  tree,
  bag,
};
const $defs: Record<string, JsonSchema> = {
  Tree: { type: "object", properties: { next: tree, numbers, text: { type: "string" } } },
  Bag: { anyOf: [{ type: "array", items: bag, uniqueItems: true }, { type: "number" }] },
};
const tools = toolset(
  createTool(() => 0, {
    v: 1,
    schema: { name: "take", parameters: { type: "object", properties, $defs } },
    notes: { properties: { url: { as: "URL" } } },
  }),
);

const MB = 1e6;
const list = (item: string, length: number): string => `[${`${item},`.repeat(length / (item.length + 1))}${item}]`;
const nest = (open: string, inner: string, close: string, depth: number): string =>
  open.repeat(depth) + inner + close.repeat(depth);
const counting = (count: number, write: (index: number) => string): string =>
  Array.from({ length: count / 1000 }, (_, high) =>
    Array.from({ length: 1000 }, (_, low) => write(high * 1000 + low)).join(),
  ).join();
const quoted = (text: string): string => `"${text.replaceAll("\\", "\\u005c").replaceAll('"', "\\u0022")}"`;

type Inputs = Record<string, [ending: string, text: () => string]>;

export const COSTLY: Inputs = {
  "repairs 240 levels deep": [
    "ran",
    () => `{"tree":${nest('{"next":', `{"numbers":${list('"1"', 3 * MB)}}`, "}", 240)}}`,
  ],
  "open brackets": ["too_large", () => `{"data":${"[".repeat(30 * MB)}`],
  "nested brackets": ["too_large", () => `{"data":${nest("[", "", "]", 15 * MB)}}`],
  "fewer nested brackets": ["too_large", () => `{"data":${nest("[", "", "]", 0.5 * MB)}}`],
  "empty objects": ["too_large", () => `{"data":${list("{}", 30 * MB)}}`],
  "short nested arrays": ["too_large", () => `{"data":${list("[[[[[[0]]]]]]", 30 * MB)}}`],
  zeros: ["too_large", () => `{"numbers":${list("0", 30 * MB)}}`],
  "the most objects, repaired": ["ran", () => `{"data":${list("{}", 1.45 * MB)},}`],
  "text within text": [
    "too_large",
    () =>
      `{"tree":${Array.from({ length: 100 }).reduce((inner) => `{"next":${quoted(`${inner}`)}}`, `{"text":"${"a".repeat(3 * MB)}"}`)}}`,
  ],
  "sets 240 levels deep": ["ran", () => `{"bag":${nest("[[],", `[${counting(0.4 * MB, String)}]`, "]", 240)}}`],
  "commas in a string": ["ran", () => `{"text":"${"a,[{".repeat(7.5 * MB)}"}`],
  "raw line breaks in a string": ["ran", () => `{"text":"${"\n".repeat(10 * MB)}"}`],
  "closing tags in a string": ["ran", () => `{"text":"${"</a></".repeat(2 * MB)}"}`],
  "a long tail": ["invalid_json", () => `{}${"!".repeat(30 * MB)}`],
  "a long host": [
    "invalid_arguments",
    () =>
      `{"url":"https://${counting(1e5, (index) => String.fromCharCode(0x4e00 + (index % 2e4))).replaceAll(",", "")}/"}`,
  ],
  "a long user name": ["ran", () => `{"url":"https://${"a@".repeat(MB)}b.test/"}`],
  "a long data URI": ["ran", () => `{"uri":"data:text/plain,${"a%20".repeat(7 * MB)}"}`],
};

/** These take seconds each, so only `npm run fuzz` sends them. */
export const SLOW: Inputs = {
  "distinct keys": ["too_large", () => `{"data":{${counting(2.5 * MB, (index) => `"k${index.toString(36)}":0`)}}}`],
  "the most keys, repaired": ["ran", () => `{"data":{${counting(1.24 * MB, (index) => `"k${index}":0`)}},}`],
  "lists sent as text": ["too_large", () => `{"lists":[${counting(1.5 * MB, (index) => `"[${index}]"`)}]}`],
  "the most numbers, repaired": ["ran", () => `{"numbers":${list('"1.5"', 12 * MB)}}`],
};

/** Sends each input, and throws at the first that ends in another way than it should. */
export async function sendAll(inputs: Inputs): Promise<void> {
  for (const [name, [expected, text]] of Object.entries(inputs)) {
    const ending = await tools.invoke("take", text(), { onCall() {} }).then(
      () => "ran",
      (error: ToolError) => error.code,
    );
    assert.equal(ending, expected, name);
    console.log(`${name}: ${ending}`);
  }
}
