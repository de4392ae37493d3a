import { forOpenAI, fromSchema, toolset } from "toolsig";
import { paged } from "toolsig/paged";

export interface PagedDriver {
  /** What a model is sent where a tool gives this value. */
  send(value: unknown): Promise<string>;
  /** What `read_result` answers, for the handle in that text. */
  read(preview: string, args: object): Promise<string>;
}

/** One tool behind `forOpenAI`, at the default budget. */
export function openTool(isPaged: boolean): PagedDriver {
  let current: unknown;
  const tools = toolset(fromSchema({ name: "give" }, () => current));
  const { run } = forOpenAI(isPaged ? paged(tools) : tools);
  async function call(name: string, args: object): Promise<string> {
    const tool_calls = [{ id: "1", function: { name, arguments: JSON.stringify(args) } }];
    const [message] = await run({ choices: [{ message: { tool_calls } }] }, { limits: { resultLength: 2e7 } });
    return message?.content ?? "";
  }
  return {
    send(value) {
      current = value;
      return call("give", {});
    },
    read: (preview, args) => call("read_result", { handle: /res_\w+/.exec(preview)?.[0], ...args }),
  };
}
