// `call_tool(name, arguments)`. Its calls become calls of the named tool, so every step is that tool's own.
import { applyRules, shownArguments } from "../call/guards.js";
import { findCore, runCall } from "../call/run.js";
import type { Send } from "../call/types.js";
import { refusal, ToolError } from "../errors/tool-error.js";
import type { FunctionSchema, JsonObject } from "../json/schema.js";
import type { Core } from "../tools/brands.js";
import { toolset } from "../tools/toolset.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import type { AnyTool } from "../tools/types.js";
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
export function withDeclaration(error: unknown, core: Core | undefined): unknown {
  if (!core || !(error instanceof ToolError) || error.code !== "invalid_arguments") return error;
  return refusal(`${error.message}\n\n${declarations([core.tool], { returns: false })}`, error);
}

export function callTool(tools: AnyToolset): AnyTool {
  const coreFor = ({ name }: JsonObject): Core => findCore(tools, { name: name as string });
  const argumentsIn = (args: JsonObject): JsonObject => (args.arguments ?? {}) as JsonObject;
  const isGuarded = [...tools].some((tool) => tool.needsApproval);

  return gatewayTo(tools, SCHEMA, (plain) => ({
    route(call, settings, send) {
      let args: JsonObject;
      try {
        args = plain.check(call.arguments, settings, [], call.restorer);
      } catch (error) {
        return runCall(toolset(this.tool), { ...call, name: this.name, refusal: error }, settings, send);
      }
      const named = { ...call, name: args.name as string, arguments: args.arguments, restorer: undefined };
      const explain: Send<ReturnType<typeof send>> = (outcome, core, ...rest) =>
        send(outcome.ok ? outcome : { ok: false, error: withDeclaration(outcome.error, core) }, core, ...rest);
      return runCall(behind(this, tools), named, settings, explain);
    },

    // A framework checks a call and asks about approval before it runs it, and these answer for the named tool.
    check(sent, settings, repairs, restorer) {
      const args = plain.check(sent, settings, repairs, restorer);
      const core = coreFor(args);
      try {
        return { name: core.name, arguments: core.check(argumentsIn(args), settings, repairs) };
      } catch (error) {
        throw withDeclaration(error, core);
      }
    },
    target: (args) =>
      coreFor(args).target?.(argumentsIn(args)) ?? { name: coreFor(args).name, arguments: argumentsIn(args) },
    withDefaults: (args) => ({ ...args, arguments: shownArguments(coreFor(args), argumentsIn(args)) }),
    needsApproval:
      isGuarded && ((args, context, signal) => applyRules(coreFor(args), argumentsIn(args), { context, signal })),
  }));
}
