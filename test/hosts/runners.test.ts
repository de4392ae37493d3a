import { existsSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { documented, extending } from "../builds/support/documented.js";
import { COMPILER_OPTIONS } from "../builds/support/fixture.js";
import { CLASSIC, describeHosts, type Host, NATIVE } from "../builds/support/host-checks.js";
import { runAll } from "../builds/support/processes.js";
import { createConsumer } from "../support/consumer.js";
import { installed, NODE_MODULES, program } from "./installed.js";

const jest = (name: string, packages: Host["packages"], config?: string): Host => ({
  name,
  packages,
  files: {
    ...extending(
      "jest.config.js",
      String.raw`moduleNameMapper: { "^(\\..*)\\.js$": "$1" }, cacheDirectory: "node_modules/.cache/jest"`,
      config,
    ),
    "package.json": {},
    "tsconfig.json": {
      compilerOptions: { ...COMPILER_OPTIONS, rootDir: ".", isolatedModules: true },
      include: ["src"],
    },
    "mocked.ts": "export const answer = () => 1;",
    "report.test.ts": `import { answer } from "./mocked.js";
      import { report } from "./src/report.js";
      jest.mock("./mocked.js", () => ({ answer: () => 2 }));
      test("report", () => {
        expect(answer()).toBe(2);
        process.stdout.write(report() + "\\n");
      });`,
  },
  commands: [[program("jest"), "--no-watchman"]],
});

const wrapping = (transformer: string, options = {}): string =>
  documented('transformer: "ts-jest"').replace("ts-jest", transformer).replace("{}", JSON.stringify(options));

const BABEL_PRESETS = [["@babel/preset-env", { targets: { node: "current" } }], "@babel/preset-typescript"];

const BUN_SET_UP = { "bunfig.toml": documented("# bunfig.toml"), "preload.js": documented("// preload.js") };
/** The older releases are built for one platform, so elsewhere npm leaves them out. */
const BUNS = [
  ["the newest Bun", program("bun")],
  ...["1.2", "1.3"]
    .map((version) => [version, `${NODE_MODULES}/bun${version}/bin/bun`])
    .filter(([, path]) => existsSync(path)),
];

describeHosts([
  {
    ...jest("Jest", { ...NATIVE, ...installed("babel-jest") }),
    watch: { command: [program("jest"), "--no-watchman", "--watchAll"], reportFrom: "output" },
  },
  jest("Jest with ts-jest", installed("ts-jest", "typescript"), wrapping("ts-jest")),
  jest("Jest with @swc/jest", { ...NATIVE, ...installed("@swc/jest") }, wrapping("@swc/jest")),
  jest(
    "Jest with babel-jest",
    { ...NATIVE, ...installed("babel-jest", "@babel/preset-env", "@babel/preset-typescript") },
    wrapping("babel-jest", { presets: BABEL_PRESETS }),
  ),
  ...BUNS.map(
    ([version, bun]): Host => ({
      name: `bun run, on ${version}`,
      packages: CLASSIC,
      files: BUN_SET_UP,
      commands: [[bun, "--no-install", "src/main.ts"]],
    }),
  ),
]);

test.each(BUNS)("bun test, on %s, compiles tools behind an alias and leaves CommonJS alone", (_, bun) => {
  const project = createConsumer(CLASSIC);
  onTestFinished(project.remove);
  project.write({
    ...BUN_SET_UP,
    "tsconfig.json": { compilerOptions: { module: "preserve", types: [], paths: { "@/*": ["./src/*"] } } },
    "src/old.js": "module.exports = () => 1;",
    "src/(shop)/add.ts": 'import { tool } from "toolsig";\nexport const add = tool((a: number) => <number>a);',
    "add.test.ts": `import { expect, test } from "bun:test";
      import { add } from "@/(shop)/add";
      import old from "./src/old.js";
      test("runs", () => expect([add.schema.name, old()]).toEqual(["add", 1]));`,
  });
  expect(runAll(project.root, [[bun, "test"]])).toEqual({ status: 0, output: expect.stringContaining("1 pass") });
});

test.each([
  ["native", NATIVE],
  ["classic", CLASSIC],
])("Jest hoists mocks, spies on exports and maps coverage to the source, on the %s engine", (_, typescript) => {
  const project = createConsumer({ ...typescript, ...installed("babel-jest") });
  onTestFinished(project.remove);
  project.write({
    "package.json": { jest: { transform: { "\\.ts$": "toolsig/jest" }, cacheDirectory: "node_modules/.cache/jest" } },
    "mocked.ts": "export const answer = () => 1;",
    "sign.ts": `interface Unused {
  a: 1;
}
export function sign(n: number): Unused | number {
  if (n > 0) return 1;
  return -1;
}`,
    "sign.test.ts": `import { answer } from "./mocked";
      import * as signs from "./sign";
      jest.mock("./mocked", () => ({ answer: () => 2 }));
      test("sign", () => {
        expect([answer(), signs.sign(5)]).toEqual([2, 1]);
        jest.spyOn(signs, "sign").mockReturnValue(7);
        expect(signs.sign(5)).toBe(7);
      });`,
  });
  const { status, output } = project.node([program("jest"), "--no-watchman", "--coverage", "--no-color"]);
  expect(status, output).toBe(0);
  expect(output).toMatch(/ sign\.ts .*\| 6\s*$/m);
});
