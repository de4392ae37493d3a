// What the renderers share: the layout of a project, and the body of every function.
import type { Field, ToolModel } from "../model/shapes.js";

export const TOOLS_PER_FILE = 20;

/** How one library's users write tools. */
export interface Source {
  name: string;
  /** A module that exports its tools as `tools`. */
  module(tools: ToolModel[]): string;
  /** Gathers the modules' exports, given their local names. By default, into one object by tool name. */
  gather?(parts: string[]): string;
  /** The entry of tsconfig's `plugins`, where a transformer is needed. */
  plugin?: object;
}

export const quoted = (value: unknown): string => JSON.stringify(value);

export const withDefault = (field: Field): string =>
  field.default === undefined ? field.name : `${field.name} = ${quoted(field.default)}`;

/** Every function does the same: it returns what it received. */
export const resultOf = ({ parameters }: ToolModel): string =>
  `{ received: [${parameters.map(({ name }) => name).join(", ")}] }`;

/** For libraries that have applied the defaults already. */
export const handlerOf = (tool: ToolModel, type?: string): string =>
  `({ ${tool.parameters.map(({ name }) => name).join(", ")} }${type ? `: ${type}` : ""}) => (${resultOf(tool)})`;

export const exportByName = (tools: ToolModel[]): string =>
  `export const tools = { ${tools.map(({ name }) => name).join(", ")} };\n`;

/** The files of `src/`. Its index exports everything as `tools`. */
export function renderSources(source: Source, tools: ToolModel[]): Record<string, string> {
  const parts = Array.from({ length: Math.ceil(tools.length / TOOLS_PER_FILE) }, (_, index) => `part${index}`);
  const modules = parts.map((part, index) => [
    `src/${part}.ts`,
    source.module(tools.slice(index * TOOLS_PER_FILE, (index + 1) * TOOLS_PER_FILE)),
  ]);
  const imports = parts.map((part) => `import { tools as ${part} } from "./${part}.js";\n`).join("");
  const gathered =
    source.gather?.(parts) ?? `export const tools = Object.assign({}, ...[${parts.join(", ")}] as object[]);`;
  return { ...Object.fromEntries(modules), "src/index.ts": `${imports}${gathered}\n` };
}
