// Reads the tools out of a saved contract, an answer to `tools/list`, or a provider's `tools` array.
import { hintsIn } from "../../runtime/from-schema/hints.js";
import { isRecord, type PlainObject } from "../../runtime/json/values.js";
import type { Entry } from "../contract/entry.js";
import { EXIT, explained, UsageError } from "../process/errors.js";
import { fromModule } from "../schema/module.js";

/** Each kind of list says more than the one before: `mcp` adds results and hints, and `contract` adds guards. */
export interface ToolList {
  kind: "provider" | "mcp" | "contract";
  entries: Entry[];
}

const SCHEMA_KEYS = ["inputSchema", "input_schema", "parameters", "parametersJsonSchema", "parameters_json_schema"];
const WRAPPER_KEYS = ["result", "toolConfig", "tools", "functionDeclarations", "function_declarations", "functions"];
const EXPECTED = "a contract, an answer to tools/list or a provider's tools array";

/** Opens whatever holds the tools: a JSON-RPC answer, a request's body, a namespace or Gemini's list of declarations. */
function itemsIn(value: unknown): unknown[] {
  if (Array.isArray(value)) return value.flatMap(itemsIn);
  if (!isRecord(value)) return [value];
  if (value.nextCursor) throw new Error("it has a nextCursor, so it is only one page. Save all the pages in one array");
  if (value.jsonrpc && value.error) throw new Error(`it is a JSON-RPC error: ${JSON.stringify(value.error)}`);
  const wrapper = WRAPPER_KEYS.find((key) => typeof value[key] === "object");
  if (wrapper) return itemsIn(value[wrapper]);
  // Bedrock lists the places where a prompt is cached among the tools.
  return value.cachePoint ? [] : [value];
}

function schemaIn(definition: PlainObject): unknown {
  const schema = SCHEMA_KEYS.map((key) => definition[key]).find((each) => each != null);
  // Bedrock's `inputSchema` holds the schema under `json`.
  return isRecord(schema) && Object.keys(schema).join() === "json" ? schema.json : schema;
}

const isEntry = (item: PlainObject): boolean => "hasCheck" in item || item.kind === "schema" || item.kind === "hidden";

function toEntry(item: unknown, index: number): Entry {
  const refuse = (problem: string): never => {
    throw new Error(`item ${index + 1} ${problem}`);
  };
  if (!isRecord(item)) return refuse("is not an object");
  const definition = [item.function, item.custom, item.toolSpec].find(isRecord) ?? item;
  // A provider's own tool, such as `{ "type": "web_search" }` or `{ "googleSearch": {} }`, may have no name.
  const [onlyKey, ...otherKeys] = Object.keys(item);
  const builtIn = otherKeys.length === 0 && isRecord(item[`${onlyKey}`]) && !schemaIn(item) ? onlyKey : item.type;
  const { name = definition === item && builtIn !== "function" && builtIn, description, outputSchema } = definition;
  if (typeof name !== "string" || !name) return refuse("has no name");
  const parameters = schemaIn(definition) ?? {};
  const returns = "hasCheck" in item ? item.returns : outputSchema;
  if (!isRecord(parameters) || !isRecord(returns ?? {})) return refuse(`(${name}) has a schema that is not an object`);
  if (isEntry(item)) return item as unknown as Entry;
  const prose = typeof description === "string" ? description : undefined;
  return { name, description: prose, parameters, returns: returns ?? undefined, hints: hintsIn(definition) } as Entry;
}

/** Whether an item is surely a tool, where a name alone might be anyone's. */
const isDefinition = (item: PlainObject): boolean =>
  Boolean(schemaIn(item) ?? item.function ?? item.toolSpec) ||
  item.type === "function" ||
  `${Object.keys(item).sort()}` === "description,name";

function toList(json: unknown): ToolList {
  const items = itemsIn(json);
  if (!Array.isArray(json) && items[0] === json) throw new Error("it holds no list of tools");
  const entries = items.map(toEntry);
  const records = items as PlainObject[];
  if (items.length > 0 && !records.some(isDefinition)) throw new Error("none of its items has a schema of arguments");
  const isContract = records.every(isEntry);
  return { kind: isContract ? "contract" : records.some((item) => item.inputSchema) ? "mcp" : "provider", entries };
}

/** Any file that is no list of tools is the user's mistake. */
export function parseToolList(text: string, path: string): ToolList {
  if (!text.trim()) throw new UsageError(`${path} is empty. Expected ${EXPECTED}.`);
  if (/^<{7} /m.test(text)) throw new UsageError(`${path} has a merge conflict in it.`);
  const json: unknown = explained(() => JSON.parse(fromModule(text)), `${path} is not JSON`, EXIT.usage);
  return explained(() => toList(json), `${path} is not ${EXPECTED}`, EXIT.usage);
}
