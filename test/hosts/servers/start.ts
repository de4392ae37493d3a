import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { afterAll, vi } from "vitest";

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Runs a server until the test file ends, and waits until `health` answers. Gives a way to read what it has logged. */
export async function startServer(command: string[], health: string, env: object = {}): Promise<() => string> {
  const server = spawn(command[0], command.slice(1), { env: { ...process.env, ...env } });
  afterAll(() => void server.kill());
  let log = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (chunk) => (log += chunk));
  await once(server, "spawn");
  const isUp = () =>
    fetch(health).then(
      ({ ok }) => ok,
      () => false,
    );
  await vi.waitFor(
    async () => {
      if (!(await isUp())) throw new Error(`${command[0]} did not start:\n${log}`);
    },
    { timeout: 60_000, interval: 200 },
  );
  return () => log;
}
