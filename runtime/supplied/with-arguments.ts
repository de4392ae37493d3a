// `withArguments`. The model sees and writes the other arguments. The supplied ones are added as a call is decoded, so
// that rules, approvers, middleware and the function all get the whole call.
import type { AnyTool } from "../call/any-tool.js";
import type { PendingCall } from "../call/types.js";
import { decodeInput } from "../decode/arguments.js";
import { prepare } from "../decode/prepare.js";
import type { Node } from "../decode/types.js";
import { UNLIMITED } from "../errors/limits.js";
import { issueText, quote } from "../errors/messages.js";
import { rethrowAsFailure, ToolError } from "../errors/tool-error.js";
import type { JsonObject, ParametersSchema } from "../json/schema.js";
import { allNodes, reachedFrom } from "../json/schema-queries.js";
import { getOwn, isRecord, type PlainObject } from "../json/values.js";
import { changeBehind } from "../search/gateway.js";
import { coreOf, isToolset } from "../tools/brands.js";
import { toolFrom } from "../tools/tool.js";
import { mapTools } from "../tools/toolset.js";
import type { AnyToolset, Toolset } from "../tools/toolset-types.js";
import type { ToolCore } from "../tools/types.js";

/** Carries the arguments that a model does not write, for the compiler. It is never set. */
export interface Supplied<Values> {
  readonly "~supplied"?: Values;
}

type WithSupplied<T, Values> = 0 extends 1 & T ? T : { [Key in keyof T]: T[Key] & Supplied<Values> };

const keeping = <T>(object: Record<string, T>, test: (key: string, value: T) => boolean): Record<string, T> =>
  Object.fromEntries(Object.entries(object).filter(([key, value]) => test(key, value)));

/** The schema of only the root properties that pass a test. */
function partOf(root: ParametersSchema, test: (key: string) => boolean): ParametersSchema {
  const { properties, required = [], examples, $defs = {}, ...others } = root;
  const part: ParametersSchema = { ...others, properties: keeping(properties, test) };
  if (required.some(test)) part.required = required.filter(test);
  if (examples) part.examples = examples.map((each) => (isRecord(each) ? keeping(each as JsonObject, test) : each));
  const reached = reachedFrom([part], root);
  if (reached.size > 0) part.$defs = keeping($defs, (_, definition) => reached.has(definition));
  return part;
}

/** A wrong value is the developer's to fix, so it is refused at once and no model hears of it. */
function checkedValues({ schema, data }: ToolCore, values: PlainObject): JsonObject {
  const node = prepare(
    partOf(schema.parameters, (key) => Object.hasOwn(values, key)),
    data.notes,
  );
  try {
    return decodeInput(node, values, false, { limits: UNLIMITED }).written();
  } catch (error) {
    const [issue] = error instanceof ToolError ? error.issues : [];
    if (!issue) throw error;
    throw new TypeError(
      `withArguments() cannot give ${issue.path.join(".")} to ${quote(schema.name)}: ${issueText(issue)}`,
    );
  }
}

function supplying(tool: AnyTool, values: PlainObject): AnyTool {
  const core = coreOf(tool);
  const { rules, needsApproval } = core;
  const supplied = checkedValues(core, values);
  // A model's `null` is repaired to nothing. Here that would lift a restriction, such as to one user's rows.
  const lost = Object.keys(values).find((key) => !Object.hasOwn(supplied, key));
  if (lost !== undefined)
    throw new TypeError(`withArguments() cannot give ${lost} to ${quote(core.schema.name)}: it takes no null.`);
  const isShown = (key: string): boolean => !Object.hasOwn(values, key);
  const parameters = partOf(core.schema.parameters, isShown);
  let node: Node | undefined;
  const via = (call: PendingCall): PendingCall => ({ ...call, arguments: keeping(call.arguments, isShown) });

  /** An `input` or a `check` may object to a supplied value, and quote it. */
  function hideSupplied(error: unknown): never {
    if (error instanceof ToolError && error.issues.some(({ path }) => !isShown(`${path[0]}`))) rethrowAsFailure(error);
    throw error;
  }

  return toolFrom(tool, {
    ...core,
    schema: { ...core.schema, parameters },
    original: undefined,
    rules: rules && ((args, settings) => rules(args, settings).catch(hideSupplied)),
    needsApproval:
      typeof needsApproval === "function"
        ? (args, ...more) => needsApproval({ ...args, ...supplied }, ...more)
        : needsApproval,
    decode(call, settings, restorer) {
      node ??= prepare(parameters, core.data.notes);
      const own = decodeInput(node, call.sent ?? {}, typeof call.sent === "string", settings, call.repairs, restorer);
      const whole = core.decode({ ...call, sent: { ...own.written(), ...supplied } }, settings);
      return { ...whole, sent: call.sent, via: (pending) => via(whole.via?.(pending) ?? pending) };
    },
  });
}

/** Only a tool's own arguments can be supplied. The model could still set a property of that name within one. */
function refuseNested(tool: AnyTool, keys: string[]): AnyTool {
  const { name, parameters } = tool.schema;
  const nodes = allNodes(parameters);
  const nested = keys.find((key) => nodes.some(({ properties }) => getOwn(properties, key)));
  if (nested === undefined) return tool;
  throw new TypeError(
    `withArguments() cannot hide ${quote(nested)} from ${quote(name)}, which takes it within another argument. ` +
      "Omit it from that type, and make it a parameter of its own.",
  );
}

/**
 * Hides some arguments from the model, and supplies them to each tool that has them. The values are JSON.
 * @example withArguments(tools, { project_id: "p1" })
 */
export function withArguments<C, T, Values extends object>(
  tools: Toolset<C, T>,
  values: Values,
): Toolset<C, WithSupplied<T, Values>>;
export function withArguments(tools: AnyToolset, values: object): AnyToolset {
  if (!isToolset(tools)) throw new TypeError("withArguments() takes a toolset. Gather the tools with toolset().");
  const given: PlainObject = { ...values };
  // Each of these mistakes would leave the choice to the model.
  const missing = Object.keys(given).find((key) => given[key] === undefined);
  if (missing !== undefined) throw new TypeError(`withArguments() was given undefined for ${quote(missing)}.`);
  const unused = new Set(Object.keys(given));
  const changed = changeBehind(tools, (own) =>
    mapTools(own, (tool) => {
      const { hidesTools, isPinned, schema } = coreOf(tool);
      if (hidesTools) throw new TypeError("Call withArguments() before searchable() or codeMode().");
      if (isPinned) return tool;
      const taken = keeping(given, (key) => Object.hasOwn(schema.parameters.properties, key));
      for (const key of Object.keys(taken)) unused.delete(key);
      return refuseNested(Object.keys(taken).length > 0 ? supplying(tool, taken) : tool, Object.keys(given));
    }),
  );
  const [stray] = unused;
  if (stray !== undefined) throw new TypeError(`withArguments() was given ${quote(stray)}, which no tool takes.`);
  return changed;
}
