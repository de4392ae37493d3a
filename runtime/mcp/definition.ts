// A tool as a client sees it listed.

import type { StandardSchema } from "../decode/standard.js";
import { listHints } from "../from-schema/hints.js";
import type { JsonSchema } from "../json/schema.js";
import { copyJson } from "../json/values.js";
import type { OfferedTool } from "../providers/offer.js";
import { listingOf } from "./imported.js";
import type { McpOptions } from "./options.js";
import { editedCopy, outputSchemaOf } from "./output-schema.js";

/** The protocol allows dots and longer names, which some providers do not. */
export const listedName = ({ tool: { schema }, definition }: OfferedTool, { portable }: McpOptions): string =>
  !portable && /^[\w.-]{1,128}$/.test(schema.name) ? schema.name : definition.name;

/** We refuse keys that an object does not list, but to a client an object is open unless its schema says otherwise. */
function closeObject(node: JsonSchema): void {
  if (node.properties) node.additionalProperties ??= false;
}

/** Clients check `uri` by RFC 3986, which the `href` of an ordinary URL such as `?ids[]=1` breaks. */
function dropUriFormat(node: JsonSchema): void {
  if (node.format === "uri") delete node.format;
}

/**
 * A Standard Schema that shows `schema` and lets every value through. The check comes when the call runs, so that
 * the model gets our message rather than the SDK's.
 */
function describedBy(schema: JsonSchema, edit?: (node: JsonSchema) => void): StandardSchema<unknown> {
  const convert = (): JsonSchema => (edit ? editedCopy(schema, edit) : copyJson(schema));
  const jsonSchema = { input: convert, output: convert };
  return { "~standard": { version: 1, vendor: "toolsig", validate: (value) => ({ value }), jsonSchema } };
}

/** The second argument of the SDK's `registerTool`. */
export function configOf({ tool, definition }: OfferedTool, { portable, unknownKeys, returns }: McpOptions): object {
  const outputSchema = outputSchemaOf(tool, returns);
  const { hints } = tool;
  const original = listingOf(tool);
  // A client asks its user about a destructive tool, so it is told which tools need approval.
  const destructive = hints.destructive ?? (tool.needsApproval && !hints.readOnly ? true : undefined);
  return {
    ...listHints({ ...hints, destructive }),
    ...(original && { title: original.title, annotations: original.annotations }),
    description: definition.description,
    // The clients that `portable` is for refuse `additionalProperties`.
    inputSchema:
      original?.inputSchema && !portable
        ? describedBy(original.inputSchema)
        : describedBy(definition.parameters, portable || unknownKeys === "drop" ? undefined : closeObject),
    outputSchema: outputSchema && describedBy(outputSchema, dropUriFormat),
  };
}
