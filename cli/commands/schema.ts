import * as runtime from "../../runtime/index.js";
import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { toolsIn } from "../load/load-tools.js";
import { explained, UsageError } from "../process/errors.js";
import { withOutput } from "../process/output.js";
import { readTextFile, writeTextFile } from "../process/text.js";
import type { FormatName } from "../schema/format-names.js";
import { GENERATED_HEADER, toModule } from "../schema/module.js";

export interface SchemaOptions {
  format: FormatName;
  strict?: boolean;
  out?: string;
  check?: boolean;
  run?: boolean;
}

type Adapter = (tools: Toolset, options: { strict?: boolean }) => { tools: unknown };

const ADAPTERS: Record<Exclude<FormatName, "ellie" | "types" | "contract">, Adapter> = {
  functions: (tools) => ({ tools: tools.schemas }),
  openai: runtime.forOpenAI,
  "openai-responses": runtime.forOpenAIResponses,
  anthropic: runtime.forAnthropic,
  gemini: runtime.forGemini,
  bedrock: runtime.forBedrock,
  ollama: runtime.forOllama,
  gorilla: runtime.forGorilla,
};
const STRICT_FORMATS: FormatName[] = ["openai", "openai-responses", "anthropic", "bedrock"];
/** An earlier output in any format, even with a merge conflict in it: a list, with one of the keys that lead to a schema. */
const DEFINITIONS = /^\[\s*(?:\]$|\{.*"(?:parameters|input_schema|toolSpec|functionDeclarations)"\s*:)/s;
const MODULE_FILE = /\.m?([jt])s$/;

function checkOptions({ format, strict, out, check }: SchemaOptions): void {
  if (check && !out) throw new UsageError("--check needs --out, the file to compare with.");
  if (strict && !STRICT_FORMATS.includes(format))
    throw new UsageError(`--strict works only with ${STRICT_FORMATS.join(", ")}.`);
  if (!out) return;
  if (format === "ellie")
    throw new UsageError("--out would replace your other providers. Append the output to functions.toml instead.");
  if (/\.(?:c[jt]s|[jt]sx)$/.test(out)) throw new UsageError("a module from --out must end in .ts, .mts, .js or .mjs.");
  if (format === "types" && !/\.m?ts$/.test(out))
    throw new UsageError("--format types needs an --out that ends in .ts or .mts.");
  const old = check ? undefined : readTextFile(out)?.trim();
  if (old && !(MODULE_FILE.test(out) ? old.includes(GENERATED_HEADER) : DEFINITIONS.test(old))) {
    throw new UsageError(`${out} holds something other than tool definitions, so it is left as it is.`);
  }
}

function toText(definitions: unknown, out = ""): string {
  const [, language] = MODULE_FILE.exec(out) ?? [];
  return language ? toModule(definitions, language === "t") : `${JSON.stringify(definitions, null, 2)}\n`;
}

async function render(file: string | undefined, options: SchemaOptions): Promise<string> {
  const { format, strict, out } = options;
  if (format === "contract")
    return toText(await (await import("../contract/contract.js")).contractOf(file, options), out);
  if (file === undefined) throw new UsageError("name the file that exports the tools. Only a contract needs none.");
  const tools = await toolsIn(file, options);
  if (format === "ellie") return (await import("../ellie/entries.js")).toProviderEntries(tools, file);
  if (format === "types") {
    const { typesModule } = await import("../../runtime/search/declarations/declarations.js");
    return `${GENERATED_HEADER}\n${typesModule(tools)}`;
  }
  const definitions = explained(() => ADAPTERS[format](tools, { strict }).tools);
  return toText(definitions, out);
}

export async function writeSchemas(file: string | undefined, options: SchemaOptions): Promise<void> {
  checkOptions(options);
  await withOutput(async (print) => {
    const text = await render(file, options);
    if (!options.out) print(text);
    else if (options.check) (await import("../schema/saved-file.js")).checkSaved(options.out, text);
    else writeTextFile(options.out, text);
  });
}
