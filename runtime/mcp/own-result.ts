// A handler that was written for an SDK returns the protocol's own result. Where its types show that, it is a build error.
import type { JsonSchema } from "../json/schema.js";
import { allNodes } from "../json/schema-queries.js";
import { isRecord, type PlainObject } from "../json/values.js";
import { type ContentBlock, contentOf } from "../results/content.js";
import { RESULT_KEY } from "./types.js";

const hasOnlyResultKeys = (value: PlainObject): boolean => Object.keys(value).every((key) => RESULT_KEY.test(key));

/** The blocks of such a result, or `undefined` if the value is ordinary data. */
export function blocksOf(value: PlainObject): readonly ContentBlock[] | undefined {
  const { content } = value;
  if (!Array.isArray(content) || !content.every(isRecord) || !hasOnlyResultKeys(value)) return undefined;
  try {
    return content.length > 0 || Object.keys(value).length > 1 ? contentOf(content).parts : undefined;
  } catch {
    return undefined;
  }
}

/** Whether it says that it failed, even with broken blocks or more keys. A record that declares `isError` is only data. */
export function isFailure(value: unknown, returns: JsonSchema = {}): value is PlainObject {
  if (!isRecord(value) || value.isError !== true || !(Array.isArray(value.content) || value.structuredContent))
    return false;
  return hasOnlyResultKeys(value) || !allNodes(returns).some(({ properties }) => properties?.isError);
}
