import type * as ts from "typescript";
import type { CompiledCall } from "../analysis.js";

/** A call's data, with the source text that gives it. */
export interface WrittenData extends Pick<CompiledCall, "data" | "appendix"> {
  source: string;
}

const MAY_BE_UNSAFE = /[<\u2028\u2029]/;
const UNSAFE = /<(?=[/!])|[\u2028\u2029]|([{,])"__proto__":/g;

/**
 * The one place where users' text becomes source. JSON is JavaScript, except that `__proto__` would set a prototype,
 * `</script>` and `<!--` can end an inline script, and the Unicode separators count as new lines in a source map.
 */
export function toLiteral(data: object | string): string {
  const json = JSON.stringify(data);
  if (!MAY_BE_UNSAFE.test(json) && !json.includes("__proto__")) return json;
  return json.replace(UNSAFE, (found, before: string | undefined) =>
    before ? `${before}["__proto__"]:` : `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Plans the edit that hands a call its data, as its last argument. Only `tool` needs that to be its third. */
export function toCompiledCall(call: ts.CallExpression, written: WrittenData, isTool: boolean): CompiledCall {
  const { data, source, appendix } = written;
  const last = call.arguments.at(-1);
  const addedArguments = [...(isTool && call.arguments.length === 1 ? ["void 0"] : []), source];
  const text = `${last ? "," : ""}${addedArguments.join()}`;
  return { end: call.end, data, addedArguments, insertion: { offset: last?.end ?? call.end - 1, text }, appendix };
}
