import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { parse } from "smol-toml";
import type { JsonObject } from "../../runtime/json/schema.js";
import { isRecord } from "../../runtime/json/values.js";
import { CommandError, EXIT, explained } from "../process/errors.js";
import { readTextFile } from "../process/text.js";

/** One `[[provider]]` entry, with the `[[function]]` entry of the same name. */
export interface ProviderConfig {
  name: string;
  command: string;
  /** As written: see `expandArgument`. */
  args: string[];
  safe: boolean;
  override: { description?: string; parameters?: JsonObject };
}

type Table = Record<string, unknown>;

const FIELD_TYPES = {
  "a string": (value: unknown): value is string => typeof value === "string",
  "true or false": (value: unknown): value is boolean => typeof value === "boolean",
  "a list of strings": (value: unknown): value is string[] =>
    Array.isArray(value) && value.every((item) => typeof item === "string"),
  "a table": (value: unknown): value is JsonObject => isRecord(value),
};
type FieldType<Kind extends keyof typeof FIELD_TYPES> = (typeof FIELD_TYPES)[Kind] extends (
  value: unknown,
) => value is infer Type
  ? Type
  : never;

/** Where ellie keeps its configuration on this platform. */
function defaultConfigPath(): string {
  const { APPDATA, XDG_CONFIG_HOME = "" } = process.env;
  const folder =
    process.platform === "darwin"
      ? join(homedir(), "Library/Application Support/io.github.schneiderfelipe.ellie")
      : process.platform === "win32" && APPDATA
        ? join(APPDATA, "schneiderfelipe/ellie/config")
        : join(isAbsolute(XDG_CONFIG_HOME) ? XDG_CONFIG_HOME : join(homedir(), ".config"), "ellie");
  return join(folder, "functions.toml");
}

/** Reads a `functions.toml`. Only the default one may be absent. */
export function readProviders(path: string | undefined, warn: (message: string) => void): ProviderConfig[] {
  const file = path ?? defaultConfigPath();
  const text = readTextFile(file);
  if (text === undefined && path !== undefined) throw new CommandError(`${path} does not exist.`, EXIT.usage);
  return explained(() => parseProviders(parse(text ?? ""), (message) => warn(`${file}: ${message}`)), file, EXIT.usage);
}

function parseProviders(document: Table, warn: (message: string) => void): ProviderConfig[] {
  for (const key of Object.keys(document)) {
    if (key !== "provider" && key !== "function") warn(`"${key}" is neither [[provider]] nor [[function]].`);
  }
  const providers = entriesByName(document, "provider", warn);
  const functions = entriesByName(document, "function", warn);
  for (const name of functions.keys()) if (!providers.has(name)) warn(`[[function]] "${name}" has no provider.`);

  return [...providers].map(([name, entry]) => {
    const label = `[[provider]] "${name}"`;
    const command = field(entry, "command", "a string", label);
    if (!command) throw new Error(`${label} needs a command.`);
    const override = functions.get(name) ?? {};
    return {
      name,
      command,
      args: field(entry, "args", "a list of strings", label) ?? [],
      safe: field(entry, "safe", "true or false", label) ?? false,
      override: {
        description: field(override, "description", "a string", `[[function]] "${name}"`),
        parameters: field(override, "parameters", "a table", `[[function]] "${name}"`),
      },
    };
  });
}

function entriesByName(document: Table, kind: string, warn: (message: string) => void): Map<string, Table> {
  const list = document[kind] ?? [];
  if (!Array.isArray(list) || !list.every(isRecord)) throw new Error(`write each ${kind} under [[${kind}]].`);
  const entries = new Map<string, Table>();
  for (const [index, entry] of list.entries()) {
    const label = `[[${kind}]] number ${index + 1}`;
    const name = field(entry, "name", "a string", label);
    if (!name) throw new Error(`${label} needs a name.`);
    if (entries.has(name)) warn(`[[${kind}]] "${name}" is defined again; the first one is used.`);
    else entries.set(name, entry);
  }
  return entries;
}

function field<Kind extends keyof typeof FIELD_TYPES>(
  entry: Table,
  key: string,
  kind: Kind,
  label: string,
): FieldType<Kind> | undefined {
  const value = entry[key];
  if (value !== undefined && !FIELD_TYPES[kind](value)) throw new Error(`${key} in ${label} must be ${kind}.`);
  return value as FieldType<Kind> | undefined;
}
