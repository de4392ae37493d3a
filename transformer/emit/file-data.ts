// Writes the data of a file's calls as source text. A result type that several of them have is written once, in a
// function at the end of the file. That is hoisted, so the calls may run in any order, and it shakes out with them.
import type { CompiledResult, CompiledTool, ResultType } from "../../runtime/compiled/format.js";
import { entryOf } from "../../runtime/json/maps.js";
import type { CompiledCall } from "../analysis.js";
import { memoise } from "../memoise.js";
import { toLiteral, type WrittenData } from "./literal.js";
import type { SharedTable } from "./results/file-tables.js";

type Data = CompiledCall["data"];

/** A repeated type stays in place unless moving it saves this many characters. */
const LEAST_SAVING = 1_000;
/** About what a call of the function takes. */
const CALL_COST = 40;

/** A call's data, and the objects within it that lead to a result's type. */
function holdersIn(data: Data): object[] {
  const ofTool = (tool: CompiledTool): object[] =>
    [tool, tool.yields, tool.toModel].filter((each) => typeof each === "object");
  return "methods" in data
    ? [data, data.methods, ...Object.values(data.methods).flatMap(ofTool)]
    : ofTool(data as CompiledTool);
}

/** Some hosts check the text that they are given, so this must be sound as both JavaScript and TypeScript. Its type is `any`. */
const parsing = (json: string): string => `globalThis.JSON.parse(${toLiteral(json)})`;

/** Each call makes a new copy, since a tool's `returns` is its own. */
const copyingFunction = (name: string, json: string): string => `function ${name}(){return ${parsing(json)}}`;

/** A table is large and is never changed, so it is parsed only once. */
const tableFunction = (name: string, table: ResultType[]): string =>
  `function ${name}(index=0){return[...globalThis.Object(${name}).table??=${parsing(JSON.stringify(table))},{anyOf:[index]}]}`;

/** Gives the way to write each of the file's data. */
export function createDataWriter(
  all: Data[],
  tables: ReadonlyMap<object, SharedTable>,
  fileText: string,
): (data: Data) => WrittenData {
  const holders = new Set(all.flatMap(holdersIn));
  const typesOf = ({ returns, resultTypes }: CompiledResult): object[] =>
    [returns, resultTypes].filter((each) => each !== undefined);
  const jsonOf = memoise((type: object) => JSON.stringify(type));
  // The methods of `toolsOf` may have any name, `returns` too.
  const methodLists = new Set<object>(all.flatMap((data) => ("methods" in data ? [data.methods] : [])));
  const types = [...holders].flatMap((holder) => (methodLists.has(holder) ? [] : typesOf(holder)));
  const uses = new Map<string, number>();
  for (const json of types.filter((type) => !tables.has(type)).map(jsonOf)) uses.set(json, (uses.get(json) ?? 0) + 1);
  const isRepeated = (json: string): boolean => ((uses.get(json) ?? 0) - 1) * (json.length - CALL_COST) >= LEAST_SAVING;
  const moved = new Set(types.filter((type) => tables.has(type) || isRepeated(jsonOf(type))));
  if (moved.size === 0) return (data) => ({ data, source: toLiteral(data), appendix: "" });

  let stem = "toolsigTypes";
  while (fileText.includes(stem)) stem += "_";
  const names = new Map<unknown, string>();

  return (data) => {
    let appendix = "";
    function callOf(content: unknown, declare: (name: string) => string, argument = ""): string {
      const name = entryOf(names, content, () => {
        appendix += `\n${declare(stem + names.size)}`;
        return stem + names.size;
      });
      return `/*@__PURE__*/${name}(${argument})`;
    }
    function write(value: object): string {
      const shared = tables.get(value);
      if (shared) return callOf(shared.table, (name) => tableFunction(name, shared.table), `${shared.index}`);
      if (moved.has(value)) return callOf(jsonOf(value), (name) => copyingFunction(name, jsonOf(value)));
      if (!holders.has(value)) return toLiteral(value);
      const entries = Object.entries(value).filter(([, part]) => part !== undefined);
      const keyOf = (key: string): string => (key === "__proto__" ? `[${toLiteral(key)}]` : toLiteral(key));
      return `{${entries.map(([key, part]) => `${keyOf(key)}:${write(part)}`)}}`;
    }
    const source = write(data);
    return { data, source, appendix };
  };
}
