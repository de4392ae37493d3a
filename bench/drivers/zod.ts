import * as z from "zod";
import { type Driver, type PlainTool, plainDriver } from "./driver.js";

type Tools = Record<string, PlainTool<z.ZodType>>;

const toJsonSchema = (schema: z.ZodType): unknown => z.toJSONSchema(schema, { io: "input" });
const parserOf = (schema: z.ZodType) => (args: unknown) => schema.parse(args);

export const zod = (tools: Tools): Driver => plainDriver(tools, toJsonSchema, parserOf);

export const compiledZod = (tools: Tools): Driver =>
  plainDriver(tools, toJsonSchema, (schema) => parserOf(z.compile(schema, { strict: true })));
