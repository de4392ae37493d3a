// A driver is the glue that one library's users write. It is bundled into a project, and runs there under plain Node.

export interface Definition {
  name: string;
  description?: string | undefined;
  parameters: unknown;
}

/** Both ways of calling find the tool, check the arguments and run the function, or else reject. */
export interface Driver {
  list(): Definition[] | Promise<Definition[]>;
  fromText(name: string, text: string): Promise<unknown>;
  fromObject(name: string, args: object): Promise<unknown>;
}

/** A tool of a library that has only schemas. */
export interface PlainTool<Schema> {
  description: string;
  input: Schema;
  run(args: unknown): unknown;
}

export function found<Tool>(tool: Tool | undefined): Tool {
  if (!tool) throw new Error("There is no such tool.");
  return tool;
}

/** `prepare` runs on a tool's first call, so that no one pays at start-up for tools that are never called. */
export function plainDriver<Schema>(
  tools: Record<string, PlainTool<Schema>>,
  toJsonSchema: (schema: Schema) => unknown,
  prepare: (schema: Schema) => (args: unknown) => unknown,
): Driver {
  const entries = Object.entries(tools);
  const byName = new Map(entries.map(([name, tool]) => [name, { tool, check: undefined as undefined | Check }]));
  function call(name: string, args: unknown): unknown {
    const entry = found(byName.get(name));
    entry.check ??= prepare(entry.tool.input);
    return entry.tool.run(entry.check(args));
  }
  return {
    list: () =>
      entries.map(([name, { description, input }]) => ({ name, description, parameters: toJsonSchema(input) })),
    fromText: async (name, text) => call(name, JSON.parse(text)),
    fromObject: async (name, args) => call(name, args),
  };
}

type Check = (args: unknown) => unknown;
