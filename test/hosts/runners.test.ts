import { expect, onTestFinished, test } from "vitest";
import { documented, extending } from "../builds/support/documented.js";
import { COMPILER_OPTIONS } from "../builds/support/fixture.js";
import { CLASSIC, describeHosts, type Host, NATIVE } from "../builds/support/host-checks.js";
import { createConsumer } from "../support/consumer.js";
import { installed, program } from "./installed.js";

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
  {
    name: "bun run",
    packages: CLASSIC,
    files: {
      "bunfig.toml": 'preload = ["./preload.js"]',
      "preload.js": documented("// preload.js"),
    },
    commands: [[program("bun"), "--no-install", "src/main.ts"]],
  },
]);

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
