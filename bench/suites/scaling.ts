import { CONTESTANTS } from "../contestants.js";
import { checkBuilt } from "../harness/builds.js";
import { TSPC } from "../harness/commands.js";
import { count } from "../harness/figures.js";
import { type Cost, costText, linearTargets } from "../harness/growth.js";
import { runWatchingMemory } from "../harness/memory.js";
import type { Engine } from "../harness/projects.js";
import type { Suite, Target } from "../harness/suite.js";
import { generateTools } from "../model/tools.js";

const { toolsig } = CONTESTANTS;
const LINEAR = 1.2;

export const scaling: Suite = async (bench) => {
  const sizes = bench.quick ? [200, 1000] : [1000, 3000, 10_000];
  const builds: [string, Engine, string[]][] = [
    ["`tspc`", "classic", [TSPC]],
    ["`toolsig build`", "native", [bench.builder.sandbox.command, "build"]],
  ];
  const span = `${count(Math.max(...sizes))} tools against fewer`;
  const rows: string[][] = [];
  const targets: Target[] = [];
  for (const [label, engine, args] of builds) {
    const costs: Cost[] = [];
    for (const tools of sizes.map(generateTools)) {
      bench.log(`${label}, ${count(tools.length)} tools`);
      const project = bench.builder.sources(toolsig.source, tools, engine);
      costs.push(await runWatchingMemory(project, args));
      await checkBuilt(bench, project, toolsig, tools);
    }
    rows.push([label, ...costs.map(costText)]);
    targets.push(...linearTargets(`per tool for ${label}, at ${span}`, sizes, costs, LINEAR));
  }
  return {
    title: "Larger projects",
    method:
      "The time and peak resident memory of one build, with the native compiler's process counted in. Memory is " +
      `sampled ten times a second. Growth counts as linear if the cost of a tool rises at most ${LINEAR} times.`,
    tables: [[["Build", ...sizes.map((size) => `${count(size)} tools`)], ...rows]],
    targets,
  };
};
