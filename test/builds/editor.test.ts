import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { CLASSIC, createProject, WEATHER, WEATHER_SCHEMA } from "../cli/support.js";

test("after init, tsserver shows a tool's errors as they are typed, and its schema on hover", async () => {
  const main = 'import { getWeather } from "./tools.js";\ngetWeather("Oslo");';
  const tsconfig = { compilerOptions: { module: "nodenext", noEmit: true, types: [] } };
  const project = createProject({ "tsconfig.json": tsconfig, "tools.ts": WEATHER, "main.ts": main }, CLASSIC);
  project.toolsig(["init"]);
  // The linked compiler lies outside the project, so it is told where the project's packages are.
  const flags = ["--disableAutomaticTypingAcquisition", "--pluginProbeLocations", project.root];
  const { child } = project.startProgram(process.execPath, ["node_modules/typescript/lib/tsserver.js", ...flags]);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function ask(command: string, args: object) {
    child.stdin.write(`${JSON.stringify({ seq: 0, type: "request", command, arguments: args })}\n`);
    for (;;) {
      const { value } = await lines.next();
      if (value.includes('"type":"response"')) return JSON.parse(value).body;
    }
  }
  const [file, mainFile] = ["tools.ts", "main.ts"].map(project.path);
  await ask("updateOpen", { openFiles: [{ file }, { file: mainFile }] });
  expect(await ask("semanticDiagnosticsSync", { file })).toEqual([]);

  const { documentation } = await ask("quickinfo", { file: mainFile, line: 2, offset: 2 });
  expect(documentation).toContain("about 80 tokens");
  expect(JSON.parse(documentation.split(/```(?:json)?/)[1])).toEqual(WEATHER_SCHEMA);
  expect((await ask("quickinfo", { file, line: 3, offset: 14 })).documentation).toBe("");

  const end = { line: 11, offset: 1 };
  const newText = "export const bad = tool((key: symbol) => key.toString());";
  await ask("updateOpen", { changedFiles: [{ fileName: file, textChanges: [{ start: end, end, newText }] }] });
  expect(await ask("semanticDiagnosticsSync", { file })).toMatchObject([
    { source: "toolsig", category: "error", start: { line: 11 }, text: expect.stringContaining("symbol") },
  ]);
});
