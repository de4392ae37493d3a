import { readdirSync } from "node:fs";
import { buildTime } from "../harness/builds.js";
import { NATIVE_TSC, runNode, TSPC } from "../harness/commands.js";
import { NO_PLUGIN } from "../harness/compiled.js";
import { atMost, bytes, count, duration, times } from "../harness/figures.js";
import { type Engine, type Project, tsconfig } from "../harness/projects.js";
import { interleave } from "../harness/rounds.js";
import type { Suite, Target } from "../harness/suite.js";
import { linkedFiles } from "../sources/linked.js";
import { TOOLS_PER_FILE } from "../sources/source.js";
import { TOOLSIG } from "../sources/toolsig.js";

const [FEW, MANY] = [20, 200];

const outputSizeOf = (project: Project): number =>
  readdirSync(project.path("dist")).reduce((sum, name) => sum + project.read(`dist/${name}`).length, 0);

export const linked: Suite = async ({ builder: { sandbox }, quick, log }) => {
  const builds: [label: string, engine: Engine, own: string[], plain: string[]][] = [
    ["`tspc`", "classic", [TSPC], [TSPC, "-p", NO_PLUGIN]],
    ["`toolsig build`", "native", [sandbox.command, "build"], [NATIVE_TSC]],
  ];
  const rows: string[][] = [];
  const targets: Target[] = [];
  for (const [label, engine, own, plain] of builds) {
    const addedTimes: number[] = [];
    for (const tables of [FEW, MANY]) {
      log(`${label}, ${tables} tools`);
      const files = { ...linkedFiles(tables), "tsconfig.json": tsconfig(TOOLSIG.plugin), [NO_PLUGIN]: tsconfig() };
      const create = (): Project => sandbox.createProject("linked", engine, files);
      const project = create();
      const ms = await interleave(quick ? 1 : 3, {
        // A tool that was not transformed throws as it loads.
        with: buildTime(project, own, { verify: () => runNode(project, ["dist/index.js"]) }),
        without: buildTime(create(), plain),
      });
      addedTimes.push(ms.with - ms.without);
      const figures = [duration(ms.with), duration(ms.without), times(ms.with / ms.without)];
      rows.push([label, count(tables), ...figures, bytes(outputSizeOf(project))]);
    }
    const [few = 0, many = 0] = addedTimes;
    targets.push(
      atMost(`The time that ${label} adds for ${MANY} linked types, against ${FEW}`, many / few, MANY / FEW),
    );
  }
  return {
    title: "Building tools over linked types",
    method:
      "Each tool returns the rows of one table, and each row links to three other tables, so every result's type " +
      `reaches them all. There are ${TOOLS_PER_FILE} tools to a file. The plain build is the same compiler with no transformer.`,
    tables: [[["Build", "Tools and types", "Time", "Plain build", "Ratio", "Output"], ...rows]],
    targets,
  };
};
