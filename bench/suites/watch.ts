import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { TSPC } from "../harness/commands.js";
import { atMost, count, duration, percent } from "../harness/figures.js";
import type { Engine, Project } from "../harness/projects.js";
import { median } from "../harness/rounds.js";
import type { Suite, Target } from "../harness/suite.js";
import { generateTools } from "../model/tools.js";
import { TOOLSIG } from "../sources/toolsig.js";

const READY = "Watching for file changes";
const OUTPUT = "dist/shelve.js";
/** Time for a watcher to finish its last round of work, as it would while someone types. */
const PAUSE_MS = 700;
const PATIENCE_MS = 120_000;

const SHELVE = `import { tool } from "toolsig";
import type { Shelf } from "./shelf.js";
/** Put a book away. */
export const shelve = tool((shelf: Shelf) => shelf);
`;
const shelfType = (edit: number): Record<string, string> => ({
  "src/shelf.ts": `export type Shelf = "top" | "edit-${edit}";\n`,
});

/** Loads every tool through Vite's development server, then keeps asking for one module, as a page would. */
const VITE_SERVER = `import { mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import toolsig from "toolsig/vite";
import { createServer } from "vite";
const server = await createServer({ plugins: [toolsig()], server: { middlewareMode: true, ws: false } });
await server.ssrLoadModule("/src/index.ts");
mkdirSync("dist");
for (let last; ; await sleep(2)) {
  const { code } = await server.environments.ssr.transformRequest("/src/shelve.ts");
  if (code !== last) writeFileSync("${OUTPUT}", code);
  if (!last) console.log("${READY}");
  last = code;
}`;

async function timeEdits(project: Project, args: string[], edits: number): Promise<{ cold: number; edit: number }> {
  const child = spawn(process.execPath, args, { cwd: project.root, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  let printed = "";
  child.stdout.on("data", (chunk) => {
    printed += chunk;
  });
  async function timeUntil(isDone: () => boolean): Promise<number> {
    const start = performance.now();
    for (; !isDone(); await sleep(2)) {
      if (child.exitCode !== null || performance.now() - start > PATIENCE_MS) {
        throw new Error(`node ${args.join(" ")} did not write the new schema:\n${printed}`);
      }
    }
    return performance.now() - start;
  }
  const shows = (edit: number): boolean =>
    existsSync(project.path(OUTPUT)) && project.read(OUTPUT).includes(`edit-${edit}`);
  try {
    const cold = await timeUntil(() => printed.includes(READY) && shows(0));
    const samples: number[] = [];
    for (let edit = 1; edit <= edits; edit++) {
      await sleep(PAUSE_MS);
      project.write(shelfType(edit));
      samples.push(await timeUntil(() => shows(edit)));
    }
    return { cold, edit: median(samples) };
  } finally {
    child.kill();
    await exited;
  }
}

export const watch: Suite = async ({ builder, quick, log }) => {
  const tools = generateTools(quick ? 200 : 1000);
  const watchers: [string, Engine, string[]][] = [
    ["`tspc --watch`", "classic", [TSPC, "--watch"]],
    ["`toolsig build --watch`", "native", [builder.sandbox.command, "build", "--watch"]],
    ["Vite's server, native engine", "native", ["serve.js"]],
    ["Vite's server, classic engine", "classic", ["serve.js"]],
  ];
  const rows: string[][] = [];
  const targets: Target[] = [];
  for (const [label, engine, args] of watchers) {
    log(label);
    const project = builder.sources(TOOLSIG, tools, engine);
    project.write({ "src/shelve.ts": SHELVE, "serve.js": VITE_SERVER, ...shelfType(0) });
    const { cold, edit } = await timeEdits(project, args, quick ? 2 : 5);
    rows.push([label, duration(cold), duration(edit), percent(edit / cold)]);
    targets.push(
      atMost(`Edit to refreshed schema, as a share of the first build: ${label}`, edit / cold, 0.1, percent),
    );
  }
  return {
    title: `Watching ${count(tools.length)} tools`,
    method:
      "The time from saving a type, which one tool imports from another file, until that tool's new schema has been " +
      "written. It includes the watcher's own wait for more changes, which is 250 ms in TypeScript 6.",
    tables: [[["Watcher", "First build", "After an edit", "Share"], ...rows]],
    targets,
  };
};
