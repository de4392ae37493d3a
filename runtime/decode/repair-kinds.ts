import type { Path } from "../errors/tool-error.js";

/** A harmless slip that was put right. Slips in the text or the name have an empty path. */
export interface Repair {
  kind:
    | "name_prefix"
    | "blank"
    | "code_fence"
    | "syntax"
    | "tail"
    | "repeat"
    | "wrapper"
    | "json_text"
    | "null_as_absent"
    | "quoted_literal"
    | "bigint_number"
    | "lone_item"
    | "enum_spelling"
    | "unknown_key";
  path: Path;
}
