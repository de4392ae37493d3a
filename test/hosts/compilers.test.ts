import { cpSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { documented } from "../builds/support/documented.js";
import { COMPILER_OPTIONS } from "../builds/support/fixture.js";
import { describeHosts, type Host, NATIVE, RUN_OUTPUT } from "../builds/support/host-checks.js";
import { runAll } from "../builds/support/processes.js";
import { createConsumer } from "../support/consumer.js";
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

const register = (folder: string, type: string): Host => ({
  name: `register on ${folder}, in a ${type} package`,
  packages: { typescript: `test/hosts/node_modules/${folder}` },
  files: { "package.json": { type } },
  commands: [["node", "--import", "toolsig/register", "src/main.ts"]],
});

describeHosts([
  ...[false, true].flatMap((isPersistent) => [
    tsPatch("ts-patch 3 with TypeScript 5", { typescript: "typescript5", "ts-patch": "ts-patch3" }, isPersistent),
    tsPatch("ts-patch 4 with TypeScript 6", { typescript: "typescript", "ts-patch": "ts-patch" }, isPersistent),
  ]),
  ...["typescript5", "typescript50"].flatMap((folder) => ["module", "commonjs"].map((type) => register(folder, type))),
  {
    name: "toolsig build",
    packages: NATIVE,
    commands: [["node", TOOLSIG, "build"], RUN_OUTPUT],
    watch: { command: ["node", TOOLSIG, "build", "--watch"], reportFrom: RUN_OUTPUT },
  },
]);

test.each(["typescript5", "typescript50"])(
  "%s with no config sees @types, and keeps import() in CommonJS",
  (folder) => {
    const project = createConsumer({ typescript: `test/hosts/node_modules/${folder}` });
    onTestFinished(project.remove);
    project.write({
      "package.json": {},
      "node_modules/@types/shelf/index.d.ts": "type Shelf = 1;",
      "later.mjs": "export const later = await 2;",
      "main.ts": `import { tool } from "toolsig";
      const t = tool((a: Shelf, b: 0) => {});
      import("./later.mjs").then(({ later }) => console.log(t.schema.parameters.properties.a.enum, later));`,
    });
    expect(project.node(["--import", "toolsig/register", "main.ts"]).output).toBe("[ 1 ] 2\n");
  },
);
