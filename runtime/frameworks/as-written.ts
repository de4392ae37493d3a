// Some hooks are shown a call as the model wrote it, and toolsig cannot change that. A hook that stops
// `env: "production"` would miss `"Production"`, which is then repaired. So such a call runs only as it was written.

import { parseArguments } from "../decode/arguments.js";
import { resolveLimits } from "../errors/limits.js";
import { type Path, refusal, ToolError, type ToolIssue } from "../errors/tool-error.js";
import { getOwn, isObject, isRecord, sameJson } from "../json/values.js";
import type { Bridge, FrameworkCall } from "./bridge.js";

interface Change {
  path: Path;
  written: unknown;
  runs: unknown;
}

function changesBetween(written: unknown, runs: unknown, path: Path): Change[] {
  if (isObject(written) && isObject(runs) && isRecord(written) === isRecord(runs)) {
    return Object.keys({ ...written, ...runs }).flatMap((key) =>
      changesBetween(getOwn(written, key), getOwn(runs, key), [...path, isRecord(runs) ? key : Number(key)]),
    );
  }
  // In strict mode `null` stands for a value that is left out, so a default of `null` cannot be written.
  return sameJson(written, runs) || (written === undefined && runs === null) ? [] : [{ path, written, runs }];
}

/**
 * The refusal for a call that would run with other values than it holds. It tells the model what to write.
 * A call that is wrong in any case gets none here, since running it gives a better one.
 */
export function unlessAsWritten(
  { check, restorerOf, limits }: Bridge<unknown>,
  call: FrameworkCall,
  allowsDefaults = false,
): ToolError | undefined {
  const checked = check(call);
  if (checked instanceof ToolError) return undefined;
  const restorer = restorerOf(call);
  const parsed = parseArguments(call.arguments, limits);
  const changes = changesBetween(restorer ? restorer.restore(parsed) : parsed, checked.arguments, []).filter(
    ({ written }) => written !== undefined || !allowsDefaults,
  );
  if (changes.length === 0 && checked.repairs.length === 0) return undefined;

  const issues = changes.slice(0, resolveLimits(limits).issues).map(
    ({ path, written, runs }): ToolIssue => ({
      path: restorer?.path?.(path) ?? path,
      expected: JSON.stringify(runs) ?? "no value",
      received: JSON.stringify(written) ?? "no value",
    }),
  );
  const fixes = issues.map(({ path, expected }) => `\n- ${path.join(".")}: ${expected}`).join("");
  const advice = fixes ? `with these values:${fixes}` : "as one plain JSON object.";
  return refusal(`The call did not run, since it is reviewed exactly as it is written. Make it again ${advice}`, {
    code: "invalid_arguments",
    issues,
  });
}
