// `call_tool(name, arguments)`. Its calls become calls of the named tool, so every step is that tool's own.
import type { AnyTool } from "../call/any-tool.js";
import { type CheckedCall, isValid, type Pager, type ValidCall } from "../call/core.js";
import { refusal, ToolError } from "../errors/tool-error.js";
import type { FunctionSchema } from "../json/schema.js";
import { coreOf } from "../tools/brands.js";
import { checkCall } from "../tools/check-call.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import { declarations } from "./declarations/declarations.js";
import { behind, gatewayTo } from "./gateway.js";

const SCHEMA: FunctionSchema = {
  name: "call_tool",
  description: "Calls a tool that search_tools has shown.",
  parameters: {
    type: "object",
    properties: { name: { type: "string" }, arguments: { type: "object" } },
    required: ["name"],
  },
};

/** Adds the tool's declaration to a refusal of its arguments, so that one retry is enough. */
export function withDeclaration(call: CheckedCall): CheckedCall {
  const { tool, refusal: error } = call;
  if (!tool || !(error instanceof ToolError) || error.code !== "invalid_arguments") return call;
  return { ...call, refusal: refusal(`${error.message}\n\n${declarations([tool], { returns: false })}`, error) };
}

/** Mastra has an output turned into a preview without saying which tool gave it, so `call_tool` needs their pager. */
function sharedPager(tools: AnyToolset): Pager | undefined {
  const cores = [...tools].map(coreOf).filter(({ isPinned }) => !isPinned);
  return cores.every(({ pager }) => pager) ? cores[0]?.pager : undefined;
}

export const callTool = (tools: AnyToolset): AnyTool =>
  gatewayTo(tools, SCHEMA, (plain) => ({
    pager: sharedPager(tools),
    decode(call, settings, restorer) {
      const own = plain.decode(call, settings, restorer) as ValidCall;
      const { name, arguments: args } = own.args.written();
      const named = checkCall(
        behind(own.core, tools),
        { name: name as string, id: call.id, arguments: args },
        settings,
      );
      return withDeclaration({
        ...named,
        repairs: [...own.repairs, ...named.repairs],
        via(pending) {
          const inner = named.via?.(pending) ?? pending;
          return { name: call.name, id: inner.id, arguments: { name: inner.name, arguments: inner.arguments } };
        },
      });
    },
    needsApproval:
      [...tools].some((tool) => tool.needsApproval) &&
      (async ({ name, arguments: args }, context, signal) => {
        const named = checkCall(tools, { name: name as string, arguments: args }, {});
        if (!isValid(named)) throw named.refusal;
        return !!(await named.core.rules?.(named.args, { context, signal }));
      }),
  }));
