// A result type that several of a file's tools reach is written once, and each tool still sends what it would alone.
import { ts } from "ts-morph";
import { expect, test } from "vitest";
import { analyse } from "../../transformer/analyse.js";
import { createClassicEngine } from "../../transformer/engines/classic.js";
import { withCallData } from "../../transformer/hosts/common/compile.js";
import { toldText } from "../runtime/results/told.js";
import { runCompiled, VIRTUAL_FILE } from "./compile.js";
import { classicProgram } from "./engines.js";

const TABLES = 80;
const TOOLS = [0, 17, 40, 79];
const indexes = Array.from({ length: TABLES }, (_, index) => index);
const next = (index: number) => (index + 1) % TABLES;

const row = (index: number) => `interface Row${index} {
  title${index}: string; count?: number; createdAt?: Date; next?: Row${next(index)}[];
  event?: { kind: "paid"; cents: number } | { kind: "lost"; reason: string };
}`;
const FIELDS = Array.from({ length: 30 }, (_, index) => `field${index}?: string`);

const SOURCE = `import { tool, toolsOf } from "toolsig";
  const toolsigTypes0 = "taken", JSON = "taken";
  ${indexes.map(row).join("\n")}
  interface Wide { "</script>"?: string; ${FIELDS.join("; ")} }
  ${TOOLS.map((index) => `export const get${index} = tool((row: unknown) => row as Row${index});`).join("\n")}
  export const wide = tool((row: unknown): Wide => row as Wide);
  export const methods = toolsOf({
    returns: (row: unknown): Wide => row as Wide,
    other: (row: unknown): Wide => row as Wide,
  }, ["returns", "other"]); // The file ends in a comment.`;

const program = classicProgram({ [VIRTUAL_FILE]: SOURCE });
const compile = (options?: object) =>
  analyse(createClassicEngine(ts as never, program as never), [VIRTUAL_FILE], options)[0];
const [shared, apart] = [compile(), compile({ sharesTables: false })];
const text = `${withCallData(SOURCE, shared.calls)}`;

/** A row with its links, and with or without keys that its type lacks. */
const rowOf = (index: number, depth: number, extra: object = {}) => ({
  [`title${index}`]: "a",
  ...(depth > 0 && { next: [rowOf(next(index), depth - 1, extra)] }),
  event: { kind: "paid", cents: 1, ...extra },
  ...extra,
});

test("each result type is written once", () => {
  expect(shared.diagnostics).toEqual([]);
  const added = shared.calls.map(({ insertion, appendix }) => insertion.text + appendix).join("");
  expect(added.match(/"title60\\?":\d/g)).toHaveLength(1);
  expect(added.match(/field29/g)).toHaveLength(1);
  expect(added).not.toContain("</script>");
});

test.for([
  ["with a shared table", shared],
  ["with one of its own", apart],
])("a tool sends just what its type has, %s", async ([, analysis]) => {
  const exports = runCompiled(SOURCE, analysis);
  for (const index of TOOLS) {
    const get = exports[`get${index}`];
    const row = rowOf(index, 25, { secret: 1, reason: "of the other branch" });
    expect(JSON.parse(await toldText(get, {}, JSON.stringify({ row })))).toEqual(rowOf(index, 25));
  }
});

test("tools with the same result type each have a `returns` of their own", () => {
  const { wide, methods } = runCompiled(SOURCE, shared);
  const [first, second] = Object.values(methods).map(({ returns }) => returns);
  expect([first, second]).toEqual([wide.returns, wide.returns]);
  expect(wide.returns).toEqual(apart.calls[TOOLS.length].data.returns);
  expect(first).not.toBe(second);
});

test("the compiled text passes a type check, as some loaders make", () => {
  const checked = classicProgram({ [VIRTUAL_FILE]: text }, { noImplicitAny: true });
  const errors = checked.getSemanticDiagnostics(checked.getSourceFile(VIRTUAL_FILE));
  expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "))).toEqual([]);
});
