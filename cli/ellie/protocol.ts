// The provider's side of ellie's protocol. ellie gives the model all that a call prints, on either stream.

import { answerCalls } from "../../runtime/call/answer.js";
import type { CallSettings } from "../../runtime/call/types.js";
import type { ToolError } from "../../runtime/errors/tool-error.js";
import { checkCall } from "../../runtime/tools/check-call.js";
import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { EXIT, exitCodeOf, UsageError } from "../process/errors.js";
import { exitAfter, reserveOutput, withOutput } from "../process/output.js";
import { readStandardInput } from "../process/text.js";

/** Loads the tools and names the one to serve. It is called once all output is diverted. */
export type ToolLoader = () => Promise<{ tools: Toolset; name: string }>;

type Failure = Pick<ToolError, "code" | "message">;

const UNEXPLAINED: Failure = { code: "failed", message: "The tool failed." };

/** Throws the author's mistakes, since ellie shows what this step prints on standard error to its user. */
export async function printSpec(load: ToolLoader): Promise<void> {
  const restore = process.stderr.write;
  await withOutput(async (print) => {
    const { tools, name } = await load();
    const names = tools.schemas.map((schema) => schema.name).join(", ");
    const found = tools.get(name);
    if (!found) throw new UsageError(`there is no tool named "${name}". There are: ${names}`);
    print(`${JSON.stringify(found.schema)}\n`);
  }, "nowhere").catch((error) => {
    process.stderr.write = restore;
    throw error;
  });
}

/** Prints exactly one answer, however the process ends. */
export async function answerCall(load: ToolLoader, settings: CallSettings): Promise<void> {
  const print = reserveOutput("nowhere");
  let isAnswered = false;
  function answer(text: string, exitCode: number): void {
    if (isAnswered) return;
    isAnswered = true;
    process.exitCode = exitCode;
    print(`${text}\n`);
    exitAfter(print);
  }
  const fail = ({ code, message }: Failure): void =>
    answer(JSON.stringify({ error: { code, message } }), exitCodeOf(code));
  const failUnexplained = (): void => fail(UNEXPLAINED);
  process.on("uncaughtException", failUnexplained).on("exit", failUnexplained);

  const input = await readStandardInput().catch((error: Error) =>
    fail({ code: "invalid_json", message: error.message }),
  );
  if (input === undefined) return;
  try {
    const { tools, name } = await load();
    for (const { error, text } of await answerCalls(
      [checkCall(tools, { name, arguments: input }, settings)],
      settings,
    )) {
      if (error) fail(error);
      else answer(text, EXIT.ok);
    }
  } catch {
    failUnexplained();
  }
}
