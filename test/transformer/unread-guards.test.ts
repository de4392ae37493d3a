// A guard that the checker's types do not show is either inherited or a build error.
import { type Case, testCases } from "./cases.js";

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
/** @format email */
type Email = string;
interface Loose { id: string; force?: boolean }
interface Tight {
  /** @maxLength 3 */
  id: string;
  force?: boolean;
}
const loose = (o: Loose) => 1, tight = (o: Tight) => 1;
`;
const ZOD = 'import { z } from "zod";\nconst Z = z.object({ n: z.number().max(10).optional() });\n';
const UPPER = "type Upper<T> = { [K in keyof T as Uppercase<K & string>]: T[K] };\n";
const REPO = "interface Repo<T> { save(row: T): void }\nclass B implements Repo<Tight> { save(row: Tight) {} }\n";
const CRUD = "class Crud { save(row: Loose) {} }\nclass A extends Crud { save(row: Tight) {} }\n";
const either = (first: string, second: string, expected = [77062]): Case => [
  `const a = (${first}) => 1, b = (${second}) => 1;\nconst all: (typeof a)[] = [a, b];\nall.map((f) => tool(f, name));`,
  expected,
];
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
    "another column of it": ["[{ fn: ok, undo: del }].map((row) => row.fn).map((f) => tool(f, name));", []],
    "a later spread": ["const all: Record<string, Fn> = { run: ok, ...{ run: del } };\ntool(all.run!);", [77062]],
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
    "a helper under another name": ["const make = (f: Fn) => tool(f, name);\nconst m = make;\nm(del);", [77062]],
    "a curried helper": ['const make = (name: string) => (f: Fn) => tool(f, { name });\nmake("t")(del);', [77062]],
    "a constructor's parameter": [
      "class R { constructor(private f: Fn) {} make() { return tool(this.f, name); } }\nnew R(del);",
      [77062],
    ],
    "a wrapper that another call gives a guarded function": [
      "const same = (f: Fn): Fn => f;\ntool(same(del), name);\ntool(same(ok), name);",
      [],
    ],
    "a tag that a listed method inherits": [
      "interface S {\n/** @destructive */\nrun(id: string): string }\nclass X implements S { run(id: string) { return id; } }\n[ok, new X().run].map((f) => tool(f, name));",
      [77062],
    ],
    "a constraint behind bind": [
      'const two = (_: string, /** @maxLength 3 */ id: string) => id;\nconst all: Fn[] = [ok, two.bind(null, "a")];\nall.map((f) => tool(f, name));',
      [77062],
    ],
    "a listed tool's constraint": ["[tool(ok), tool(short)].map((each) => tool(each, name));", [77062]],
    "a tool that a helper wraps": [
      "const make = (f: Fn) => tool(pass(f), name);\nmake(tool(ok, { needsApproval: true }));",
      [77050],
    ],
    "objects given to toolsOf": ['[{ run: ok }, { run: del }].map((each) => toolsOf(each, ["run"]));', [77062]],
    "one given to its helper": ['const make = (o: { run: Fn }) => toolsOf(o, ["run"]);\nmake({ run: del });', [77062]],
    "one that a factory makes": ['const crud = (f: Fn) => ({ run: f });\ntoolsOf(crud(del), ["run"]);', [77062]],
    "another call of that factory": [
      'const crud = (f: Fn) => ({ run: f });\ncrud(del);\ntoolsOf(crud(ok), ["run"]);',
      [],
    ],
    "a method that is not listed": [
      'const make = (o: { ok: Fn }) => toolsOf(o, ["ok"]);\nconst all = { ok, del };\nmake(all);',
      [],
    ],

    "a constraint on a property": either("o: Loose", "o: Tight"),
    "on a list's items": either("to: string[]", "to: Email[]"),
    "under any": either("o: any", "o: Tight"),
    "under a rest parameter": either("...all: any[]", "to: Email"),
    "in one of two uses of a type": either("o: { a: Tight; b: Loose }", "o: { a: Tight; b: Tight }"),
    "an integer": either("n: number", "n: Int"),
    "an internal parameter": either("force?: boolean", "/** @internal */ force?: boolean"),
    "an internal property": either("o: Loose", "o: { id: string;\n/** @internal */\nforce?: boolean }"),
    "the same constraints": either("o: Tight", "{ id }: Pick<Tight, `id`>", []),
    "recursive types": [
      "interface A { next?: A }\ninterface B { next?: B }\nconst a = (o: A) => 1, b = (o: B) => 1;\nconst all: (typeof a)[] = [a, b];\nall.map((f) => tool(f, name));",
      [],
    ],

    "an alias or Int in a base method": [
      "interface M { send(to: Email, n: Int): void }\nclass X implements M { send(to: string, n: number) {} }\ntool(new X().send);",
      { properties: { to: { type: "string", format: "email" }, n: { type: "integer" } } },
    ],
    "an Int behind a wrapper that forwards": [
      "const logged = (f: (n: number) => number) => (n: number) => f(n);\ntool(logged((count: Int) => count), name);",
      { properties: { count: { type: "integer" } } },
    ],
    "a property's constraint behind a function type": ["const h: (o: Loose) => number = tight;\ntool(h);", [77065]],
    "behind a wrapper that forwards": [
      "const logged = (f: (o: Loose) => number) => (o: Loose) => f(o);\ntool(logged((o: Tight) => 1), name);",
      [77065],
    ],
    "behind one that converts": [
      "const copying = (f: (o: Loose) => number) => (o: Loose) => f({ ...o });\ntool(copying(tight), name);",
      [77052],
    ],
    "in an implementation for another type": [
      'interface Repo<T> { save(row: T): void }\nclass B implements Repo<Tight & { b: 1 }> { save(row: Tight & { b: 1 }) {} }\ndeclare const repo: Repo<Loose>;\ntoolsOf(repo, ["save"]);',
      [],
    ],
    "in one for a type that looks alike": [`${REPO}(repo: Repo<Loose>) => toolsOf(repo, ["save"]);`, []],
    "unless it is passed": [`${REPO}const make = (r: Repo<Loose>) => toolsOf(r, ["save"]);\nmake(new B());`, [77062]],
    "in a sibling class": [`${CRUD}class B extends Crud {}\n(b: B) => toolsOf(b, ["save"]);`, []],
    "in a subclass": [`${CRUD}(crud: Crud) => toolsOf(crud, ["save"]);`, [77065]],
    "in a subclass's subclass": [
      `${CRUD}class B extends Crud {}\nclass C extends B {}\nclass D extends C { save(row: Tight) {} }\n(b: B) => toolsOf(b, ["save"]);`,
      [77065],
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
    "a renamed alias": [`${UPPER}const t = tool((o: Upper<{ to: Email[] }>) => 1);`, [77064]],
    "an inherited one": [
      `${UPPER}interface A { to: Email }\ninterface B extends A { to: string }\nconst t = tool((o: Upper<B>) => 1);`,
      [77064],
    ],
    "a renamed object keeps its own": [`${UPPER}const t = tool((o: Upper<{ row: Tight }>) => 1);`, []],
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
