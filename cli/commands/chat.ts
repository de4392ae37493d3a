import type OpenAI from "openai";
import type { CallSettings } from "../../runtime/call/types.js";
import { ToolError, toolset } from "../../runtime/index.js";
import { type CallFlags, toCallSettings } from "../call-flags.js";
import { startConversation } from "../chat/conversation.js";
import { type ChatLog, createLog } from "../chat/log.js";
import { withProviders } from "../chat/tools.js";
import { readProviders } from "../ellie/config.js";
import { loadTools } from "../load/load-tools.js";
import { CommandError, importPeer, UsageError } from "../process/errors.js";
import { withOutput } from "../process/output.js";
import { ask } from "../process/terminal.js";
import { readStandardInput } from "../process/text.js";
import { type ShowFlags, showingBy } from "../show-flags.js";

export interface ChatOptions extends CallFlags, ShowFlags {
  model: string;
  baseUrl?: string;
  system?: string;
  config?: string;
  maxSteps: number;
  /** In seconds. */
  timeout: number;
  verbose?: number;
}

async function connect(baseURL: string | undefined, apiKey: string | undefined): Promise<OpenAI> {
  if (baseURL && !(URL.canParse(baseURL) && /^https?:\/\//i.test(baseURL))) {
    throw new UsageError("the base URL must start with http:// or https://");
  }
  // `fetch` also refuses a URL with credentials, but its error would print them.
  if (baseURL && (new URL(baseURL).username || new URL(baseURL).password)) {
    throw new UsageError("the base URL cannot hold a user name or password. Set OPENAI_API_KEY.");
  }
  if (!baseURL && !apiKey) throw new UsageError("set OPENAI_API_KEY, or name another server with --base-url.");
  const sdk = await importPeer("openai", () => import("openai"));
  // A local server needs no key, but the SDK refuses to start without one.
  return new sdk.OpenAI({ baseURL, apiKey: apiKey || "none" });
}

function withLogging(settings: CallSettings, log: ChatLog): CallSettings {
  return {
    ...settings,
    onCall({ name, arguments: args, outcome }) {
      const failure = outcome.ok ? "" : ` (${outcome.error instanceof ToolError ? outcome.error.code : "failed"})`;
      log.detail(1, `${name} ${JSON.stringify(args ?? {})}${failure}`);
    },
    onError: (error, { name }) => log.problem(`${name} threw: ${error instanceof Error ? error.stack : String(error)}`),
  };
}

async function converse(send: (prompt: string) => Promise<void>, log: ChatLog): Promise<void> {
  for (let prompt = await ask("> "); prompt !== undefined; prompt = await ask("> ")) {
    if (!prompt.trim()) continue;
    await send(prompt).catch((error) => {
      if (!(error instanceof CommandError)) throw error;
      log.problem(error.message);
    });
  }
}

export async function chat(file: string | undefined, options: ChatOptions): Promise<void> {
  await withOutput(async (print) => {
    const key = process.env.OPENAI_API_KEY?.trim();
    const log = createLog(options.verbose, key);
    const client = await connect(options.baseUrl, key);
    const providers = readProviders(options.config, log.problem);
    const prompt = process.stdin.isTTY ? undefined : (await readStandardInput()).trim();
    if (prompt === "") throw new UsageError("the prompt on standard input is empty.");

    const own = file === undefined ? toolset() : await loadTools(file);
    const all = await withProviders(own, providers, options.timeout * 1000, log);
    const tools = (await showingBy(options))(all);
    const callSettings = withLogging(toCallSettings(options), log);
    const send = startConversation({ ...options, client, tools, callSettings, print, log });
    await (prompt === undefined ? converse(send, log) : send(prompt));
  });
}
