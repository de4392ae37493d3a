import { Ajv } from "ajv";
import formats from "ajv-formats";
import { type Driver, type PlainTool, plainDriver } from "./driver.js";

export function ajv(tools: Record<string, PlainTool<object>>): Driver {
  const compiler = formats.default(new Ajv({ validateSchema: false }), { mode: "fast" });
  return plainDriver(
    tools,
    (schema) => schema,
    (schema) => {
      const validate = compiler.compile(schema);
      return (args) => {
        if (!validate(args)) throw validate.errors;
        return args;
      };
    },
  );
}
