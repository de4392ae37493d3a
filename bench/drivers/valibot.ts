import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { type Driver, type PlainTool, plainDriver } from "./driver.js";

export const valibot = (tools: Record<string, PlainTool<v.GenericSchema>>): Driver =>
  plainDriver(
    tools,
    (schema) => toJsonSchema(schema),
    (schema) => (args) => v.parse(schema, args),
  );
