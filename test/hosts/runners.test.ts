import { COMPILER_OPTIONS } from "../builds/support/fixture.js";
import { describeHosts, type Host, NATIVE } from "../builds/support/host-checks.js";
import { installed, program } from "./installed.js";

const jest = (name: string, packages: Host["packages"], options: object): Host => ({
  name,
  packages,
  files: {
    "package.json": {
      jest: {
        transform: { "\\.ts$": ["toolsig/jest", options] },
        moduleNameMapper: { "^(\\..*)\\.js$": "$1" },
        cacheDirectory: "node_modules/.cache/jest",
      },
    },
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

const BABEL_PRESETS = [["@babel/preset-env", { targets: { node: "current" } }], "@babel/preset-typescript"];

describeHosts([
  {
    ...jest("Jest", { ...NATIVE, ...installed("babel-jest") }, {}),
    watch: { command: [program("jest"), "--no-watchman", "--watchAll"], reportFrom: "output" },
  },
  jest("Jest with ts-jest", installed("ts-jest", "typescript"), { transformer: "ts-jest" }),
  jest("Jest with @swc/jest", { ...NATIVE, ...installed("@swc/jest") }, { transformer: "@swc/jest" }),
  jest(
    "Jest with babel-jest",
    { ...NATIVE, ...installed("babel-jest", "@babel/preset-env", "@babel/preset-typescript") },
    { transformer: "babel-jest", options: { presets: BABEL_PRESETS } },
  ),
  {
    name: "bun run",
    packages: NATIVE,
    files: {
      "bunfig.toml": 'preload = ["./preload.js"]',
      "preload.js": 'import toolsig from "toolsig/bun";\nBun.plugin(toolsig());',
    },
    commands: [[program("bun"), "--no-install", "src/main.ts"]],
  },
]);
