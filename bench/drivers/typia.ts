import type { ILlmController, ILlmFunction } from "typia";
import { type Driver, found } from "./driver.js";

type Controller = ILlmController<Record<string, (args: unknown) => unknown>>;

function driver(
  controllers: Controller[],
  readText: (tool: ILlmFunction, text: string) => unknown,
  readObject: (tool: ILlmFunction, args: object) => unknown,
): Driver {
  const byName = new Map(
    controllers.flatMap(({ application, execute }) =>
      application.functions.map((tool) => [tool.name, { tool, method: found(execute[tool.name]), execute }] as const),
    ),
  );
  function call<Input>(name: string, input: Input, read: (tool: ILlmFunction, input: Input) => unknown): unknown {
    const { tool, method, execute } = found(byName.get(name));
    const result = tool.validate(read(tool, input));
    if (!result.success) throw result;
    return method.call(execute, result.data);
  }
  return {
    list: () =>
      [...byName.values()].map(({ tool: { name, description, parameters } }) => ({ name, description, parameters })),
    fromText: async (name, text) => call(name, text, readText),
    fromObject: async (name, args) => call(name, args, readObject),
  };
}

function parse(tool: ILlmFunction, text: string): unknown {
  const parsed = tool.parse(text);
  if (!parsed.success) throw parsed;
  return parsed.data;
}

export const llmPath = (controllers: Controller[]): Driver =>
  driver(controllers, parse, (tool, args) => tool.coerce(args));

export const validatorAlone = (controllers: Controller[]): Driver =>
  driver(
    controllers,
    (_, text) => JSON.parse(text),
    (_, args) => args,
  );
