import { buildTime } from "../harness/builds.js";
import { NATIVE_TSC, runNode, TSPC } from "../harness/commands.js";
import { NO_PLUGIN } from "../harness/compiled.js";
import { atMost, count, duration, times } from "../harness/figures.js";
import { hostTimes } from "../harness/host-runs.js";
import { type Engine, type Project, tsconfig } from "../harness/projects.js";
import { interleave } from "../harness/rounds.js";
import type { Suite, Target } from "../harness/suite.js";
import { BUNDLE, VITE } from "../hosts.js";
import { applicationFiles } from "../sources/application.js";
import { TOOLSIG } from "../sources/toolsig.js";

const SECOND_RUN = "Vite, from the cache";

export const application: Suite = async ({ builder: { sandbox }, quick, log }) => {
  const modules = quick ? 500 : 2000;
  const files = {
    ...applicationFiles(modules),
    "tsconfig.json": tsconfig(TOOLSIG.plugin, ["node"]),
    [NO_PLUGIN]: tsconfig(undefined, ["node"]),
  };
  const project = (engine: Engine): Project => sandbox.createProject("application", engine, files);
  const [classic, native] = [project("classic"), project("native")];
  // A tool that was not transformed throws as it loads.
  const working = (built: Project, args: string[]): (() => Promise<number>) =>
    buildTime(built, args, { verify: () => runNode(built, [BUNDLE]) });
  const bundling = (engine: Engine) => ({
    with: hostTimes(project(engine), VITE, VITE.plugin).cold,
    without: hostTimes(project(engine), VITE, undefined).cold,
  });
  const again = hostTimes(project("native"), VITE, VITE.plugin);
  await again.cold();
  const builds = {
    "`tspc`": { with: working(classic, [TSPC]), without: buildTime(classic, [TSPC, "-p", NO_PLUGIN]) },
    "`toolsig build`, against TypeScript 7's `tsc`": {
      with: working(native, [sandbox.command, "build"]),
      without: buildTime(native, [NATIVE_TSC]),
    },
    "Vite, with TypeScript 7": bundling("native"),
    "Vite, with TypeScript 6": bundling("classic"),
    [SECOND_RUN]: { ...bundling("native"), with: again.cached },
  };
  const rows: string[][] = [];
  const targets: Target[] = [];
  for (const [label, measures] of Object.entries(builds)) {
    log(label);
    const ms = await interleave(quick ? 1 : 2, measures);
    rows.push([label, duration(ms.with), duration(ms.without), times(ms.with / ms.without)]);
    if (label === SECOND_RUN)
      targets.push(atMost("The time added to Vite's second run", ms.with - ms.without, 200, duration));
  }
  return {
    title: "Building an application",
    method: `${count(modules)} modules that use the OpenAI SDK's types, and ten tools that import them all.`,
    tables: [[["Build", "Time", "Plain build", "Ratio"], ...rows]],
    targets,
  };
};
