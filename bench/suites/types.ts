import { buildTime } from "../harness/builds.js";
import { NATIVE_TSC, TSC } from "../harness/commands.js";
import { count, duration, fasterBy } from "../harness/figures.js";
import { tsconfig } from "../harness/projects.js";
import { interleave, mapValues } from "../harness/rounds.js";
import type { Suite, Target } from "../harness/suite.js";
import { generateTools } from "../model/tools.js";
import { AGENT_SOURCES, agentModule } from "../sources/agent.js";

const COMPILERS = { "TypeScript 6": TSC, "TypeScript 7": NATIVE_TSC };

export const types: Suite = async ({ builder, quick, log }) => {
  // Only a tool with one object parameter has a typed input, as every zod tool does.
  const tools = generateTools(quick ? 200 : 1000).map((tool) => ({ ...tool, style: "object" as const }));
  const projects = mapValues(AGENT_SOURCES, (source) => {
    const project = builder.sources(source, tools);
    project.write({ "tsconfig.json": tsconfig(undefined, ["node"]), "src/agent.ts": agentModule(tools) });
    return project;
  });
  const size = `${count(tools.length)} tools`;
  const rows: string[][] = [];
  const targets: Target[] = [];
  for (const [label, compiler] of Object.entries(COMPILERS)) {
    log(label);
    const checks = mapValues(projects, (project) => buildTime(project, [compiler, "--noEmit"]));
    const { toolsig, zod } = await interleave(1, checks);
    rows.push([label, duration(toolsig), duration(zod)]);
    targets.push(fasterBy(`Type checking ${size} on ${label}, against zod`, toolsig, zod, 2));
  }
  return {
    title: `Type checking ${size}`,
    method:
      "One `tsc --noEmit` on tools that are typed all the way through the AI SDK: `generateText` with `activeTools`, its " +
      "`toolResults`, and a message's parts through `InferUITools`. Both projects refuse the same wrong name and input.",
    tables: [[["Compiler", "`toolset({ … })` and `toAiSdk`", "AI SDK with zod"], ...rows]],
    targets,
  };
};
