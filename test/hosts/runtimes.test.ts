// The built runtime, outside Node.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { NATIVE } from "../builds/support/host-checks.js";
import { type Command, runAll, start } from "../builds/support/processes.js";
import { type Consumer, createConsumer } from "../support/consumer.js";
import { program } from "./installed.js";

const EXPECTED = "RESULT 2027-01-03T00:00:00.000Z, invalid_arguments, timeout, 2027-01-02T00:00:00.000Z";

let project: Consumer;

beforeAll(() => {
  project = createConsumer({ ...NATIVE, esbuild: "node_modules/esbuild" });
  project.write({
    "check.ts": `import { forOpenAI, tool, toolset } from "toolsig";
      const later = tool((from: Date, days = 1) => new Date(+from + days * 86_400_000).toISOString());
      const stall = tool(() => new Promise<void>(() => {}), { timeoutMs: 1 });
      const tools = toolset(later, stall);
      export async function check() {
        const call = { id: "1", type: "function", function: { name: "later", arguments: '{"from":"2027-01-01T00:00:00Z"}' } };
        const reply = { choices: [{ finish_reason: "tool_calls", message: { role: "assistant", tool_calls: [call] } }] };
        const results = [
          await tools.invoke("later", "{from: '2027-01-01T00:00:00Z', days: '2'}"),
          await tools.invoke("later", { from: "soon" }).catch((error) => error.code),
          await tools.invoke("stall", "").catch((error) => error.code),
          (await forOpenAI(tools).run(reply))[0].content,
        ];
        return "RESULT " + results.join(", ");
      }`,
    // The runtime stays as it was published, in a file of its own.
    "runtime.js": project.read("node_modules/toolsig/dist/esm/runtime/index.js"),
    "build.js": `import { build } from "esbuild";
      import toolsig from "toolsig/esbuild";
      await build({ entryPoints: ["check.ts"], outfile: "check.js", plugins: [toolsig()] });`,
    "main.js": 'import { check } from "./check.js";\nconsole.log(await check());',
    "worker.js":
      'import { check } from "./check.js";\nexport default { test: async () => console.log(await check()) };',
    "workerd.capnp": `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (services = [(name = "main", worker = (
        compatibilityDate = "2025-01-01",
        modules = [
          (name = "worker.js", esModule = embed "worker.js"),
          (name = "check.js", esModule = embed "check.js"),
          (name = "toolsig", esModule = embed "runtime.js"),
        ],
      ))]);`,
    "index.html": `<script type="importmap">{ "imports": { "toolsig": "./runtime.js" } }</script>
      <script type="module" src="main.js"></script>`,
  });
  expect(runAll(project.root, [["node", "build.js"]])).toEqual({ status: 0, output: "" });
});
afterAll(() => project.remove());

test.each<[string, Command]>([
  ["Bun", [program("bun"), "--no-install", "main.js"]],
  ["Deno, with no permissions", [program("deno"), "run", "--no-lock", "--cached-only", "main.js"]],
  ["workerd", [program("workerd"), "test", "workerd.capnp"]],
])("runs in %s", (_name, command) => {
  expect(runAll(project.root, [command])).toEqual({ status: 0, output: expect.stringContaining(EXPECTED) });
});

test("runs in Chromium, on a page that forbids eval", async () => {
  const server = createServer(({ url = "" }, response) => {
    const isScript = ["/main.js", "/check.js", "/runtime.js"].includes(url);
    response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
    response.setHeader("content-security-policy", "script-src 'self' 'unsafe-inline'");
    response.end(project.read(isScript ? url : "index.html"));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = start(project.root, [
    process.env.TOOLSIG_CHROMIUM ?? "chromium",
    ...["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--enable-logging=stderr"],
    ...["--disable-background-networking", "--disable-component-update", "--disable-sync"],
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    `--user-data-dir=${project.path("profile")}`,
    // Chromium will not start as root with its sandbox on.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
  ]);
  onTestFinished(async () => {
    await browser.stop();
    server.close();
  });
  await expect.poll(browser.output, { timeout: 60_000 }).toContain(EXPECTED);
});
