import { CONTESTANTS, type Contestant } from "../contestants.js";
import { buildTime, checkBuilt } from "../harness/builds.js";
import { NATIVE_TSC, TSPC } from "../harness/commands.js";
import { NO_PLUGIN } from "../harness/compiled.js";
import { atMost, count, duration, fasterBy, times } from "../harness/figures.js";
import type { Engine } from "../harness/projects.js";
import { interleave } from "../harness/rounds.js";
import type { Suite } from "../harness/suite.js";
import { generateTools } from "../model/tools.js";

const { toolsig, typia, aiSdk } = CONTESTANTS;

export const build: Suite = async (bench) => {
  const { builder, quick } = bench;
  const tools = generateTools(quick ? 200 : 1000);
  function working(contestant: Contestant, engine: Engine, ...args: string[]): () => Promise<number> {
    const project = builder.sources(contestant.source, tools, engine);
    return buildTime(project, args, { verify: () => checkBuilt(bench, project, contestant, tools) });
  }
  const plain = ({ source }: Contestant, compiler: string): (() => Promise<number>) =>
    buildTime(builder.sources(source, tools), [compiler, "-p", NO_PLUGIN]);

  const ms = await interleave(quick ? 1 : 3, {
    ours: working(toolsig, "classic", TSPC),
    oursPlain: plain(toolsig, TSPC),
    typia: working(typia, "classic", TSPC),
    typiaPlain: plain(typia, TSPC),
    native: working(toolsig, "native", builder.sandbox.command, "build"),
    nativePlain: plain(toolsig, NATIVE_TSC),
    zod: working(aiSdk, "native", NATIVE_TSC),
  });
  const row = (label: string, time: number, without: number): string[] => [
    label,
    duration(time),
    duration(without),
    times(time / without),
  ];
  const size = `${count(tools.length)} tools`;
  return {
    title: `Building ${size}`,
    method:
      "The whole command, from no output, with type checking and `skipLibCheck`. There are 20 tools to a file. The " +
      "plain build is the same compiler on the same source, with no transformer. `tspc` runs TypeScript 6.",
    tables: [
      [
        ["Build", "Time", "Plain build", "Ratio"],
        row("`tspc` with toolsig", ms.ours, ms.oursPlain),
        row("`tspc` with typia", ms.typia, ms.typiaPlain),
        row("`toolsig build` on TypeScript 7", ms.native, ms.nativePlain),
        ["TypeScript 7's `tsc` on AI SDK with zod", duration(ms.zod), "", ""],
      ],
    ],
    targets: [
      atMost(`\`tspc\` on ${size}, against no plugin`, ms.ours / ms.oursPlain, 1.3),
      fasterBy(`\`toolsig build\` on ${size}, against native \`tsc\` on AI SDK with zod`, ms.native, ms.zod, 2),
    ],
  };
};
