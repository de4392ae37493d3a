import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createConsumer, ROOT } from "../support/consumer.js";

const NEEDED = ["@langchain/core", "@opentelemetry/api", "@types/node", "zod"];
const project = createConsumer(Object.fromEntries(NEEDED.map((name) => [name, `node_modules/${name}`])));
afterAll(() => project.remove());

const LIBRARY = `import * as t from "toolsig";
import { z } from "zod";
import { searchable, declarations } from "toolsig/search";
import { codeMode } from "toolsig/code";
import { paged } from "toolsig/paged";
import { traced } from "toolsig/otel";
import { toLangChain, askWithInterrupt } from "toolsig/langchain";
class Money { #n = 1; get text() { return String(this.#n); } }
const money = { decode: (text: string) => new Money(), encode: (m: Money) => m.text };
class Service { find(id: t.Int, user: t.Context<{ id: string }>) { return { id, at: new Date() }; } }
export const plain = t.tool((a: string, b = 1) => ({ a, b }));
export const named = [t.tool((a: string) => a, { name: "n" })].map((each) => each);
export const coded = [t.tool((m: Money) => m, { codecs: [money], name: "c" })];
export const withInput = [t.tool(({ a }) => a, { input: z.object({ a: z.string() }), name: "i" })];
export const stream = t.tool(async function* (n: number) { yield n; });
export const picture = t.tool(() => t.content("a", t.image(new Uint8Array())));
export const written = t.fromSchema({ name: "w", parameters: z.object({ a: z.string() }) }, ({ a }) => a);
export const methods = t.toolsOf(new Service(), ["find"]);
export const set = t.toolset({ plain, written, stream, picture, n: named[0], c: coded[0], i: withInput[0] }, methods);
export const listed = t.toolset(plain, named[0]);
export const changed = { a: set.prefix("x_"), b: set.pick("plain"), c: set.filter(() => true), d: set.use(traced()), e: t.withArguments(set, { a: "x" }) };
export const wrapped = { a: searchable(set), b: codeMode(set), c: paged(set), d: declarations(set), e: traced(), askWithInterrupt };
export const shape = t.schema<{ a: string }>();
export const parts = { ...shape, ...plain, ...set };
const options = { context: { id: "u" } };
export const providers = [{ ...t.forOpenAI(set) }, { ...t.forOpenAIResponses(set) }, { ...t.forAnthropic(set) }, { ...t.forGemini(set) }, { ...t.forBedrock(set) }, { ...t.forOllama(set) }, { ...t.forGorilla(set) }] as const;
export const whole = [t.forOpenAI(set), t.forOpenAIResponses(set), t.forAnthropic(set), t.forGemini(set), t.forBedrock(set), t.forOllama(set), t.forGorilla(set)] as const;
export const f1 = t.toAiSdk(set, options);
export const f1b = t.toAiSdk(changed.e, options);
export const f2 = t.toOpenAIAgents(set, options);
export const f3 = toLangChain(set, options);
export const f4 = t.adapt(set, options);
export const f5 = f4[0].run({});
export const invoked = set.invoke("find", { id: 1 }, options);
export const mcp = (server: any) => t.registerMcp(server, set, options);
export const remote = (client: any) => t.fromMcp(client);
export const gathered = (s: any) => [t.gatherOpenAI(s), t.gatherGemini(s), t.gatherBedrock(s), t.gatherOllama(s)] as const;
`;

// A declaration file can name only the interfaces that the package exports.
test("a library can export whatever toolsig gives it, with no annotation", () => {
  const compilerOptions = { strict: true, module: "nodenext", skipLibCheck: true, declaration: true, noEmit: true };
  project.write({ "library.ts": LIBRARY, "tsconfig.json": { compilerOptions, files: ["library.ts"] } });
  expect(project.node([join(ROOT, "node_modules/typescript7/bin/tsc")])).toMatchObject({ status: 0, output: "" });
});
