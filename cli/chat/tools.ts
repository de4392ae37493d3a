import type { AnyTool } from "../../runtime/call/any-tool.js";
import { fromRemoteSchema } from "../../runtime/from-schema/index.js";
import { fromSchema, ToolError, toolset } from "../../runtime/index.js";
import type { Toolset } from "../../runtime/tools/toolset-types.js";
import type { ProviderConfig } from "../ellie/config.js";
import { callProvider, readSpec } from "../ellie/external.js";
import { ProviderError } from "../ellie/run-provider.js";
import { messageOf } from "../process/errors.js";
import type { ChatLog } from "./log.js";

const describeFailure = (error: unknown): string =>
  messageOf(error) + (error instanceof ProviderError && error.output ? `. It printed:\n${error.output}` : "");

async function providerAsTool(provider: ProviderConfig, timeoutMs: number, log: ChatLog): Promise<AnyTool> {
  const spec = await readSpec(provider, timeoutMs);
  const options = { needsApproval: !provider.safe };
  const run = (args: unknown): Promise<string> =>
    callProvider(provider, args, timeoutMs).catch((error) => {
      log.problem(`provider ${provider.name} failed: ${describeFailure(error)}`);
      throw new ToolError(`${provider.name} failed${error instanceof ProviderError ? `: ${error.message}` : ""}.`);
    });
  try {
    return fromSchema(spec, run, options);
  } catch (error) {
    // ellie passes arguments on unchecked, so its providers already enforce the rules that we cannot.
    log.detail(1, `provider ${provider.name} is left to check part of its arguments: ${messageOf(error)}`);
    return fromRemoteSchema(spec, run, options);
  }
}

/** Adds each provider that works to the file's tools. One that does not is reported and left out. */
export async function withProviders(
  own: Toolset,
  providers: ProviderConfig[],
  timeoutMs: number,
  log: ChatLog,
): Promise<Toolset> {
  let tools = own;
  const results = await Promise.allSettled(providers.map((provider) => providerAsTool(provider, timeoutMs, log)));
  for (const [index, result] of results.entries()) {
    try {
      if (result.status === "rejected") throw result.reason;
      tools = toolset(tools, result.value);
    } catch (error) {
      log.problem(`provider ${providers[index]?.name} is left out: ${describeFailure(error)}`);
    }
  }
  return tools;
}
