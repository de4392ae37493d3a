// Some hooks are shown a call as the model wrote it, and toolsig cannot change that. A hook that stops
// `env: "production"` would miss `"Production"`, which is then repaired. So such a call runs only as it was written.
import { type CheckedCall, isValid, type ValidCall } from "../call/core.js";
import type { Restorer } from "../decode/restorer.js";
import { type Limits, resolveLimits } from "../errors/limits.js";
import { type Path, refusal } from "../errors/tool-error.js";
import { entryOf } from "../json/maps.js";
import type { JsonObject, JsonSchema, ParametersSchema } from "../json/schema.js";
import { allNodes, reachedFrom } from "../json/schema-queries.js";
import { copyJson, getOwn, isObject } from "../json/values.js";

const edited = new WeakMap<ParametersSchema, ParametersSchema>();

/** The same parameters with each default required. One of a recursive type is not, since no value could then end. */
export function withDefaultsRequired(parameters: ParametersSchema): ParametersSchema {
  return entryOf(edited, parameters, () => {
    const root = copyJson(parameters);
    const leadsBack = (property: JsonSchema, owner: JsonSchema): boolean =>
      [...reachedFrom([property], root)].some((definition) => allNodes(definition).includes(owner));
    for (const node of allNodes(root)) {
      const { properties = {}, required = [] } = node;
      const isNeeded = ([key, property]: [string, JsonSchema]): boolean =>
        required.includes(key) || (property.default !== undefined && !leadsBack(property, node));
      const needed = Object.entries(properties).filter(isNeeded);
      if (needed.length > 0) node.required = [...new Set([...needed.map(([key]) => key), ...required])];
    }
    return root;
  });
}

/** In strict mode `null` stands for a value that is left out, so a default of `null` cannot be asked for. */
function pathsOfDefaults(written: unknown, shown: unknown, path: Path): Path[] {
  if (written === undefined) return shown === null ? [] : [path];
  if (!isObject(shown) || !isObject(written)) return [];
  return Object.keys(shown).flatMap((key) =>
    pathsOfDefaults(getOwn(written, key), shown[key], [...path, Array.isArray(shown) ? Number(key) : key]),
  );
}

/** Arguments as the called tool takes them, which for `call_tool` hold those of another. */
export const asCalled = ({ name, via }: ValidCall, args: JsonObject): JsonObject =>
  via ? via({ name, arguments: args }).arguments : args;

export const lacksDefaults = ({ args }: ValidCall): boolean =>
  pathsOfDefaults(args.written(), args.shown(), []).length > 0;

/** Refuses a call that would run with other values than it holds, and tells the model what to write. */
export function asWritten(call: CheckedCall, restorer: Restorer | undefined, limits: Limits | undefined): CheckedCall {
  if (!isValid(call)) return call;
  const shown = call.args.shown();
  const changed = [...call.repairs.map(({ path }) => path), ...pathsOfDefaults(call.args.written(), shown, [])];
  if (changed.length === 0) return call;

  const valueAt = (path: Path): unknown => path.reduce<unknown>((value, key) => getOwn(Object(value), `${key}`), shown);
  const issues = changed
    .filter((path) => path.length > 0)
    .slice(0, resolveLimits(limits).issues)
    .map((path) => ({
      path: restorer?.path?.(path) ?? path,
      expected: JSON.stringify(valueAt(path)) ?? "no value",
      received: "something else, or nothing",
    }));
  const fixes = issues.map(({ path, expected }) => `\n- ${path.join(".")}: ${expected}`).join("");
  const advice = fixes ? `with these values:${fixes}` : "as one plain JSON object.";
  const message = `The call did not run, since it is reviewed exactly as it is written. Make it again ${advice}`;
  return { ...call, refusal: refusal(message, { code: "invalid_arguments", issues }) };
}
