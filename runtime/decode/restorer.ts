import type { Path } from "../errors/tool-error.js";
import type { JsonObject } from "../json/schema.js";

/** Undoes the changes that a provider made to a schema. */
export interface Restorer {
  /** Turns a private copy of the parsed arguments into what the tool's own schema describes. */
  restore(args: JsonObject): unknown;
  /** Turns a path in the tool's own schema into the one that the model saw. */
  path?(path: Path): Path;
}
