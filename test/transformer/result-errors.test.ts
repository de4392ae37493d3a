// The results that do not build, beside the nearest ones that do.
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { told } from "../runtime/results/told.js";
import { type Case, testCases } from "./cases.js";
import { compileAndRun } from "./compile.js";

const PRELUDE = `
import type { Bytes, Container, Db, Long, Opaque, Queue, Rows, ServerError, Some, Upload } from "./node_modules/pkg/index.js";
interface User { id: number }
declare const user: User, text: string, yes: boolean, loose: any, vague: unknown;
declare function load(): any;
declare function logged<F extends (...args: any[]) => any>(fn: F): (...args: Parameters<F>) => any;
declare const retrying: <A extends unknown[], R>(fn: (...args: A) => R) => (...args: A) => Promise<R>;
class NoFunds extends Error { amount = 5 }
class Amount { #cents = 1; toJSON(): string { return "" } format(): string { return "" } }
declare const order: { id: string; total: Amount; lines: { sku: string; price: Amount }[]; at: Date };
declare const users: User[];
declare const row: User & { hash: string };
class Account { id = 1; hash = "" }
declare const account: Account;
declare function wrap<T>(data: T): { ok: true; data: T };
class Page<T> { constructor(readonly items: T[]) {} }
const hide = <T extends object>(row: T) => ({ ...row, id: undefined });
declare function describe(value: unknown): string;
`;

const PACKAGE = `
export declare class Long { low: number; high: number; toString(): string }
export declare class Opaque { #private; read(): string }
export declare class ServerError extends Error { status: number }
export interface Some<A> { _tag: "Some"; value: A; toJSON(): unknown }
export interface Queue<A> extends Iterable<A> { length: number; toJSON(): unknown }
export declare class Container<A> { private held; size: number; toJSON(): unknown }
export interface Rows { count: number; blob?: Blob; extra: any }
export interface Db { query<R = any>(sql: string): { rows: R[] }; prepare<R = unknown>(sql: string): { all(): R[] } }
export interface Upload { signal?: AbortSignal }
export interface Bytes { Body?: ReadableStream }
`;

const gives = (fn: string, ...codes: number[]): Case => [`export const get = tool(${fn});`, codes];
const after = (declarations: string, [source, codes]: Case): Case => [`${declarations}\n${source}`, codes];
const returns = (type: string, ...codes: number[]): Case => gives(`(): ${type} => loose`, ...codes);
const shows = (toModel: string, ...codes: number[]): Case => gives(`() => order, { toModel: ${toModel} }`, ...codes);
const AMOUNT = "const amount = { decode: (_: string) => new Amount(), encode: (value: Amount) => value.format() };";
const coded = (declarations: string, list: string, ...codes: number[]): Case =>
  after(`${AMOUNT} ${declarations}`, gives(`() => 1, { codecs: [${list}] }`, ...codes));
const ACCOUNT = "{ encode: (value: Account) => ({ id: value.id }) }";
const sendsAccount = (fn: string, ...codes: number[]): Case => gives(`${fn}, { codecs: [${ACCOUNT}] }`, ...codes);
const PAGE = "{ decode: (items: unknown[]) => new Page(items), encode: (page: Page<unknown>) => page.items }";
const guestOr = (admin: string, ...codes: number[]): Case =>
  after(`class Guest { id = 1; readonly role = "guest" } class Admin { ${admin} }`, returns("Guest | Admin", ...codes));

testCases(
  PRELUDE,
  {
    "an inferred any": gives("() => JSON.parse(text)", 77031),
    "one that swallows a type": gives("() => { if (yes) return JSON.parse(text); return user; }", 77031),
    "one whose cast covers only a part": gives("() => (yes ? (loose as any) : user)", 77031),
    "an unknown that swallows a type": gives("() => (yes ? vague : { user })", 77031),
    "a helper's any": gives("async () => load()", 77031),
    "a variable's any": gives("() => { const data: any = user; return data; }", 77031),
    "a property of a cast": gives("() => (user as any).profile", 77031),
    "an any in a literal": gives(
      "() => { try { return {}; } catch (error: any) { return { error: error.response }; } }",
      77031,
    ),
    "a shorthand one, deep down": gives("() => [1].map(() => ({ inner: { loose } }))", 77031),
    "one in a frozen literal": gives("() => Object.freeze({ loose })", 77031),
    "a getter's": gives("() => ({ get data() { return loose; } })", 77031),
    "a list that is filled later": gives(
      "() => { const page = { rows: [] }; page.rows.push(user); return page; }",
      77031,
    ),
    "one that stays empty": gives(
      "() => { const rows = [user]; rows.push(user); return yes ? { rows: [] } : { rows }; }",
    ),
    "a list of any": gives("() => ({ errors: [loose, user] })", 77031),
    "a map of any": gives("() => new Map().set(1, user)", 77031),
    "an any that a generic function wraps": gives("async () => wrap(await load())", 77031),
    "one that a class wraps, in a literal": gives("() => ({ page: new Page(loose) })", 77031),
    "one that is wrapped in a list": gives("() => users.map(() => wrap(loose))", 77031),
    "a wrapped one that is stated": gives("() => ({ a: wrap(loose as any), b: wrap<any>(loose), c: wrap(user) })"),
    "an any that a schema checks": after(
      "declare function parse<S>(shape: S, value: unknown): { [K in keyof S]: unknown };",
      gives("() => parse({ extra: text }, loose)"),
    ),
    "an any under a computed key": gives("() => ({ [text]: loose })", 77031),
    "a stated one under a computed key": gives("() => ({ [text]: loose as any })"),
    "a record that starts as {}": gives("() => users.reduce((all, one) => ({ ...all, [one.id]: one }), {})", 77031),
    "one that is assigned to": gives("() => { const all = {}; all[text] = user; return { all }; }", 77031),
    "one of plain values": gives("() => users.reduce((all, { id }) => ({ ...all, [id]: { id } }), {})"),
    "a spread that contradicts itself": gives("() => hide(user)", 77037),
    "a list of those": gives("() => ({ users: users.map(hide) })", 77037),
    "an assign that contradicts itself": gives("async () => Object.assign({}, user, { id: null })", 77037),
    "a yielded any": gives("async function* () { yield loose; }", 77031),
    "an any behind a generic wrapper": gives("retrying(() => loose)", 77031),
    "one behind a wrapper that gives any": gives("logged(() => loose)", 77031),
    "an any from toModel": gives("() => user, { toModel: () => loose }", 77031),
    "what was caught": gives("() => { try { return {}; } catch (error) { return { error }; } }", 77031),
    "the reasons of allSettled": gives("() => Promise.allSettled([user])", 77031),
    "only its values": gives(
      "async () => (await Promise.allSettled([user])).flatMap((each) => (each.status === 'fulfilled' ? each.value : []))",
    ),
    "a promise of nothing in particular": gives("() => new Promise((resolve) => resolve(user))", 77031),
    "a package's unknown": after("declare const db: Db;", gives("() => db.prepare(text).all()", 77031)),
    "a package's default of any": after("declare const db: Db;", gives("() => db.query(text)", 77031)),
    "those with a type": after(
      "declare const db: Db;",
      gives("() => [db.query<User>(text), db.prepare<unknown>(text).all(), db.prepare(text).all() as unknown[]]"),
    ),
    "an object that swallows a type": after("declare const thing: object;", gives("() => (yes ? user : thing)", 77031)),
    "an unknown of one's own": after(
      "class Store { private all = new Map<string, unknown>(); get(key: string) { return this.all.get(key) } } declare const all: Record<string, unknown>;",
      gives(
        "(given: unknown, { more }: { more: unknown }) => ({ given, more, a: new Store().get(text), b: all[text] })",
      ),
    ),
    "entries of any": gives("() => Object.fromEntries([[text, loose]])", 77031),
    "a field with no type": after(
      "class Reply { data; constructor() { this.data = loose } }",
      gives("() => new Reply()", 77031),
    ),
    "a field that states it": after("class Reply { a: any = loose; b = loose as unknown }", gives("() => new Reply()")),
    "a written any": gives("(): any => loose"),
    "a written unknown": gives("async (): Promise<unknown> => load()"),
    "a written type over a literal": gives("(): { data: any } => ({ data: loose })"),
    "a function that states it": gives("load"),
    "one behind wrappers": gives("logged(retrying(load))"),
    "a variable's type that states it": after("const parse: () => unknown = () => loose;", gives("parse")),
    "a sum": gives("() => loose + loose"),
    "a cast": gives("async () => (await load()) as any"),
    "a cast in a constant": gives("() => { const data = load() as unknown; return { data, all: [loose as any] }; }"),
    "an inferred unknown": gives("() => (yes ? vague : { error: { code: text }, at: new Date() })"),
    "a declared property's any": gives("() => ({ rows: loose as Rows, map: loose as Record<string, any> })"),
    "an any that only toModel reads": gives("() => loose, { toModel: () => text }"),
    "a stream that is passed on": after("declare function users(): AsyncGenerator<User>;", [
      "export const get = tool(() => users());",
      { returns: { type: "object", properties: { id: { type: "number" } }, required: ["id"] } },
    ]),

    "a row beside a type that may hide its hash": gives("() => (yes ? row : user)", 77038),
    "those in two returns": gives("async () => { if (yes) return user; return row; }", 77038),
    "those in a fallback": gives("() => [row].at(0) ?? user", 77038),
    "those in a list": gives("() => [user, row]", 77038),
    "lists of those": gives("() => (yes ? users : [row])", 77038),
    "literals that hold those": gives("() => (yes ? { a: { row } } : { a: { row: user } })", 77038),
    "records of those": gives("() => (yes ? { [text]: row } : { [text]: user })", 77038),
    "a row beside the rest of such a type": after(
      "declare const named: User & { name: string }; const { name, ...rest } = named;",
      gives("() => (yes ? row : rest)", 77038),
    ),
    "a row beside its own Omit": gives('() => (yes ? row : (row as Omit<typeof row, "hash">))', 77038),
    "a row beside a literal": after("const guest = { id: 0 };", gives("() => (yes ? row : guest)")),
    "a row beside the rest of it": gives("() => { const { hash, ...rest } = row; return yes ? row : rest; }"),
    "a row beside a type that is written": gives("(): User => (yes ? row : user)"),
    "a row that only toModel reads": gives("() => (yes ? row : user), { toModel: ({ id }) => id }"),

    "an error with fields": gives("() => ({ error: new NoFunds() })", 77032),
    "one with inherited fields": after("class Late extends NoFunds {}", returns("Readonly<Late>", 77032)),
    "one that is made on the spot": gives("() => Object.assign(new Error(), { code: 1 })", 77032),
    "one that declares its stack again": after(
      "class Odd extends Error { declare stack: string; declare message: string; code = 1 }",
      returns("Odd", 77032),
    ),
    "an error with none": after(
      'class Gone extends Error { name = "Gone"; private id = 1; log() {} }',
      returns("Gone | ServerError"),
    ),

    "a container whose toJSON says nothing": after(
      "class Box<T> { value!: T; toJSON(): unknown { return this.value } }",
      returns("Box<User>", 77033),
    ),
    "one whose toJSON says too little": after(
      "class Box<T> { value!: T; toJSON(): { data: unknown } { return { data: this.value } } }",
      returns("Box<User>", 77033),
    ),
    "one that gives a list of anything": after(
      "class All { size = 1; toJSON(): unknown[] { return [] } }",
      returns("All", 77033),
    ),
    "one with no properties": after("abstract class Figure { abstract toJSON(): object }", returns("Figure", 77033)),
    "a package's collection": returns("Queue<string>", 77033),
    "a package's container with private fields": returns("Container<User>", 77033),
    "a package's container that shows what it holds": returns("Some<User>"),

    "a class with only private fields": after("class Money { #cents = 1; add() {} }", returns("Money[]", 77034)),
    "a mapped one": after("class Money { #cents = 1; add() {} }", returns("Readonly<Money>", 77034)),
    "a package's": returns("{ a: Opaque }", 77034),
    "a package's class with a toString": returns("number | Long", 77034),
    "a class of one's own with a toString": after(
      "class Point { x = 1; toString() { return text } }",
      returns("Point"),
    ),

    "classes that differ only by a field": after(
      "class Guest { id = 1 } class Admin { id = 1; token = text }",
      returns("Guest | Admin", 77035),
    ),
    "inferred ones": after(
      "class Guest { id = 1 } class Admin extends Guest { token = text }",
      gives("() => (yes ? new Guest() : new Admin())", 77035),
    ),
    "ones that differ further down": after(
      "class Guest { user = user } class Admin { user!: User & { token: string } }",
      returns("Guest | Admin", 77035),
    ),
    "one that hides the other's key": after(
      "class Login { id = 1; private token = text } class Pass { token = text }",
      returns("Login | Pass", 77035),
    ),
    "a discriminant that is widened": guestOr('id = 1; role = "admin"; token = text', 77035),
    "a discriminant": guestOr('id = 1; readonly role = "admin"; token = text'),
    "a method": guestOr("id = 1; role = text; token = text; ban() {}"),
    "fields of their own": guestOr("id = 1; token = text"),

    "toModel reads a value class": shows("(order) => order.total.format()", 77036),
    "it destructures one": shows("({ lines }) => lines.map(({ price }) => text + price)", 77036),
    "it hands one on": shows("(order) => describe(order.lines)", 77036),
    "it is given to a function": after(
      "const line = (each: (typeof order.lines)[0]) => each.sku;",
      shows("(order) => order.lines.map(line)", 77036),
    ),
    "it reads only what is stored": shows("({ id, lines, at }) => [id, lines.map((line) => line.sku), at.getTime()]"),
    "it writes one as JSON": shows("(order) => JSON.stringify(order)"),
    "it only passes one along": shows("(order) => ({ total: order.total })"),

    "it reads one whose codec cannot decode": gives(
      "() => order, { toModel: (order) => order.total.format(), codecs: [{ encode: (value: Amount) => text }] }",
      77036,
    ),
    "it reads one that has a codec": after(
      AMOUNT,
      gives("() => order, { toModel: (order) => order.total.format(), codecs: [amount] }"),
    ),

    "an annotated codec": coded("const other: typeof amount = amount;", "other", 77080),
    "a cast one": coded("", "amount as typeof amount", 77080),
    "one from a function": coded("const make = () => amount;", "make()", 77080),
    "one that can be replaced": coded("let other = amount;", "other", 77080),
    "a list from a function": coded("const all = () => [amount];", "...all()", 77080),
    "a constant's alias": coded("const all = { amount } as const;", "all.amount satisfies object"),
    "an empty codec": coded("", "{}", 77081),
    "two for one class": coded("", "amount, amount", 77081),
    "one for a primitive": coded("", "{ decode: (text: string) => BigInt(text) }", 77081),
    "one for two classes": coded("", "{ decode: (text: string) => new Date(text), encode: amount.encode }", 77081),
    "one that gives a promise": coded("", "{ decode: (_: string) => Promise.resolve(new Amount()) }", 77081),
    "one that takes null": coded("", "{ decode: (_: string | null) => new Amount() }", 77081),
    "a generic one": coded("", "{ encode: <T extends Amount>(value: T) => text }", 77081),
    "one that gives its own class": gives(
      "() => order.total, { codecs: [{ encode: (value: Amount) => value }] }",
      77081,
    ),
    "one that gives any": gives("(): Amount => loose, { codecs: [{ encode: (_: Amount) => loose }] }", 77031),
    "one that gives a literal with any": gives(
      "(): Amount => loose, { codecs: [{ encode: (_: Amount) => ({ loose }) }] }",
      77031,
    ),
    "one with a misspelt tag": gives(
      "(_: Amount) => 1, { codecs: [{ decode: (/** @maxLenght 5 */ _: string) => new Amount() }] }",
      77025,
    ),
    "one that cannot decode a parameter": gives(
      "(_: Amount) => 1, { codecs: [{ encode: (_: Amount) => text }] }",
      77012,
    ),
    "one that cannot decode a subclass": after(
      `${AMOUNT} class Fee extends Amount {}`,
      gives("(_: Fee) => 1, { codecs: [amount] }", 77012),
    ),
    "one for a look-alike class": after(
      "class A { add() {} } class B { add() {} }",
      gives("(): B => loose, { codecs: [{ encode: (_: A) => text }] }", 77034),
    ),
    "one that erases what a result holds": gives(`() => new Page(users), { codecs: [${PAGE}] }`, 77082),
    "or what a subclass holds": after(
      "class Users extends Page<User> {}",
      gives(`() => new Users(users), { codecs: [${PAGE}] }`, 77082),
    ),
    "or what a parameter holds": gives(`(_: Page<number>) => 1, { codecs: [${PAGE}] }`, 77082),
    "one that erases only plain values": gives(`() => new Page([1]), { codecs: [${PAGE}] }`),
    "one that sends nothing of what it erases": gives(
      "() => new Page(users), { codecs: [{ encode: (page: Page<unknown>) => page.items.length }] }",
    ),
    "one whose type argument is only a mark": after(
      "class Id<T> { constructor(readonly text: string) {} }",
      gives("(_: Id<User>) => 1, { codecs: [{ decode: (text: string) => new Id<unknown>(text) }] }"),
    ),
    "one that other type arguments skip": gives(
      "() => new Page([row]), { codecs: [{ encode: (page: Page<User>) => page.items.length }] }",
      77083,
    ),
    "one that an intersection skips": sendsAccount("(): Account & { users: User[] } => loose", 77083),
    "one that an assign skips": sendsAccount("() => Object.assign(account, { users })", 77083),
    "one that a spread skips": sendsAccount("() => [{ ...account, users }]", 77083),
    "one that a rest skips": sendsAccount("() => { const { id, ...rest } = account; return rest; }", 77083),
    "one that an Omit skips": sendsAccount('(): Omit<Account, "id"> => account', 77083),
    "one that an interface over an Omit skips": after(
      'interface Listed extends Omit<Account, "id"> { users: User[] }',
      sendsAccount("(): Listed => loose", 77083),
    ),
    "a Pick of its class": sendsAccount('(): Pick<Account, "id"> & { users: User[] } => loose'),
    "a Pick with a name": after('type Shown = Pick<Account, "id">;', sendsAccount("(): Shown => account")),
    "its class under a key": sendsAccount("() => ({ account, users })"),
    "one that gives an Omit of its class": gives(
      '() => account, { codecs: [{ encode: (value: Account): Omit<Account, "hash"> => value }] }',
    ),
    "one that gives the rest of its class": gives(
      "() => account, { codecs: [{ encode: ({ hash, ...rest }: Account) => rest }] }",
    ),
    "two whose classes look alike": after(
      "class A { id = 1 } class B { id = 1 }",
      gives("(): A | B => loose, { codecs: [{ encode: (_: A) => 1 }, { encode: (_: B) => 2 }] }", 77035),
    ),

    "a package's optional file": [
      "export const get = tool((): Rows => loose);",
      { returns: { type: "object", properties: { count: { type: "number" }, extra: {} }, required: ["count"] } },
    ],
    "a package's body": returns("Bytes", 77040),
    "a package's optional signal": returns("Upload", 77040),
    "one's own optional file": returns("{ blob?: Blob }", 77040),
  },
  { "node_modules/pkg/index.d.ts": PACKAGE },
);

test.for([
  ["async (text: string) => JSON.parse(text)", "Add `: Promise<unknown>` after the function's parameters"],
  ["(text: string) => Promise.resolve(JSON.parse(text))", "Add `: Promise<unknown>` after"],
  ["(text: string) => JSON.parse(text)", "Add `: unknown` after"],
  ["async function* (text: string) { yield JSON.parse(text); }", "Add `: AsyncGenerator<unknown>` after"],
  ["(error: any) => ({ error: error.response })", "Write `error: error.response as unknown`"],
  ["(data: any) => ({ data })", "Write `data: data as unknown`"],
  ["(a: any) => ({ 'b-c': a ?? 1 })", "Write `'b-c': (a ?? 1) as unknown`"],
  ["() => new (class { data = JSON.parse('1') })()", "Declare it as `data: unknown`"],
  ["() => Promise.allSettled([1])", "Write a return type"],
])("the error for %s shows the text to add", ([fn, edit]) => {
  const { diagnostics } = compileAndRun(
    `import { tool } from "toolsig"; export const get = () => tool(${fn}, { name: "a" });`,
  );
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining(edit)]);
});

describe.for([false, true])("a union of classes, minified: %s", (isMinified) => {
  const source = `import { tool } from "toolsig";
    class Guest { id = 1; readonly kind = "guest" }
    class Admin { id = 2; readonly kind = "admin"; token = "t" }
    class Reader { id = 3; read() {} }
    class Editor extends Reader { token = "t"; publish() {} }
    class Visitor { id = 4; visits = 1 }
    class Robot { id = 5; token = "t" }
    const carrying = <T extends object>(value: T): T => Object.assign(value, { token: "secret" });
    export const tagged = tool((): (Guest | Admin)[] => [carrying(new Guest()), new Admin()]);
    export const methods = tool((): (Reader | Editor)[] => [carrying(new Reader()), new Editor()]);
    export const fields = tool((): (Visitor | Robot)[] => [carrying(new Visitor()), new Visitor(), new Robot()]);
    export const mixed = tool((): (Visitor | { id: number; token: string })[] => [carrying(new Visitor()), { id: 6, token: "t" }]);`;

  test("sends no key that the instance's own class lacks", async () => {
    const { exports } = compileAndRun(source, (code) =>
      isMinified ? transformSync(`(() => {${code}})()`, { minify: true }).code : code,
    );
    expect(await Promise.all(["tagged", "methods", "fields", "mixed"].map((name) => told(exports[name])))).toEqual([
      [
        { id: 1, kind: "guest" },
        { id: 2, kind: "admin", token: "t" },
      ],
      [{ id: 3 }, { id: 3, token: "t" }],
      [{ id: 4 }, { id: 4, visits: 1 }, { id: 5, token: "t" }],
      [
        { id: 4, visits: 1 },
        { id: 6, token: "t" },
      ],
    ]);
  });
});

test("the items of a written type that contradicts itself are not sent whole", async () => {
  const { exports } = compileAndRun(`import { tool } from "toolsig";
    type Hidden = { id: number; pin: string } & { pin: undefined };
    export const get = tool((): Hidden[] => [{ id: 1, hash: "secret" } as never]);`);
  expect(await told(exports.get)).toEqual(["[Not shown]"]);
});

test("content of one's own that has more than MCP's blocks is sent as data", async () => {
  const { exports } = compileAndRun(`import { tool } from "toolsig";
    export const get = tool(() => ({ content: [{ type: "text", text: "Hi", marks: ["bold"] }] }));`);
  expect(await told(exports.get)).toEqual({ content: [{ type: "text", text: "Hi", marks: ["bold"] }] });
});

test("content() beside an object is not taken for that object", async () => {
  const { exports } = compileAndRun(`import { content, tool } from "toolsig";
    export const get = tool(() => [true, false].map((isText) => (isText ? content("a", "b") : { id: 1 })));`);
  expect(await told(exports.get)).toEqual(["a\nb", { id: 1 }]);
});
