import { openSync } from "node:fs";
import { createInterface } from "node:readline";
import { ReadStream } from "node:tty";
import type { PendingCall } from "../../runtime/call/types.js";
import { visible, warn } from "./output.js";

/** Asks for one line. Gives `undefined` at the end of input. */
export function ask(question: string, input: NodeJS.ReadableStream = process.stdin): Promise<string | undefined> {
  const lines = createInterface({ input, output: process.stderr });
  return new Promise((resolve) => {
    lines.once("close", () => resolve(undefined));
    lines.once("SIGINT", () => {
      lines.close();
      process.kill(process.pid, "SIGINT");
    });
    lines.question(question, (answer) => {
      resolve(answer);
      lines.close();
    });
  });
}

/** Standard input may be a pipe while a person is still at the keyboard. */
function openKeyboard(): ReadStream | undefined {
  try {
    return process.stderr.isTTY
      ? new ReadStream(openSync(process.platform === "win32" ? "\\\\.\\CONIN$" : "/dev/tty", "r+"))
      : undefined;
  } catch {
    return undefined;
  }
}

/** Shows a call and asks whether to run it. With no terminal the answer is no. */
export async function confirmCall({ name, arguments: args }: PendingCall): Promise<boolean> {
  const keyboard = openKeyboard();
  if (!keyboard) {
    warn(`${name} needs approval, and there is no terminal to ask at. --yes approves every call.`);
    return false;
  }
  const answer = await ask(`Run ${visible(`${name} ${JSON.stringify(args)}`)}? [y/N] `, keyboard);
  keyboard.destroy();
  return /^y(es)?$/i.test(answer?.trim() ?? "");
}
