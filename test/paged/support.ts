// A paged tool that gives any value.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { type CallOptions, forOpenAI, fromSchema, toolset } from "toolsig";
import { type PagedOptions, paged } from "toolsig/paged";
import { chatReply } from "../providers/replies.js";

export * from "./pages.js";

export const tokensIn = (text: string) => countTokens(text, { disallowedSpecial: new Set() });

/** With `options` null, the tool is not paged. */
export function open(options: PagedOptions<never> | null = {}, annotations = {}) {
  let current: unknown;
  let runs = 0;
  const give = fromSchema({ name: "give", annotations }, () => {
    runs++;
    if (current instanceof Error) throw current;
    return current;
  });
  const gpt = forOpenAI(options ? paged(toolset(give), options as PagedOptions) : toolset(give));
  const call = async (name: string, args: object, settings?: CallOptions) =>
    (await gpt.run(chatReply([[name, args]]), settings))[0].content as string;
  return {
    runs: () => runs,
    read: (args: object, settings?: CallOptions) => call("read_result", args, settings),
    send(value: unknown, settings?: CallOptions) {
      current = value;
      return call("give", {}, settings);
    },
  };
}
