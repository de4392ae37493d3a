// A guard that the checker's types do not show is either inherited or a build error.
import { type Case, testCases } from "./cases.js";

const PRELUDE = `
type Fn = (id: string) => string;
function ok(id: string) { return id; }
/** @destructive */
function del(id: string) { return id; }
function short(/** @maxLength 3 */ id: string) { return id; }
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
/** A tool of a method that takes `first`, and has an implementation that takes `second`. */
const either = (first: string, second: string, expected = [77065]): Case => [
  `interface S { run(${first}): void }\nclass X implements S { run(${second}) {} }\n(s: S) => toolsOf(s, ["run"]);`,
  expected,
];
const unknown = (source: string): Case => [source, [77062]];
const SERVICE = "interface S { run(id: string): string }\nconst make = (s: S) => toolsOf(s, ['run']);\n";
const DANGER = "class Danger {\n/** @destructive */\nrun(id: string) { return id; } }\n";
const ofRun = (source: string, hints: object | undefined): Case => [
  `${source}\ndeclare const s: S;\nconst t = tool(s.run);`,
  { hints },
];
const DESTRUCTIVE = { hints: { destructive: true } };

testCases(
  PRELUDE,
  {
    "a mapped list": unknown("[ok, del].map((f) => tool(f, name));"),
    "one with no guard in it": unknown("[ok].map((f) => tool(pass(f), name));"),
    "a list that is added to": unknown("const all = [ok];\nall.push(del);\nall.map((f) => tool(f, name));"),
    "a list in a field": unknown("class R { all = [ok, del]; make() { return this.all.map((f) => tool(f, name)); } }"),
    "a loop": unknown("for (const f of [ok, del]) tool(f, name);"),
    entries: unknown("Object.entries({ ok, del }).map(([name, f]) => tool(f, { name }));"),
    "an item": unknown("const all = [ok, del] as const;\ntool(all[0], name);"),
    "a destructured item": unknown("const [f] = [ok, del];\ntool(f!);"),
    "a found item": unknown("tool([ok, del].find((f) => f.name === `del`)!, name);"),
    "a picked one": unknown("declare function last<T>(all: T[]): T;\ntool(last([ok, del]), name);"),
    "an entry of a map": unknown('tool(new Map([["a", ok], ["b", del]]).get("b")!, name);'),
    "a computed key": unknown('const all = { ok, del };\ndeclare const k: "ok" | "del";\ntool(all[k], name);'),
    "a record": unknown("const all: Record<string, Fn> = { ok, del };\ntool(all.del!);"),
    "a table": unknown("[{ fn: ok }, { fn: del }].map(({ fn }) => tool(fn, name));"),
    "a row of it": unknown("[{ fn: ok }, { fn: del }].map((row) => tool(row.fn, name));"),
    "a row of a declared type": unknown("interface Row { fn: Fn }\n(all: Row[]) => all.map((row) => tool(row.fn));"),
    "a later spread": unknown(
      "const more: Record<string, Fn> = { run: del }, all = { run: ok, ...more };\ntool(all.run);",
    ),
    "a module's values": unknown('import * as all from "./actions.js";\nObject.values(all).map((f) => tool(f, name));'),
    "a parameter": unknown("const make = (f: Fn) => tool(f, name);"),
    "even if the tool asks": unknown('const make = (f: Fn) => tool(f, { name: "t", needsApproval: true });'),
    "a parameter's result": unknown("const make = (f: () => Fn) => tool(f(), name);"),
    "a constructor's parameter": unknown("class R { constructor(private f: Fn) {} make() { return tool(this.f); } }"),
    "a field that it is copied to": unknown("class R { f: Fn; constructor(f: Fn) { this.f = f; tool(this.f); } }"),
    "a variable": unknown("let f = ok;\ntool(f);"),
    "a property that is assigned": unknown("const api = { run: ok };\napi.run = del;\ntool(api.run);"),
    "through an alias": unknown("const api = { run: ok }, same = api;\nsame[`run`] = del;\ntoolsOf(api, [`run`]);"),
    "by Object.assign": unknown("const api = { run: ok };\nObject.assign(api, { run: del });\ntool(api.run);"),
    "a field that is assigned": unknown("class R { f = ok; arm() { this.f = del; } }\ntool(new R().f);"),
    "through an interface": unknown("const api = { run: ok };\n(s: { run: Fn }) => { s.run = del; };\ntool(api.run);"),
    "by a computed key": unknown("declare const key: string;\nconst api = { run: ok, [key]: del };\ntool(api.run);"),
    "by a pattern": unknown("const api = { run: ok };\n[api.run] = [del];\ntool(api.run);"),
    "a static method of a list's class": unknown("class A { static run = ok }\n[A].map((each) => tool(each.run));"),
    "one behind a default export": unknown('import run from "./changing.js";\ntool(run);'),
    "a getter": unknown("const api = { get run() { return del; } };\ntool(api.run);"),
    "a parameter that a factory assigns": unknown(
      "function make(f?: Fn) { f ??= del; return f; }\ntool(make(), name);",
    ),
    "a list of tools": unknown("[tool(ok), tool(short)].map((each) => tool(each, name));"),
    "objects given to toolsOf": unknown('[{ run: ok }, { run: del }].map((each) => toolsOf(each, ["run"]));'),
    "one given to its helper": unknown('const make = (o: { run: Fn }) => toolsOf(o, ["run"]);'),
    "one that a factory makes": unknown('const crud = (f: Fn) => ({ run: f });\ntoolsOf(crud(del), ["run"]);'),

    "a constant's property": ["const api = { a: { run: del } };\ntool(api.a['run'], name);", DESTRUCTIVE],
    "a spread one": ["const a = { run: del }, api = { ok, ...a };\ntool(api.run);", DESTRUCTIVE],
    "one of a record that names its keys": [
      'const api: Record<"run", Fn> = { run: del };\ntool(api.run);',
      DESTRUCTIVE,
    ],
    "unless it is assigned": unknown('const api: Record<"run", Fn> = { run: ok };\napi.run = del;\ntool(api.run);'),
    "a nested pattern": ["const { a: { b } } = { a: { b: { run: del } } }, { run } = b;\ntool(run);", DESTRUCTIVE],
    "one of toolsOf's": ['const { run } = toolsOf({ run: del }, ["run"]);\ntool(run);', DESTRUCTIVE],
    "one that a package's factory is given": [
      "declare function handle(_: { run: Fn }): Fn;\ntool(handle({ run: del }), name);",
      [77072],
    ],
    "a frozen one": ["const api = Object.freeze({ run: del });\ntool(api.run);", DESTRUCTIVE],
    "one that a factory writes": [
      "const make = () => ({ run: del });\nconst { run } = make();\ntool(run);",
      DESTRUCTIVE,
    ],
    "a factory behind a type": ["const make: () => Fn = () => del;\ntool(make(), name);", DESTRUCTIVE],
    "an awaited factory": ["const make = async () => del;\nasync () => tool(await make(), name);", DESTRUCTIVE],
    "a factory's default": ["const make = (f: Fn = del) => f;\ntool(make(), name);", DESTRUCTIVE],
    "a module's member": ['import * as all from "./actions.js";\ntool(all.b);', DESTRUCTIVE],
    "a CommonJS module's": ['import all from "./common.cjs";\ntool(all.drop);\ntool(all.added.drop);', DESTRUCTIVE],
    "one that is imported late": ['async () => { const { b } = await import("./actions.js"); tool(b); };', DESTRUCTIVE],
    "the standard library's function": ["tool(encodeURI);", []],
    "a wrapper that another call gives a guarded function": [
      "const same = (f: Fn): Fn => f;\ntool(same(del), name);\ntool(same(ok), name);",
      { hints: undefined },
    ],
    "a wrapper that builds its result in steps": [
      "function all<F extends Fn>(f: F): F { let made = f; made = pass(made) as F; return made; }\ntool(all(del), name);",
      DESTRUCTIVE,
    ],
    "a factory given an object": [
      "const make = (r: { ok: Fn }) => (id: string) => r.ok(id);\nconst repo = { ok, del };\ntool(make(repo), name);",
      [],
    ],

    "an injected interface": [SERVICE, []],
    "a destructured one": [`${SERVICE}({ run }: S) => tool(run);\n({ s }: { s: S }) => tool(s.run);`, []],
    "an injected object": [
      "const make = () => ({ run(id: string) {} });\n(s: ReturnType<typeof make>) => tool(s.run);",
      [],
    ],
    "an object that fits the interface": ofRun(`${SERVICE}make({ run: del });`, { destructive: true }),
    "a class that fits it": ofRun(SERVICE + DANGER, { destructive: true }),
    "one that lacks a member": ofRun(`interface S { run(id: string): string; stop(): void }\n${DANGER}`, undefined),
    "one whose method takes something else": ofRun(`interface S { run(n: number): string }\n${DANGER}`, undefined),
    "a class is taken at its word": ofRun(`class S { run(id: string) { return id; } }\n${DANGER}`, undefined),
    "unless another is passed for it": [
      `class S { run(id: string) { return id; } }\n${DANGER}const make = (s: S) => tool(s.run);\nmake(new Danger());`,
      DESTRUCTIVE,
    ],
    "but not in a list, which may hold others": [
      `class S { run(id: string) { return id; } }\n${DANGER}[new S(), new Danger()].map((s) => tool(s.run));`,
      DESTRUCTIVE,
    ],

    "a constraint on a property": either("o: Loose", "o: Tight"),
    "on a list's items": either("to: string[]", "to: Email[]"),
    "under any": either("o: any", "o: Tight"),
    "under a rest parameter": either("...all: any[]", "to: Email"),
    "in one of two uses of a type": either("o: { a: Tight; b: Loose }", "o: { a: Tight; b: Tight }"),
    "an internal property": either("o: Loose", "o: { id: string;\n/** @internal */\nforce?: boolean }"),
    "the same constraints": either("o: Tight", "{ id }: Pick<Tight, `id`>", []),
    "recursive types": [
      "interface A { next?: A }\ninterface B { next?: B }\nconst b = (o: B) => 1, a: (o: A) => number = b;\ntool(a);",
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
    "unless it is passed": [`${REPO}const make = (r: Repo<Loose>) => toolsOf(r, ["save"]);\nmake(new B());`, [77065]],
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
  {
    "common.cjs":
      "/** @destructive */\nfunction drop() {}\nconst added = {};\nadded.drop = drop;\nmodule.exports = { drop, added };",
    "changing.ts": "let api = { run: (id: string) => id };\nexport default api.run;",
    "actions.ts": "export function a(id: string) {}\n/** @destructive */\nexport function b(id: string) {}",
  },
);
