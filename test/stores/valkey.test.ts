// `paged` in two processes that share a real Valkey, through Keyv. TOOLSIG_VALKEY names the server's program.
import { type ChildProcess, fork, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../hosts/servers/start.js";
import { handleIn, issues, log, readWhole } from "../paged/pages.js";
import { createConsumer } from "../support/consumer.js";

const PACKAGES = ["keyv", "@keyv/redis", "@keyv/valkey"];
const project = createConsumer(Object.fromEntries(PACKAGES.map((name) => [name, `test/stores/node_modules/${name}`])));
project.write({ "worker.mjs": readFileSync(new URL("worker.mjs", import.meta.url), "utf8") });
afterAll(() => project.remove());

async function stop(child: ChildProcess) {
  if (child.kill()) await once(child, "exit");
}

async function startValkey() {
  const port = await freePort();
  const flags = ["--bind", "127.0.0.1", "--port", `${port}`, "--save", "", "--dir", project.root];
  const server = spawn(process.env.TOOLSIG_VALKEY ?? "valkey-server", flags);
  await once(server, "spawn");
  onTestFinished(() => stop(server));
  let output = "";
  server.stdout.on("data", (chunk) => (output += chunk));
  await vi.waitFor(() => expect(output).toContain("Ready to accept connections"), 30_000);
  return { server, url: `redis://127.0.0.1:${port}` };
}

function startWorker(options: object) {
  const child = fork(project.path("worker.mjs"), [JSON.stringify(options)], { execArgv: [] });
  onTestFinished(() => stop(child));
  async function answer(name: string, args: object, user = "ann") {
    child.send({ name, args, user });
    return (await once(child, "message"))[0];
  }
  return {
    child,
    answer,
    call: async (...args: Parameters<typeof answer>): Promise<string> => (await answer(...args)).content,
  };
}

describe.for(["KeyvValkey", "KeyvRedis"])("%s", (adapter) => {
  test("one process reads back what another stored, once that has ended, and only for the same owner", async () => {
    const { url } = await startValkey();
    const [first, second] = [startWorker({ adapter, url }), startWorker({ adapter, url })];
    // Keyv writes bytes as text that starts with ":base64:".
    const values = [{ items: issues(2000), notes: log(2000) }, `:base64:東京 😀\0\r\n${log(2000)}`];
    const previews: string[] = [];
    for (const value of values) previews.push(await first.call("echo", { value }));
    await stop(first.child);
    for (const [index, value] of values.entries()) {
      const handle = handleIn(previews[index]);
      expect(await readWhole((args) => second.call("read_result", { handle, ...args }))).toEqual(value);
      expect(await second.call("read_result", { handle }, "bob")).toMatch(/^Error: That result has expired/);
      expect(await second.call("echo", { value }, "bob")).toBe(previews[index]);
    }
  });

  test("a result expires by the store's ttl", async () => {
    const { url } = await startValkey();
    const [first, second] = [startWorker({ adapter, url, ttl: 3000 }), startWorker({ adapter, url })];
    await second.call("echo", { value: "ready" });
    const handle = handleIn(await first.call("echo", { value: log(2000) }));
    expect(await second.call("read_result", { handle })).toContain("request 0");
    const expired = "Error: That result has expired. The tool that gave it is safe to call again.";
    await expect.poll(() => second.call("read_result", { handle }), { timeout: 30_000, interval: 500 }).toBe(expired);
  });

  test("when the server has gone, a call still gets its preview, and onError is told", async () => {
    const { server, url } = await startValkey();
    const worker = startWorker({ adapter, url });
    expect(await worker.call("echo", { value: log(2000) })).toContain("read_result");
    await stop(server);
    expect(await worker.answer("echo", { value: log(3000) })).toEqual({
      content: expect.stringMatching(/^\[Preview.* The rest could not be stored\.\]\nrequest 0/),
      errors: [expect.stringContaining("store")],
    });
  });
});
