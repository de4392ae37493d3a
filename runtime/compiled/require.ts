import { isObject } from "../json/values.js";
import { FORMAT_VERSION } from "./format.js";

/** Gives the data that the transformer added to a call, or says why there is none. */
export function requireCompiled<T extends { v: number }>(compiled: T | undefined, callee: string): T {
  if (compiled && compiled.v >= 1 && compiled.v <= FORMAT_VERSION) return compiled;
  const indirect = `called indirectly, as in list.map(${callee}). Write ${callee}(…) itself for each one.`;
  throw new Error(
    isObject(compiled) && compiled.v
      ? `${callee}() was compiled by a newer toolsig (format ${compiled.v}). Upgrade this one.`
      : compiled
        ? `${callee}() was ${indirect}`
        : `${callee}() was not compiled. Either toolsig is not set up for this file: run "npx toolsig init". Or it was ${indirect}`,
  );
}

/** The same for a call that may have options before its data. Without them, the data is in their place. */
export function optionsAndCompiled<Options extends object, T extends { v: number }>(
  first: Options | T | undefined,
  second: T | undefined,
  callee: string,
): [Partial<Options>, T] {
  const [options, compiled] = "v" in Object(first) ? [{}, first] : [first ?? {}, second];
  return [options as Options, requireCompiled(compiled as T | undefined, callee)];
}
