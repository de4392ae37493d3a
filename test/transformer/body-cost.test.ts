// Looking for guards in bodies must cost nothing where there are none.
import { join } from "node:path";
import { ts } from "ts-morph";
import { expect, test } from "vitest";
import { analyse } from "../../transformer/analyse.js";
import { createClassicEngine } from "../../transformer/engines/classic.js";
import { classicProgram } from "./engines.js";

const at = (name: string) => join(import.meta.dirname, name);
const PACKAGE = at("node_modules/toolsig/index.d.ts");

function engineOver(source: string) {
  const files = {
    [at("cost.ts")]: source,
    [PACKAGE]:
      "interface CompiledTool {}\nexport declare function tool<F>(fn: F, options?: {}, data?: CompiledTool): F;",
  };
  return createClassicEngine(ts as never, classicProgram(files, { paths: { toolsig: [PACKAGE] } }) as never);
}

/** The expressions within the tool's body that the compiler is asked about. */
function askedInBody(comment: string): string[] {
  const source = `import { tool } from "toolsig";
    ${comment}
    declare function other(): void;
    declare const db: { find(id: string): string };
    const t = tool((id: string): string => { console.log(db.find(id)); return id; });`;
  const engine = engineOver(source);
  const asked: string[] = [];
  const noting = (ask) => (node) => {
    if (node.getSourceFile().text === source && node.pos > source.lastIndexOf("{")) asked.push(node.getText());
    return ask(node);
  };
  const [{ calls }] = analyse({ ...engine, typeAt: noting(engine.typeAt), symbolAt: noting(engine.symbolAt) }, [
    at("cost.ts"),
  ]);
  expect(calls).toHaveLength(1);
  return asked;
}

test("a body is read only in a project that has a guard", () => {
  expect(askedInBody("/** @since 1 */")).toEqual([]);
  expect(askedInBody('declare const z: any; z.enum(["a"]);')).toEqual([]);
  expect(askedInBody("/** @destructive */")).toContain("db.find");
  expect(askedInBody("/** @maximum 1 */ type Small = number;")).toContain("db.find");
});

const LINKED = Array.from({ length: 30 }, (_, n) => `interface T${n} { id?: string; next?: T${n + 1}[] }`).join("\n");

/** The interfaces whose members the compiler is asked for, and what the tool compiles to. */
function readCalling(parameter: string, argument: string) {
  const engine = engineOver(`import { tool } from "toolsig";
    ${LINKED}
    interface T30 { /** @maximum 9 */ count: number }
    declare function find(query: { where: T0 }): string;
    const t = tool((${parameter}): string => find({ where: ${argument} }));`);
  const opened = new Set();
  const propertiesOf = (type) => {
    opened.add(engine.symbolOfType(type)?.name);
    return engine.propertiesOf(type);
  };
  const [{ diagnostics }] = analyse({ ...engine, propertiesOf }, [at("cost.ts")]);
  return { opened: [...opened].filter((name) => /^T\d/.test(`${name}`)), diagnostics };
}

test("a callee's types are read only as far as the model's values reach", () => {
  expect(readCalling("id: string", "{ id }")).toEqual({ opened: ["T0"], diagnostics: [] });
});

test("a callee's guard is found however deep the model's values reach", () => {
  expect(readCalling("where: any", "where").diagnostics).toMatchObject([
    { message: expect.stringMatching("@maximum") },
  ]);
});

test("a callee's optional properties are read only where a model's value goes", () => {
  const engine = engineOver(`import { tool } from "toolsig";
    declare function find(query: { /** @maximum 9 */ take?: number; where?: { id: string }; skip?: number }): string;
    const t = tool((count: number): string => find({ take: count }));`);
  const asked = new Set();
  const typeOfSymbol = (symbol) => {
    asked.add(symbol.name);
    return engine.typeOfSymbol(symbol);
  };
  const [{ calls }] = analyse({ ...engine, typeOfSymbol }, [at("cost.ts")]);
  expect(calls[0].data.schema.parameters.properties).toEqual({ count: { type: "number", maximum: 9 } });
  expect(["take", "where", "skip"].filter((name) => asked.has(name))).toEqual(["take"]);
});
