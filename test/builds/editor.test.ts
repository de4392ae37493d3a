import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { CLASSIC, createProject, WEATHER, WEATHER_SCHEMA } from "../cli/support.js";

const SERVICES = `import { toolsOf } from "toolsig";
const shop = toolsOf({ find: (id: string) => id, count: () => 1 }, ["find", "count"]);
const { count: total } = shop;
shop.find.schema;
total();`;

test("after init, tsserver shows a tool's errors as they are typed, and its schema on hover", async () => {
  const main = 'import { getWeather } from "./tools.js";\ngetWeather("Oslo");';
  const tsconfig = { compilerOptions: { module: "nodenext", noEmit: true, types: [] } };
  const project = createProject({ "tsconfig.json": tsconfig, "tools.ts": WEATHER, "main.ts": main }, CLASSIC);
  project.write({ "services.ts": SERVICES });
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
  const [file, mainFile, servicesFile] = ["tools.ts", "main.ts", "services.ts"].map(project.path);
  await ask("updateOpen", { openFiles: [{ file }, { file: mainFile }, { file: servicesFile }] });
  expect(await ask("semanticDiagnosticsSync", { file })).toEqual([]);

  const { documentation } = await ask("quickinfo", { file: mainFile, line: 2, offset: 2 });
  expect(documentation).toContain("about 80 tokens");
  expect(JSON.parse(documentation.split(/```(?:json)?/)[1])).toEqual(WEATHER_SCHEMA);
  expect((await ask("quickinfo", { file, line: 3, offset: 14 })).documentation).toBe("");

  const shownAt = async (line: number, offset: number) =>
    (await ask("quickinfo", { file: servicesFile, line, offset })).documentation.match(/(?<=^ {2}"name": ")\w+/gm);
  expect([await shownAt(2, 14), await shownAt(4, 1)]).toEqual(Array(2).fill(["find", "count"]));
  expect([await shownAt(4, 6), await shownAt(5, 1), await shownAt(4, 11)]).toEqual([["find"], ["count"], null]);

  const end = { line: 11, offset: 1 };
  const newText = "export const bad = tool((key: symbol) => key.toString());";
  await ask("updateOpen", { changedFiles: [{ fileName: file, textChanges: [{ start: end, end, newText }] }] });
  expect(await ask("semanticDiagnosticsSync", { file })).toMatchObject([
    { source: "toolsig", category: "error", start: { line: 11 }, text: expect.stringContaining("symbol") },
  ]);
});
