// The steps that `generateText` takes for a tool call, without its model, messages and telemetry.
import { asSchema, safeParseJSON, safeValidateTypes } from "@ai-sdk/provider-utils";
import type { ZodType } from "zod";
import { type Driver, found } from "./driver.js";

interface SdkTool {
  description: string;
  inputSchema: ZodType;
  execute(input: unknown): unknown;
}

export function aiSdk(tools: Record<string, SdkTool>): Driver {
  const byName = new Map(Object.entries(tools));
  return {
    list: () =>
      Promise.all(
        [...byName].map(async ([name, { description, inputSchema }]) => ({
          name,
          description,
          parameters: await asSchema(inputSchema).jsonSchema,
        })),
      ),
    async fromText(name, text) {
      const tool = found(byName.get(name));
      const result = await safeParseJSON({ text, schema: asSchema(tool.inputSchema) });
      if (!result.success) throw result.error;
      return tool.execute(result.value);
    },
    async fromObject(name, value) {
      const tool = found(byName.get(name));
      const result = await safeValidateTypes({ value, schema: asSchema(tool.inputSchema) });
      if (!result.success) throw result.error;
      return tool.execute(result.value);
    },
  };
}
