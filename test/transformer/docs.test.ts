import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { toolset } from "toolsig";
import { describe, expect, test } from "vitest";
import { problems } from "../../transformer/diagnostics/catalogue.js";
import { ROOT } from "../support/consumer.js";
import { compileAndRun } from "./compile.js";

const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");

describe("the table in docs/types.md", () => {
  const section = read("docs/types.md").split("\n## ")[1];
  const rows = section
    .split("\n")
    .filter((line) => line.startsWith("| `"))
    .map((line) =>
      line
        .slice(2, -2)
        .split(" | ")
        .map((cell) => cell.replace(/^(`+) ?(.*?) ?\1$/, "$2").replaceAll("\\|", "|")),
    )
    .map(([type, schema, written, received], index) => ({ type, schema, written, received, index }));
  const tools = rows.map(
    ({ type, received, index }) =>
      `export const t${index} = tool((value: ${type}, _?: 0) => value), expected${index} = ${received};`,
  );
  const declarations = /```ts\n([\s\S]*?)```/.exec(section)[1];
  const { diagnostics, exports } = compileAndRun(
    `/// <reference types="node" />\nimport { tool } from "toolsig";\n${declarations}${tools.join("\n")}`,
  );

  test("compiles", () => {
    expect(diagnostics).toEqual([]);
    expect(rows.length).toBeGreaterThan(30);
  });

  test.for(rows)("$type", async ({ schema, written, index }) => {
    const tool = exports[`t${index}`];
    expect(JSON.stringify(tool.schema.parameters.properties.value)).toBe(schema);
    expect(await toolset(tool).invoke(`t${index}`, `{"value":${written}}`)).toStrictEqual(exports[`expected${index}`]);
  });
});

describe("the catalogue of diagnostics", () => {
  const codes = [...new Set(Object.values(problems).map((describe) => describe("", "").code))];

  test("is all in docs/diagnostics.md", () => {
    expect([...read("docs/diagnostics.md").matchAll(/^\| (\d+) \|/gm)].map(([, code]) => Number(code))).toEqual(codes);
  });

  test("has a sample for every code but those that need a project, a command or an installed package", () => {
    const shown = readdirSync(join(ROOT, "test/transformer/samples"))
      .flatMap((sample) => JSON.parse(read(`test/transformer/samples/${sample}/expected.json`)).diagnostics)
      .map(({ code }) => code);
    expect(codes.filter((code) => !shown.includes(code))).toEqual([
      77060, 77110, 77061, 77100, 77030, 77073, 77074, 77075,
    ]);
  });
});
