import type { CompiledTool, Notes } from "../compiled/format.js";
import { findMismatches } from "../decode/conforms.js";
import { quote } from "../errors/messages.js";
import type { Json, JsonSchema } from "../json/schema.js";
import { copyJson, getOwn } from "../json/values.js";
import type { ParameterOptions, ToolOptions } from "./types.js";

/** Limits a parameter, or its items, to some of the values that it allows. */
function restrict(schema: JsonSchema, notes: Notes, values: readonly Json[], key: string): void {
  const isUnion = schema.anyOf || schema.$ref || schema.prefixItems;
  if (isUnion || (schema.items && [schema.type].flat().some((type) => type !== "array" && type !== "null"))) {
    throw new Error(`An enum cannot narrow ${quote(key)}: it is neither a simple value nor a list of them.`);
  }
  if (schema.items) {
    restrict(schema.items, notes.items ?? {}, values, key);
    return;
  }
  const allows = (value: Json): boolean => findMismatches(schema, value).length === 0;
  // An enum's members may stand for the names that the model is shown.
  const choices = values.map((value) => schema.enum?.[notes.members?.indexOf(value as string) ?? -1] ?? value);
  if (choices.length === 0 || !choices.every(allows)) {
    throw new Error(`The enum for ${quote(key)} must hold one or more values of its type, not ${quote(values)}.`);
  }
  const kept = [...new Set(allows(null) ? [...choices, null] : choices)];
  for (const list of ["members", "names"] as const) {
    const before = notes[list];
    if (before) notes[list] = kept.map((choice) => before[schema.enum?.indexOf(choice) ?? -1] as string);
  }
  schema.enum = kept;
}

function narrowParameter({ schema, notes }: CompiledTool, key: string, options: ParameterOptions): void {
  const root = schema.parameters;
  const property = getOwn(root.properties, key);
  if (!property) throw new Error(`The tool ${quote(schema.name)} has no parameter ${quote(key)}.`);
  if (options.description !== undefined) property.description = options.description;
  if (!options.enum) return;
  restrict(property, getOwn(notes?.properties, key) ?? {}, options.enum, key);
  delete property.examples;
  // Leaving the parameter out would give the function a value that is no longer allowed.
  if ("default" in property && findMismatches(property, property.default).length > 0) {
    delete property.default;
    root.required = [...(root.required ?? []), key];
  }
}

/** Applies the options that change a tool's schema. The compiled data is left as it is, and reused if none do. */
export function applyOptions(compiled: CompiledTool, options: ToolOptions): CompiledTool {
  const { name = compiled.schema.name, description = compiled.schema.description, parameters } = options;
  if (!name) throw new Error("This tool has no name. Give it a name option.");
  if (!parameters && name === compiled.schema.name && description === compiled.schema.description) return compiled;
  const changed = copyJson({ ...compiled, schema: { name, description, parameters: compiled.schema.parameters } });
  for (const [key, narrowing] of Object.entries(parameters ?? {})) narrowParameter(changed, key, narrowing ?? {});
  return changed;
}
