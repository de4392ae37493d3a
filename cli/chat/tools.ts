import { fromSchema, ToolError, toolset } from "../../runtime/index.js";
import type { AnyTool, AnyToolset } from "../../runtime/types.js";
import type { ProviderConfig } from "../ellie/config.js";
import { callProvider, ProviderError, readSpec } from "../ellie/external.js";
import { messageOf } from "../process/errors.js";
import type { Log } from "./log.js";

const withOutput = (error: unknown): string =>
  messageOf(error) + (error instanceof ProviderError && error.output ? `. It printed:\n${error.output}` : "");

async function toTool(provider: ProviderConfig, timeoutMs: number, log: Log): Promise<AnyTool> {
  const run = (args: unknown): Promise<string> =>
    callProvider(provider, args, timeoutMs).catch((error) => {
      log.problem(`provider ${provider.name} failed: ${withOutput(error)}`);
      throw new ToolError(`${provider.name} failed${error instanceof ProviderError ? `: ${error.message}` : ""}.`);
    });
  return fromSchema(await readSpec(provider, timeoutMs), run, { needsApproval: !provider.safe });
}

/** Adds each provider that works to the file's tools. One that does not is reported and left out. */
export async function withProviders(
  own: AnyToolset,
  providers: ProviderConfig[],
  timeoutMs: number,
  log: Log,
): Promise<AnyToolset> {
  const results = await Promise.allSettled(providers.map((provider) => toTool(provider, timeoutMs, log)));
  return results.reduce((tools, result, index) => {
    try {
      if (result.status === "rejected") throw result.reason;
      return toolset(tools, result.value);
    } catch (error) {
      log.problem(`provider ${providers[index]?.name} is left out: ${withOutput(error)}`);
      return tools;
    }
  }, own);
}
