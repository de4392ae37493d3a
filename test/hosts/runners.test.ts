import { documented, extending } from "../builds/support/documented.js";
import { COMPILER_OPTIONS } from "../builds/support/fixture.js";
import { describeHosts, type Host, NATIVE } from "../builds/support/host-checks.js";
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
    packages: NATIVE,
    files: {
      "bunfig.toml": 'preload = ["./preload.js"]',
      "preload.js": documented("// preload.js"),
    },
    commands: [[program("bun"), "--no-install", "src/main.ts"]],
  },
]);
