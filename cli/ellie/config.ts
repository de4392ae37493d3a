import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { parse } from "smol-toml";
import type { JsonObject } from "../../runtime/json/schema.js";
import { isRecord, type PlainObject } from "../../runtime/json/values.js";
import { EXIT, explained, UsageError } from "../process/errors.js";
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

type Warn = (message: string) => void;

const isString = (value: unknown): boolean => typeof value === "string";
const A_STRING = { expected: "a string", test: isString };

/** What each key must be, if it is there. */
const FIELD_TYPES = {
  provider: {
    command: A_STRING,
    args: { expected: "a list of strings", test: (value: unknown) => Array.isArray(value) && value.every(isString) },
    safe: { expected: "true or false", test: (value: unknown) => typeof value === "boolean" },
  },
  function: { description: A_STRING, parameters: { expected: "a table", test: isRecord } },
};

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
export function readProviders(path: string | undefined, warn: Warn): ProviderConfig[] {
  const file = path ?? defaultConfigPath();
  const text = readTextFile(file);
  if (text === undefined && path !== undefined) throw new UsageError(`${path} does not exist.`);
  return explained(() => parseProviders(parse(text ?? ""), (message) => warn(`${file}: ${message}`)), file, EXIT.usage);
}

function parseProviders(document: PlainObject, warn: Warn): ProviderConfig[] {
  for (const key of Object.keys(document)) {
    if (key !== "provider" && key !== "function") warn(`"${key}" is neither [[provider]] nor [[function]].`);
  }
  const providers = entriesByName(document, "provider", warn);
  const functions = entriesByName(document, "function", warn);
  for (const name of functions.keys()) if (!providers.has(name)) warn(`[[function]] "${name}" has no provider.`);

  return [...providers].map(([name, entry]) => {
    const { command, args = [], safe = false }: Partial<ProviderConfig> = entry;
    if (!command) throw new Error(`[[provider]] "${name}" needs a command.`);
    return { name, command, args, safe, override: functions.get(name) ?? {} };
  });
}

/** Also checks the type of each entry's fields. */
function entriesByName(document: PlainObject, kind: keyof typeof FIELD_TYPES, warn: Warn): Map<string, PlainObject> {
  const list = document[kind] ?? [];
  if (!Array.isArray(list) || !list.every(isRecord)) throw new Error(`write each ${kind} under [[${kind}]].`);
  const entries = new Map<string, PlainObject>();
  for (const [index, entry] of list.entries()) {
    const { name } = entry;
    if (!name || typeof name !== "string")
      throw new Error(`[[${kind}]] number ${index + 1} needs a name, as a string.`);
    if (entries.has(name)) warn(`[[${kind}]] "${name}" is defined again; the first one is used.`);
    else entries.set(name, entry);
  }
  for (const [name, entry] of entries) {
    for (const [key, { expected, test }] of Object.entries(FIELD_TYPES[kind])) {
      if (key in entry && !test(entry[key])) throw new Error(`${key} in [[${kind}]] "${name}" must be ${expected}.`);
    }
  }
  return entries;
}
