import { duration } from "../harness/figures.js";
import { hostTimes } from "../harness/host-runs.js";
import type { Engine } from "../harness/projects.js";
import { interleave } from "../harness/rounds.js";
import type { Bench, Suite } from "../harness/suite.js";
import { HOSTS, type Host, VITE } from "../hosts.js";
import { generateTools } from "../model/tools.js";
import { type Source, TOOLS_PER_FILE } from "../sources/source.js";
import { TOOLSIG } from "../sources/toolsig.js";
import { TYPIA } from "../sources/typia.js";

type Times = Partial<Record<"typia" | "typiaPlain", number>> & Record<Engine | "plain" | "cached", number>;

async function measure({ builder, quick }: Bench, host: Host): Promise<Times> {
  const times = (source: Source, engine: Engine, plugin?: string): ReturnType<typeof hostTimes> =>
    hostTimes(builder.sources(source, generateTools(TOOLS_PER_FILE), engine), host, plugin);
  const native = times(TOOLSIG, "native", host.plugin);
  await native.cold();
  return interleave<string>(quick ? 1 : 3, {
    plain: times(TOOLSIG, "native").cold,
    native: native.cold,
    classic: times(TOOLSIG, "classic", host.plugin).cold,
    cached: native.cached,
    ...(host === VITE && {
      typia: times(TYPIA, "classic", "@typia/unplugin/vite").cold,
      typiaPlain: times(TYPIA, "classic").cold,
    }),
  }) as Promise<Times>;
}

const added = (ms: number | undefined): string => (ms === undefined ? "" : `${ms < 0 ? "" : "+"}${duration(ms)}`);

export const hosts: Suite = async (bench) => {
  const rows: string[][] = [];
  for (const host of HOSTS) {
    bench.log(host.label);
    const { plain, native, classic, cached, typia, typiaPlain = 0 } = await measure(bench, host);
    const theirs = typia && typia - typiaPlain;
    rows.push([host.label, duration(plain), ...[native - plain, classic - plain, cached - plain, theirs].map(added)]);
  }
  return {
    title: "Bundlers and test runners",
    method:
      `One whole build or run of a file of ${TOOLS_PER_FILE} tools, and the time that toolsig's plugin adds to it, with no ` +
      "cache unless the column says so. Without a plugin, Node uses tsx, and hosts that cannot strip types use esbuild. " +
      "typia's time is over its own source without its plugin.",
    tables: [[["Host", "No plugin", "TypeScript 7", "TypeScript 6", "Cached", "typia"], ...rows]],
  };
};
