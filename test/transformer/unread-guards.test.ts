// A guard that the checker's types do not show is either inherited or a build error.
import { testCases } from "./cases.js";

const PRELUDE = `
interface User { id: string }
type Fn = (id: string) => string;
function ok(id: string) { return id; }
/** @destructive */
function del(id: string) { return id; }
function short(/** @maxLength 3 */ id: string) { return id; }
function me(user: Context<User>) { return user.id; }
const pass = <A extends unknown[], R>(f: (...a: A) => R) => (...a: A) => f(...a);
const name = { name: "t" };
`;
const ZOD = 'import { z } from "zod";\nconst Z = z.object({ n: z.number().max(10).optional() });\n';
const UPPER = "type Upper<T> = { [K in keyof T as Uppercase<K & string>]: T[K] };\n";
const DESTRUCTIVE = { hints: { destructive: true } };

testCases(
  PRELUDE,
  {
    "a mapped list": ["[ok, del].map((f) => tool(f, name));", [77062]],
    "though another tool reads the tag": [
      "tool(del);\nconst all: Fn[] = [ok, del];\nall.map((f) => tool(pass(f), name));",
      [77062],
    ],
    "a loop": ["for (const f of [ok, del]) tool(f, name);", [77062]],
    entries: ["Object.entries({ ok, del }).map(([name, f]) => tool(f, { name }));", [77062]],
    "a computed key": ['const all = { ok, del };\ndeclare const k: "ok" | "del";\ntool(all[k], name);', [77062]],
    "a record": ["const all: Record<string, Fn> = { ok, del };\ntool(all.del!);", [77062]],
    "a table": ["[{ fn: ok }, { fn: del }].map(({ fn }) => tool(fn, name));", [77062]],
    "a list filled later": ["const all: Fn[] = [];\nall.push(del);\nfor (const f of all) tool(f, name);", [77062]],
    "a module": ['import * as all from "./actions.js";\nObject.values(all).map((f) => tool(f, name));', [77062]],
    "a constraint": ["[ok, short].map((f) => tool(f, name));", [77062]],
    "a helper": ["const make = (f: Fn) => tool(f, name);\nmake(del);", [77062]],
    "a helper and a context": ["function make(f: (u: User) => string) { return tool(f, name); }\nmake(me);", [77062]],
    "a helper given no guard": ["const make = (f: Fn) => tool(f, name);\nmake(ok);\ntool(pass(del));\n[del];", []],
    "a helper given a function whose context is supplied": [
      "const asAdmin = (f: (u: User) => string) => (id: string) => f({ id });\nconst make = (f: Fn) => tool(f, name);\nmake(asAdmin(me));",
      [],
    ],
    "a helper that asks": ['const make = (f: Fn) => tool(f, { name: "t", needsApproval: true });\nmake(del);', []],
    "a helper that keeps the context": [
      "const make = (f: (u: Context<User>) => string) => tool(f, name);\nmake(me);",
      [],
    ],
    "another key of the record": ["const all: Record<string, Fn> = { ok, del };\ntool(all.ok!);", []],
    "another item of the tuple": ["const all = [ok, del] as const;\ntool(all[0], name);", []],
    "a list of tools": ["[tool(ok), tool(del)].map((each) => tool(each, name));", []],
    "a factory given an object": [
      "const make = (r: { ok: Fn }) => (id: string) => r.ok(id);\nconst repo = { ok, del };\ntool(make(repo), name);",
      [],
    ],

    "a schema of one parameter": [
      `${ZOD}const t = tool((o: z.infer<typeof Z>, dry?: boolean) => 1, { check: Z });`,
      [77063],
    ],
    "a schema of a lone parameter": [`${ZOD}const t = tool((o: z.infer<typeof Z>) => 1, { check: Z });`, []],
    "a nested schema": [
      `${ZOD}const t = tool((o: z.infer<typeof Z>, dry?: boolean) => 1, { check: z.object({ o: Z }) });`,
      [],
    ],

    "a static method": [
      "class A {\n/** @destructive */\nstatic del(id: string) {} }\nclass B extends A { static del(id: string) {} }\ntool(B.del);",
      DESTRUCTIVE,
    ],
    "a property that a constructor sets": [
      "class B { del: Fn; constructor() { this.del = del.bind(null); } }\ntool(new B().del);",
      DESTRUCTIVE,
    ],
    "an overload's implementation": [
      "function f(id: string): string;\n/** @destructive */\nfunction f(/** @maxLength 1 */ id: string) { return id; }\ntool(f);",
      { ...DESTRUCTIVE, properties: { id: { type: "string", maxLength: 1 } } },
    ],

    "a renamed constraint": [
      `${UPPER}interface O {\n/** @maximum 1 */\nn: number }\nconst t = tool((o: Upper<O>) => 1);`,
      [77064],
    ],
    "a renamed internal": [
      `${UPPER}interface O {\n/** @internal */\nn?: boolean }\nconst t = tool((o: Upper<O>) => 1);`,
      [77064],
    ],
    "renamed with no guard": [`${UPPER}const t = tool((o: Upper<{ n: number }>) => 1);`, []],

    "a schema by key": [
      `${ZOD}const all = { create: Z };\nconst t = tool((o: z.infer<(typeof all)["create"]>) => 1);`,
      [77057],
    ],
    "what a schema parses": [`${ZOD}const t = tool((o: ReturnType<typeof Z.parse>) => 1);`, [77057]],
    "a schema's output": [`${ZOD}const t = tool((o: typeof Z._output) => 1);`, [77057]],
    "a schema that only gives a type": [
      `${ZOD}const def = <S extends z.ZodType>(s: S, f: (a: z.infer<S>) => number) => f;\nconst t = tool(def(Z, (o) => 1));`,
      [77057],
    ],
    "a schema that a wrapper runs": [
      `${ZOD}const def = <S extends z.ZodType>(s: S, f: (a: z.infer<S>) => number) => (a: z.infer<S>) => f(s.parse(a));\nconst t = tool(def(Z, (o) => 1));`,
      [],
    ],

    "a named rule out of order": [
      "const big = (n: number) => n > 100;\nconst t = tool((id: number, n: number) => 1, { needsApproval: big });",
      [77055],
    ],
  },
  { "actions.ts": "export function a(id: string) {}\n/** @destructive */\nexport function b(id: string) {}" },
);
