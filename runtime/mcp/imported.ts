// What `fromMcp` leaves for `registerMcp`, so that a proxy lists what the server behind it does. The two may come from
// different copies of toolsig, as under `toolsig mcp`, so it is kept under shared symbols.
import type { AnyTool } from "../call/any-tool.js";
import type { WrittenSchema } from "../from-schema/index.js";
import type { AnyToolset } from "../tools/toolset-types.js";

const LISTING: unique symbol = /* @__PURE__ */ Symbol.for("toolsig.listing");
const FOR_CLIENTS: unique symbol = /* @__PURE__ */ Symbol.for("toolsig.forClients");

/** It is kept on the parameters, since a copy with a prefix or middleware has the same ones, but a narrowed copy has not. */
export function keepListing({ schema }: AnyTool, listing: WrittenSchema): void {
  Object.defineProperty(schema.parameters, LISTING, { value: listing });
}

/** An imported tool as its own server listed it. */
export const listingOf = ({ schema }: AnyTool): WrittenSchema | undefined => Object(schema.parameters)[LISTING];

/** A toolset that is `forModels` to all but an MCP server. */
export const withClientsView = (forModels: AnyToolset, forClients: AnyToolset): AnyToolset =>
  Object.freeze(Object.defineProperty({ ...forModels }, FOR_CLIENTS, { value: forClients }));

export const clientsView = (tools: AnyToolset): AnyToolset => Object(tools)[FOR_CLIENTS] ?? tools;
