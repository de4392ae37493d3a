// Whatever way a function takes to `tool()`, the program fails to build or keeps its guards. The judge is the running
// program: the function records its calls. Set CHAINS for more programs, and SEED for others.
import { basename, join } from "node:path";
import fc from "fast-check";
import * as toolsig from "toolsig";
import { describe, expect, test } from "vitest";
import { isError } from "../../transformer/analysis.js";
import { memoise, once } from "../../transformer/memoise.js";
import { runCompiled } from "./compile.js";
import { analyseOnClassic, analyseOnNative } from "./engines.js";
import {
  bodyChains,
  type Chain,
  defaultedChains,
  filesOf,
  guardedChains,
  handlerChains,
  harmlessChains,
  narrowedChains,
  passingChains,
  SHARED,
} from "./generated-chains.js";

const count = Number(process.env.CHAINS ?? 40);
const seed = Number(process.env.SEED ?? 26);
const pathOf = (name: string) => join(import.meta.dirname, "chains", name);
const withFiles = (chains: Chain[], prefix: string) =>
  chains.map((chain, index) => ({ ...chain, files: filesOf(chain, `${prefix}${index}`) }));
const guarded = withFiles(
  [
    ...fc.sample(guardedChains, { seed, numRuns: count }),
    ...[narrowedChains, handlerChains, defaultedChains, passingChains].flatMap((chains) =>
      fc.sample(chains, { seed, numRuns: count / 4 }),
    ),
    ...bodyChains(["approval"]),
  ],
  "guarded",
);
const harmless = withFiles([...fc.sample(harmlessChains, { seed, numRuns: count / 2 }), ...bodyChains([])], "harmless");
const sources = Object.fromEntries([["shared.ts", SHARED], ...[...guarded, ...harmless].flatMap(({ files }) => files)]);

describe.for([
  { engine: "classic", run: analyseOnClassic },
  { engine: "native", run: analyseOnNative },
])("on the $engine engine", ({ run }) => {
  const analyses = once(() => {
    const all = run(Object.fromEntries(Object.entries(sources).map(([name, text]) => [pathOf(name), text])), {
      module: "preserve",
    });
    return new Map(all.map((analysis) => [basename(analysis.fileName), analysis]));
  });
  const load = memoise((name: string) =>
    runCompiled(sources[name], analyses().get(name), undefined, (path) =>
      path === "toolsig" ? toolsig : load(basename(path).replace(".js", ".ts")),
    ),
  );
  const errorsOf = ({ files }) => files.flatMap(([name]) => analyses().get(name).diagnostics.filter(isError));

  /** Gives a function that calls the program's tool as a model would, and tells what the function was called with. */
  function start({ files }) {
    load(files.at(-1)[0]);
    const { made, calls } = load("shared.ts");
    const tools = toolsig.toolset(made.pop());
    const { properties } = tools.schemas[0].parameters;
    return async (cents: number | undefined, isApproved: boolean) => {
      const args = { id: "a", ...(cents && { cents }), ...(properties.user && { user: { id: "model" } }) };
      await tools.invoke("run", args, { approve: () => isApproved, context: { id: "real" } }).catch(() => {});
      return calls.pop();
    };
  }

  test("a guarded function keeps its guards, or the build fails", { timeout: 600_000 }, async () => {
    const built = guarded.filter((program) => errorsOf(program).length === 0);
    const losses = [];
    for (const program of built) {
      const call = start(program);
      const ran = await call(5, true);
      const kept = {
        approval: (await call(5, false)) === undefined,
        bound: (await call(9999, true)) === undefined,
        choice: (await call(6, true)) === undefined,
        default: (await call(undefined, false)) === undefined,
        context: ran?.[2].id === "real",
      };
      const lost = [...program.guards.filter((guard) => !kept[guard]), ...(ran ? [] : ["the call"])];
      if (lost.length > 0) losses.push(`${program.steps} ${program.ending}: ${lost}`);
    }
    expect(losses).toEqual([]);
    expect(built.length).toBeGreaterThan(count / 3);
  });

  test("a harmless one builds, and runs unasked", { timeout: 600_000 }, async () => {
    const failures = [];
    for (const program of harmless) {
      const [error] = errorsOf(program);
      const failure = error?.message ?? ((await start(program)(9999, false)) ? undefined : "did not run");
      if (failure) failures.push(`${program.steps} ${program.ending}: ${failure}`);
    }
    expect(failures).toEqual([]);
  });
});
