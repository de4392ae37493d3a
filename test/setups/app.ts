// An app in a real framework, set up by `toolsig init` and then run only through its own scripts.
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { freePort, runAll, start } from "../builds/support/processes.js";
import { createConsumer } from "../support/consumer.js";

const NODE_MODULES = fileURLToPath(new URL("node_modules", import.meta.url));
/** Most of these frameworks need a newer Node than toolsig does. */
const NODE = process.env.TOOLSIG_NODE_24 ?? process.execPath;

const OFFLINE = {
  npm_config_offline: "true",
  npm_config_update_notifier: "false",
  NO_UPDATE_NOTIFIER: "1",
  NUXT_TELEMETRY_DISABLED: "1",
  NUXT_IGNORE_UPDATE_CHECK: "1",
  MASTRA_TELEMETRY_DISABLED: "1",
  MASTRA_BUILD_SKIP_INSTALL: "1",
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  // Wrangler looks for updates as it prints its banner.
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
};

const order = (comment: string) => `export interface Order {\n  /** ${comment} */\n  count: number;\n}\n`;

/** A tool whose type is in a file that never runs. `report()` calls it well and badly, and shows its schema. */
export const toolsIn = (folder: string) => ({
  [`${folder}/order.ts`]: order("How many"),
  [`${folder}/shop.ts`]: `import { tool, toolset } from "toolsig";
import type { Order } from "./order.js";

/** Prices an order */
const price = tool((order: Order, each = 7) => order.count * each);
export const tools = toolset(price);

export const report = async () => ({
  total: await tools.invoke("price", { order: { count: 6 } }),
  refusal: await tools.invoke("price", { order: {} }).catch((error) => error.code),
  schema: JSON.stringify(price.schema),
});
`,
});

export interface App {
  name: string;
  files: Record<string, string | object>;
  /** `dev` and `start` serve `report()` at /api/report, on the port in PORT. `start` serves what `build` wrote. */
  scripts: { dev: string; build: string; start: string } & Record<string, string>;
  dependencies: string[];
  /** Packages that are written to, and so cannot be links. */
  copied?: string[];
  /** More paths that must show the tool's result. */
  pages?: string[];
}

function createApp({ files, scripts, dependencies, copied = [] }: App) {
  const installed = readdirSync(NODE_MODULES).filter((name) => !name.startsWith(".") && !copied.includes(name));
  const project = createConsumer(
    Object.fromEntries(installed.map((name) => [name, `test/setups/node_modules/${name}`])),
  );
  onTestFinished(project.remove);
  for (const name of copied)
    cpSync(join(NODE_MODULES, name), project.path(`node_modules/${name}`), { recursive: true });
  mkdirSync(project.path("node_modules/.bin"));
  symlinkSync("../toolsig/dist/cjs/cli/bin.js", project.path("node_modules/.bin/toolsig"));
  const versions = Object.fromEntries(["toolsig", ...dependencies].map((name) => [name, "*"]));
  project.write({ "package.json": { name: "app", type: "module", scripts, dependencies: versions }, ...files });
  return project;
}

export function testApp(app: App): void {
  test(`${app.name}: after init, the production build and the dev server both run a tool`, async () => {
    const project = createApp(app);
    const PATH = [project.path("node_modules/.bin"), dirname(NODE), join(NODE_MODULES, ".bin"), process.env.PATH].join(
      delimiter,
    );
    const env = { ...OFFLINE, PATH, HOST: "127.0.0.1", XDG_CONFIG_HOME: project.path("node_modules/.config") };
    const run = (...command: string[]) => {
      const { status, output } = runAll(project.root, [command], env);
      expect(status, output).toBe(0);
      return output;
    };

    async function serving(
      script: string,
      use: (shows: (text: string, path?: string) => Promise<void>) => Promise<void>,
    ) {
      const port = await freePort();
      const server = start(project.root, ["npm", "run", script], { ...env, PORT: `${port}` });
      const read = (path: string) => fetch(`http://127.0.0.1:${port}${path}`).then((reply) => reply.text(), String);
      try {
        await use((text, path = "/api/report") =>
          expect.poll(() => read(path), { timeout: 90_000, interval: 250 }).toContain(text),
        );
      } catch (cause) {
        throw new Error(server.output(), { cause });
      } finally {
        await server.stop();
      }
    }

    run("toolsig", "init");
    expect(run("toolsig", "init")).toContain("No file needed a change");
    run("npm", "run", "build");
    for (const script of ["start", "dev"]) {
      await serving(script, async (shows) => {
        await shows('{"total":42,"refusal":"invalid_arguments"');
        await shows("How many");
        for (const page of app.pages ?? []) await shows("Total: 42", page);
        if (script !== "dev") return;
        const [typeFile = ""] = Object.keys(app.files).filter((file) => file.endsWith("/order.ts"));
        project.write({ [typeFile]: order("The number of items") });
        await shows("The number of items");
      });
    }
  });
}
