// Looking for guards in bodies must cost nothing where there are none.
import { join } from "node:path";
import { ts } from "ts-morph";
import { expect, test } from "vitest";
import { analyse } from "../../transformer/analyse.js";
import { createClassicEngine } from "../../transformer/engines/classic.js";
import { classicProgram } from "./engines.js";

const at = (name: string) => join(import.meta.dirname, name);
const PACKAGE = at("node_modules/toolsig/index.d.ts");

/** The expressions within the tool's body that the compiler is asked about. */
function askedInBody(comment: string): string[] {
  const source = `import { tool } from "toolsig";
    ${comment}
    declare function other(): void;
    declare const db: { find(id: string): string };
    const t = tool((id: string): string => { console.log(db.find(id)); return id; });`;
  const files = {
    [at("cost.ts")]: source,
    [PACKAGE]:
      "interface CompiledTool {}\nexport declare function tool<F>(fn: F, options?: {}, data?: CompiledTool): F;",
  };
  const engine = createClassicEngine(ts as never, classicProgram(files, { paths: { toolsig: [PACKAGE] } }) as never);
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
  expect(askedInBody("/** @destructive */")).toContain("db.find");
});
