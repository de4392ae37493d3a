import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { stripVTControlCharacters } from "node:util";

/** A program and its arguments. `node` means the Node that runs the tests. */
export type Command = string[];

export interface Running {
  output(): string;
  stop(): Promise<void>;
}

const inherited = Object.entries(process.env).filter(([name]) => !/^(VITEST|NODE_ENV$|TEST$|CI$)/.test(name));
const ENVIRONMENT = {
  ...Object.fromEntries(inherited),
  NO_COLOR: "1",
  DO_NOT_TRACK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  DENO_NO_UPDATE_CHECK: "1",
};

const executable = (program = "node"): string => (program === "node" ? process.execPath : program);

/** Runs commands in turn, as far as the first that fails. */
export function runAll(cwd: string, commands: Command[], env = {}): { status: number | null; output: string } {
  let output = "";
  for (const [program, ...args] of commands) {
    const result = spawnSync(executable(program), args, { cwd, env: { ...ENVIRONMENT, ...env }, timeout: 240_000 });
    if (result.error) throw result.error;
    output += stripVTControlCharacters(`${result.stdout}${result.stderr}`);
    if (result.status !== 0) return { status: result.status, output };
  }
  return { status: 0, output };
}

/** Starts a command in a process group of its own, so that stopping it stops its workers too. */
export function start(cwd: string, [program, ...args]: Command, env = {}): Running {
  const child = spawn(executable(program), args, { cwd, env: { ...ENVIRONMENT, ...env }, detached: true });
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  }
  return {
    output: () => stripVTControlCharacters(output),
    async stop() {
      if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
      await exited;
    },
  };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A module for `--require`, under which TypeScript 7 cannot be started. */
export const NO_SPAWN = 'require("node:child_process").spawn = () => { throw new Error("a compiler was started") };';
