import { basename, join } from "node:path";
import { toolset } from "toolsig";
import { describe, expect, test } from "vitest";
import { runCompiled, VIRTUAL_FILE } from "./compile.js";
import { analyseOnClassic, analyseOnNative } from "./engines.js";

const IMPORT = 'import { tool } from "toolsig";\n';
const beside = (name: string): string => join(import.meta.dirname, name);

describe.for([
  { engine: "classic", run: analyseOnClassic },
  { engine: "native", run: analyseOnNative },
])("on the $engine engine", ({ run }) => {
  test("each of many files gets its own result, in order", () => {
    const names = Array.from({ length: 120 }, (_, index) => `t${index}`);
    const files = names.map((name) => [
      beside(`${name}.ts`),
      `${IMPORT}export const ${name} = tool((a: string) => a);`,
    ]);
    const found = run(Object.fromEntries(files)).map(({ fileName, calls }) => [
      basename(fileName, ".ts"),
      ...calls.map(({ data }) => data.schema.name),
    ]);
    expect(found).toEqual(names.map((name) => [name, name]));
  });

  test("a type that doubles at every level stays small, with its repeats in $defs", async () => {
    const levels = Array.from(
      { length: 40 },
      (_, level) => `interface L${level + 1} { left?: L${level}; right?: L${level} }`,
    );
    const source = `${IMPORT}interface L0 { at: Date }\n${levels.join("\n")}
      export const large = tool((a: L40, b: L0) => [a, b]);
      export const small = tool((a: L3, b: L0) => [a, b]);`;
    const [analysis] = run({ [VIRTUAL_FILE]: source });
    const { large, small } = runCompiled(source, analysis);
    expect(JSON.stringify(large.schema).length).toBeLessThan(10_000);
    expect(Object.keys(large.schema.parameters.$defs)).toContain("L39");
    expect(JSON.stringify(small.schema)).not.toContain("$ref");

    const nest = (at) => levels.reduce((left) => ({ left }), { at });
    const at = "2027-01-02T00:00:00.000Z";
    expect(await toolset(large).invoke("large", { a: nest(at), b: { at } })).toEqual([
      nest(new Date(at)),
      { at: new Date(at) },
    ]);
  });

  test("so does a generic one, and a long cycle of interfaces is not taken for an endless type", () => {
    const levels = Array.from(
      { length: 40 },
      (_, level) => `interface G${level + 1}<T> { left: G${level}<T>; right: G${level}<T> }`,
    );
    const ring = Array.from({ length: 400 }, (_, index) => `interface R${index} { next?: R${(index + 1) % 400} }`);
    const [{ calls, diagnostics }] = run({
      [VIRTUAL_FILE]: `${IMPORT}interface G0<T> { value: T }\n${[...levels, ...ring].join("\n")}
        export const generic = tool((tree: G40<string>) => void tree);
        export const cyclic = tool((start: R0) => void start);`,
    });
    expect(diagnostics).toEqual([]);
    expect(calls.map(({ insertion }) => insertion.text.length < 50_000)).toEqual([true, true]);
  });

  test("a schema that no model could take is an error, and the other tools compile", () => {
    const numbers = (length: number) => Array.from({ length }, (_, index) => index);
    const fields = (count: number) => numbers(count).map((at) => `field${at}?: string[];`);
    const filters = numbers(160).map(
      (at) => `interface F${at} { ${fields(20).join("")} or?: F${(2 * at + 1) % 160}; and?: F${(2 * at + 2) % 160} }`,
    );
    const [{ calls, diagnostics }] = run({
      [VIRTUAL_FILE]: `${IMPORT}${filters.join("\n")}
        interface Wordy { /** ${"Some words. ".repeat(40_000)} */ id: string }
        export const filtered = tool((where: F0, limit: number) => {});
        export const wordy = tool((input: Wordy) => {});
        export const picked = tool((where: Pick<F0, "field1">): F0 => where);`,
    });
    expect(diagnostics).toMatchObject([
      { code: 77110, message: expect.stringContaining("filtered(where): its type leads to more than 3,000") },
      { code: 77110, message: expect.stringContaining("wordy: its schema costs about 120,000 tokens") },
    ]);
    expect(calls.map(({ data }) => data.schema.name)).toEqual(["picked"]);
  });

  test("thousands of plain properties are only a warning", () => {
    const fields = Array.from({ length: 11 }, (_, at) => `field${at}?: boolean;`).join("");
    const parts = Array.from({ length: 300 }, (_, at) => `part${at}: { id${at}: string; ${fields} };`).join("");
    const [{ diagnostics }] = run({ [VIRTUAL_FILE]: `${IMPORT}export const set = tool((all: { ${parts} }) => {});` });
    expect(diagnostics.map(({ code }) => code)).toEqual([77060]);
  });

  test("a type that is too deep for the stack is a diagnostic", () => {
    const levels = Array.from(
      { length: 499 },
      (_, at) => `interface D${at} { /** Next @minItems 1 */ next: D${at + 1}[] }`,
    );
    const [{ calls, diagnostics }] = run({
      [VIRTUAL_FILE]: `${IMPORT}${levels.join("\n")}\ninterface D499 { end: 1 }
        export const deep = tool((start: D0) => void start), shallow = tool((start: D495) => void start);`,
    });
    expect(diagnostics.map(({ code }) => code)).toEqual([77015]);
    expect(calls).toHaveLength(1);
  });

  test("alternatives that differ only in what they require are in the order of their properties", () => {
    const [{ calls }] = run({
      [VIRTUAL_FILE]: `${IMPORT}type One<T> = { [K in keyof T]: Required<Pick<T, K>> & Partial<Omit<T, K>> }[keyof T];
        export const t = tool((by: One<{ zip: string; area: number; mail: string }>) => void by);`,
    });
    expect(calls[0].data.schema.parameters.properties.by.anyOf.flatMap(({ required }) => required)).toEqual([
      "zip",
      "area",
      "mail",
    ]);
  });

  test("the dependencies include barrels, the inputs of type operators and global declarations", () => {
    const [{ dependencies, calls }] = run({
      [VIRTUAL_FILE]: `${IMPORT}import type { Key } from "./virtual-barrel.js";\nexport const t = tool((key: Key, area: Area) => [key, area]);`,
      [beside("virtual-barrel.ts")]: 'export * from "./virtual-key.js";',
      [beside("virtual-key.ts")]:
        'import type { Shape } from "./virtual-shape.js";\nexport type Key = Shape extends object ? "a" : "b";',
      [beside("virtual-shape.ts")]: "export interface Shape {}",
      [beside("virtual-global.d.ts")]: 'type Area = "north" | "south";',
      [beside("virtual-unrelated.ts")]: "export {};",
    });
    expect(calls).toHaveLength(1);
    expect(
      dependencies
        .map((path) => basename(path))
        .filter((name) => /^(virtual|lib\.)/.test(name))
        .sort(),
    ).toEqual(["virtual-barrel.ts", "virtual-global.d.ts", "virtual-key.ts", "virtual-shape.ts"]);
  });

  test("an installed package's bad tags are skipped, and its bad types are reported in the user's file", () => {
    const [{ calls, diagnostics }] = run({
      [VIRTUAL_FILE]: `${IMPORT}import type { Good, Bad } from "./node_modules/vendor/index.js";
        export const good = tool((input: Good) => void input);
        export const bad = tool((input: Bad) => void input);`,
      [beside("node_modules/vendor/index.d.ts")]: `export interface Good {
          /** @format int64
           * @minimum 1
           * @default the account's limit */
          size?: number;
        }
        export interface Bad { done: () => void }`,
    });
    expect(calls.map(({ data }) => data.schema.parameters.properties)).toEqual([
      { size: { type: "number", minimum: 1 } },
    ]);
    expect(diagnostics).toMatchObject([
      { code: 77011, fileName: VIRTUAL_FILE, line: 4, message: expect.stringContaining("bad(done)") },
    ]);
  });

  test("toolsig itself being unresolved is an error, not silence", () => {
    const source = `${IMPORT}export const t = tool(() => 1);`;
    const [{ diagnostics }] = run({ "/toolsig-nowhere/main.ts": source }, { paths: {} });
    expect(diagnostics).toMatchObject([{ code: 77010, line: 2, column: 18 }]);
  });
});
