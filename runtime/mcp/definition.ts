// A tool as a client sees it listed.

import type { JsonSchema } from "../json/schema.js";
import { allNodes } from "../json/schema-queries.js";
import type { OfferedTool } from "../providers/offer.js";
import { describedBy } from "./described-by.js";
import { listHints } from "./hints.js";
import { dropUriFormats, outputSchemaOf } from "./output-schema.js";
import type { McpOptions } from "./register.js";

/** The protocol allows dots and longer names, which some providers do not. */
export const nameOf = ({ tool: { schema }, definition }: OfferedTool, { portable }: McpOptions): string =>
  !portable && /^[\w.-]{1,128}$/.test(schema.name) ? schema.name : definition.name;

/** We refuse keys that an object does not list, but to a client an object is open unless its schema says otherwise. */
function closeObjects(schema: JsonSchema): void {
  for (const node of allNodes(schema)) if (node.properties) node.additionalProperties ??= false;
}

/** The second argument of the SDK's `registerTool`. */
export function configOf({ tool, definition }: OfferedTool, { portable, unknownKeys }: McpOptions): object {
  const outputSchema = outputSchemaOf(tool);
  return {
    ...listHints(tool.hints),
    description: definition.description,
    // The clients that `portable` is for refuse `additionalProperties`.
    inputSchema: describedBy(definition.parameters, portable || unknownKeys === "drop" ? undefined : closeObjects),
    outputSchema: outputSchema && describedBy(outputSchema, dropUriFormats),
  };
}
