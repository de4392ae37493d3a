import { cpSync } from "node:fs";
import { expect } from "vitest";
import { documented } from "../builds/support/documented.js";
import { COMPILER_OPTIONS } from "../builds/support/fixture.js";
import { describeHosts, type Host, NATIVE, RUN_OUTPUT } from "../builds/support/host-checks.js";
import { runAll } from "../builds/support/processes.js";
import { NODE_MODULES } from "./installed.js";

const TOOLSIG = "node_modules/toolsig/dist/cjs/cli/bin.js";

function tsPatch(name: string, folders: { typescript: string; "ts-patch": string }, isPersistent: boolean): Host {
  const compiler = isPersistent ? "node_modules/typescript/bin/tsc" : "node_modules/ts-patch/bin/tspc.js";
  const { plugins } = JSON.parse(documented("toolsig/transformer")).compilerOptions;
  const compilerOptions = { ...COMPILER_OPTIONS, incremental: true, isolatedModules: true, plugins };
  // ts-patch changes the TypeScript beside it, so both are copied; what they depend on is found where it is.
  const env = { NODE_PATH: NODE_MODULES };
  return {
    name: `${name}, ${isPersistent ? "persistent" : "live"}`,
    packages: {},
    files: { "tsconfig.json": { compilerOptions, include: ["src"] } },
    env,
    prepare(project) {
      for (const [target, folder] of Object.entries(folders)) {
        cpSync(`${NODE_MODULES}/${folder}`, project.path(`node_modules/${target}`), { recursive: true });
      }
      if (!isPersistent) return;
      const { status, output } = runAll(
        project.root,
        [["node", "node_modules/ts-patch/bin/ts-patch.js", "install"]],
        env,
      );
      expect(status, output).toBe(0);
    },
    commands: [["node", compiler], RUN_OUTPUT],
    watch: isPersistent ? undefined : { command: ["node", compiler, "--watch"], reportFrom: RUN_OUTPUT },
  };
}

describeHosts([
  ...[false, true].flatMap((isPersistent) => [
    tsPatch("ts-patch 3 with TypeScript 5", { typescript: "typescript5", "ts-patch": "ts-patch3" }, isPersistent),
    tsPatch("ts-patch 4 with TypeScript 6", { typescript: "typescript", "ts-patch": "ts-patch" }, isPersistent),
  ]),
  {
    name: "toolsig build",
    packages: NATIVE,
    commands: [["node", TOOLSIG, "build"], RUN_OUTPUT],
    watch: { command: ["node", TOOLSIG, "build", "--watch"], reportFrom: RUN_OUTPUT },
  },
]);
