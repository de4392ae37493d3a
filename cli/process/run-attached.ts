import { once } from "node:events";
import spawn from "cross-spawn";
import { EXIT } from "./errors.js";
import { warn } from "./output.js";

/** Runs a program on this process's streams, passes signals on to it, and gives its exit code. */
export async function runAttached([program = "", ...args]: string[]): Promise<number> {
  const child = spawn(program, args, { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  const [code] = await once(child, "exit").catch(({ message }: Error) => {
    warn(`cannot run ${program}: ${message}`);
    return [EXIT.usage];
  });
  return code ?? EXIT.failed;
}
