import { buildTime } from "../harness/builds.js";
import { NATIVE_TSC, TSPC } from "../harness/commands.js";
import { NO_PLUGIN } from "../harness/compiled.js";
import { atMost, duration, times } from "../harness/figures.js";
import { hostTimes } from "../harness/host-runs.js";
import type { Engine, Project } from "../harness/projects.js";
import { interleave } from "../harness/rounds.js";
import type { Suite, Target } from "../harness/suite.js";
import { ENTRY, VITE } from "../hosts.js";
import { generateTools } from "../model/tools.js";
import { LITERALS } from "../sources/literals.js";
import { TOOLSIG } from "../sources/toolsig.js";

const NEXT_TO_NOTHING = 1.1;

export const noTools: Suite = async ({ builder, quick, log }) => {
  const source = { ...LITERALS, plugin: TOOLSIG.plugin };
  const project = (engine: Engine): Project => builder.sources(source, generateTools(500), engine);
  function wholeBundle(plugin?: string): () => Promise<number> {
    const bundled = project("native");
    const moved = { "src/first.ts": bundled.read(ENTRY), [ENTRY]: 'export { tools } from "./index.js";\n' };
    bundled.write({ ...moved, "src/index.ts": bundled.read("src/index.ts").replace("./part0.js", "./first.js") });
    return hostTimes(bundled, VITE, plugin).cold;
  }
  const builds = {
    "`tspc`": {
      with: buildTime(project("classic"), [TSPC]),
      without: buildTime(project("classic"), [TSPC, "-p", NO_PLUGIN]),
    },
    "`toolsig build`, against TypeScript 7's `tsc`": {
      with: buildTime(project("native"), [builder.sandbox.command, "build"]),
      without: buildTime(project("native"), [NATIVE_TSC]),
    },
    Vite: { with: wholeBundle(VITE.plugin), without: wholeBundle() },
  };
  const rows: string[][] = [];
  const targets: Target[] = [];
  for (const [label, measures] of Object.entries(builds)) {
    log(label);
    const ms = await interleave(quick ? 1 : 11, measures);
    rows.push([label, duration(ms.without), duration(ms.with), times(ms.with / ms.without)]);
    targets.push(atMost(`A project with no tools: ${label}`, ms.with / ms.without, NEXT_TO_NOTHING));
  }
  return {
    title: "A project with no tools",
    method: "The whole build of 500 plain functions in 25 files, none of which imports toolsig.",
    tables: [[["Build", "Without toolsig", "With it", "Ratio"], ...rows]],
    targets,
  };
};
