// llama.cpp pools the `$defs` of all the tools in a request, and uses the first definition of each name for them all.
import type { JsonSchema, ParametersSchema } from "../json/schema.js";
import { mapNodes } from "../json/schema-queries.js";
import { sameJson } from "../json/values.js";
import type { SchemaDialect } from "./types.js";

function withSuffix(parameters: ParametersSchema, suffix: string): ParametersSchema {
  const renamed = mapNodes(parameters, (node) => (node.$ref ? { ...node, $ref: node.$ref + suffix } : node));
  const definitions = Object.entries(renamed.$defs ?? {}).map(([name, definition]) => [name + suffix, definition]);
  return { ...renamed, $defs: Object.fromEntries(definitions) } as ParametersSchema;
}

/** Gives a function that takes each tool's parameters in turn, and renames definitions that clash with earlier ones. */
export function keepDefinitionsApart(): (parameters: ParametersSchema, dialect: SchemaDialect) => ParametersSchema {
  const taken = new Map<string, { definition: JsonSchema; dialect: SchemaDialect }>();
  return (parameters, dialect) => {
    if (!parameters.$defs) return parameters;
    const definitions = Object.entries(parameters.$defs);
    const clashes = ([name, definition]: [string, JsonSchema], suffix: string): boolean => {
      const earlier = taken.get(name + suffix);
      return !!earlier && (suffix !== "" || earlier.dialect !== dialect || !sameJson(earlier.definition, definition));
    };
    let suffix = "";
    for (let number = 2; definitions.some((entry) => clashes(entry, suffix)); number++) suffix = `_${number}`;
    for (const [name, definition] of definitions) taken.set(name + suffix, { definition, dialect });
    return suffix ? withSuffix(parameters, suffix) : parameters;
  };
}
