// What `call_tool` and `run_code` share: each is one tool through which a model reaches the tools of another set.

import type { AnyTool } from "../call/any-tool.js";
import type { Core } from "../call/core.js";
import { type CompiledTool, FORMAT_VERSION } from "../compiled/format.js";
import { entryOf } from "../json/maps.js";
import type { FunctionSchema } from "../json/schema.js";
import { createCore } from "../tools/core.js";
import { createTool, toolFrom } from "../tools/tool.js";
import { toolset } from "../tools/toolset.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import type { ToolCore } from "../tools/types.js";

/** A tool whose function gets its arguments in the order of the schema. */
export const builtInTool = (
  schema: FunctionSchema,
  fn: (...args: never[]) => unknown,
  data: Partial<CompiledTool> = {},
): AnyTool => createTool(fn, { v: FORMAT_VERSION, schema, ...data }, { needsApproval: false });

/** Its hints are the most wary that the tools behind it have. `changes` gets a plain tool's core, and replaces parts of it. */
export function gatewayTo(
  tools: AnyToolset,
  schema: FunctionSchema,
  changes: (plain: ToolCore) => Partial<ToolCore>,
  data?: Partial<CompiledTool>,
): AnyTool {
  const all = [...tools].map(({ hints }) => hints);
  const hints = {
    ...(all.every(({ readOnly }) => readOnly) && { readOnly: true }),
    ...(all.some(({ destructive }) => destructive) && { destructive: true }),
  };
  const plain = createCore(unreachable, { v: FORMAT_VERSION, schema, hints, ...data }, { needsApproval: false });
  return toolFrom(unreachable, { ...plain, hidesTools: true, ...changes(plain) });
}

/** The function of a tool whose core does the work. */
export function unreachable(): never {
  throw new TypeError("Call this tool through its toolset.");
}

const wrappedTools = new WeakMap<Core, AnyToolset>();

/** The tools behind a gateway, inside any middleware that was added around the gateway itself. */
export const behind = (gateway: Core, tools: AnyToolset): AnyToolset =>
  entryOf(wrappedTools, gateway, ({ middleware }) =>
    middleware.length > 0 ? middleware.reduce<AnyToolset>((set, { wrap }) => set.use(wrap), toolset(tools)) : tools,
  );

const REMAKE: unique symbol = Symbol.for("toolsig.remake");

type Change = (tools: AnyToolset) => AnyToolset;

/** Changes a set, or the tools that it stands for if it is searchable or in code mode. */
export const changeBehind = (tools: AnyToolset, change: Change): AnyToolset =>
  Object(tools)[REMAKE]?.(change) ?? change(tools);

/** A set that shows `shown`. Picking, filtering and adding middleware apply to the tools that it stands for, and then `remake` it. */
export function standingFor<More extends object>(
  shown: AnyToolset,
  tools: AnyToolset,
  remake: (tools: AnyToolset) => unknown,
  more: More,
): AnyToolset & More {
  const own: Pick<AnyToolset, "pick" | "filter" | "use"> = {
    pick: (...names: string[]) => remake(tools.pick(...names)) as never,
    filter: (test) => remake(tools.filter(test)) as never,
    use: (middleware) => remake(tools.use(middleware)) as never,
  };
  return Object.freeze({
    ...shown,
    ...own,
    ...more,
    [REMAKE]: (change: Change) => remake(changeBehind(tools, change)),
  });
}
