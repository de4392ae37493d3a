// Turns the arguments of a Python call into the object that a tool takes.
import type { Call } from "../call/types.js";
import { describeValue, invalidArguments } from "../errors/messages.js";
import type { Path, ToolIssue } from "../errors/tool-error.js";
import type { JsonSchema } from "../json/schema.js";
import { choicesOf, othersOf, resolve } from "../json/schema-queries.js";
import { getOwn, isObject, type PlainObject, setOwn } from "../json/values.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import { BareWord } from "./python-reader.js";

const MOST_ISSUES = 10;

/** Every schema that the value at a path may have to fit: each branch of a union, and the items of a list. */
function schemasAt(root: JsonSchema, path: Path): JsonSchema[] {
  const withBranches = (schemas: (JsonSchema | undefined)[]): JsonSchema[] => {
    const all = new Set(schemas.filter((each) => each !== undefined));
    // A set's iteration takes in what is added on the way.
    for (const { $ref, anyOf = [] } of all) for (const each of $ref ? [resolve($ref, root)] : anyOf) all.add(each);
    return [...all];
  };
  const below = (schemas: JsonSchema[], key: Path[number]): JsonSchema[] =>
    withBranches(
      schemas.map((each) =>
        typeof key === "number"
          ? (each.prefixItems?.[key] ?? each.items)
          : (getOwn(each.properties, key) ?? othersOf(each)),
      ),
    );
  const schemas = path.reduce(below, [root]);
  // A lone item may stand for its list.
  return [...schemas, ...below(schemas, 0)];
}

/** A bare word is text only where it is one of the choices. Anywhere else it names a variable, whose value nobody has. */
function quoteChoices(holder: PlainObject, path: Path, root: JsonSchema, issues: ToolIssue[]): void {
  for (const key of Object.keys(holder)) {
    const value = holder[key];
    if (!isObject(value) || issues.length > MOST_ISSUES) continue;
    const at = [...path, Array.isArray(holder) ? Number(key) : key];
    if (!(value instanceof BareWord)) {
      quoteChoices(value, at, root, issues);
      continue;
    }
    const isWord = (choice: unknown): boolean => String(choice).toLowerCase() === value.word.toLowerCase();
    setOwn(holder, key, value.word);
    if (schemasAt(root, at).some((each) => choicesOf(each)?.some(isWord))) continue;
    issues.push({
      path: at,
      expected: "a value, with quotes if it is text",
      received: `the variable ${describeValue(value.word, 100)}`,
    });
  }
}

/** Positional arguments follow the order in which the model saw the parameters. */
export function nameArguments(tools: AnyToolset, name: string, positional: unknown[], keywords: PlainObject): Call {
  const parameters = tools.get(name)?.schema.parameters;
  if (!parameters) return { name, arguments: keywords };
  const keys = Object.keys(parameters.properties);
  const named = positional.slice(0, keys.length).map((value, index) => [keys[index] as string, value] as const);
  const issues: ToolIssue[] = named
    .filter(([key]) => Object.hasOwn(keywords, key))
    .map(([key]) => ({ path: [key], expected: "one value", received: "one by position and one by name" }));
  if (positional.length > keys.length) {
    issues.push({ path: [], expected: `at most ${keys.length} by position`, received: String(positional.length) });
  }
  const args = named.length > 0 ? { ...Object.fromEntries(named), ...keywords } : keywords;
  quoteChoices(args, [], parameters, issues);
  return { name, arguments: args, refusal: issues.length > 0 ? invalidArguments(issues, MOST_ISSUES) : undefined };
}
