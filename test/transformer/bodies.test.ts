// What a tool's own body calls: a wrapper takes on its callee's guards, and any other use of a guarded function is an error.
import { expect, test } from "vitest";
import { type Case, testCases } from "./cases.js";
import { VIRTUAL_FILE } from "./compile.js";
import { analyseOnClassic } from "./engines.js";

const PRELUDE = `
interface User { id: string }
/**
 * Refunds an order.
 * @param id The order
 * @param cents How much
 * @maximum 100
 * @returns A receipt
 * @destructive
 */
function refund(id: string, cents: number) { return id + cents; }
/** Charges. @param cents @maximum 100 */
function charge(cents: number) { return cents; }
function find(query: string, user: Context<User>) { return query + user.id; }
class Billing {
  /** Wipes. @destructive */ wipe(id: string) { return id; }
  /** Reads. @param size @maximum 9 */ read(size: number) { return size; }
}
const billing = new Billing();
const guarded = tool((id: string) => id, { needsApproval: true });
declare const Sum: import("toolsig").InputSchema<{ n: number }, { n: number }>;
const parsed = tool(({ n }) => n, { input: Sum });
const inTransaction = <T>(work: () => T) => work();
`;
const text = { type: "string" };
const id = { ...text, description: "The order" };
const cents = { type: "number", description: "How much", maximum: 100 };
const refunds = { hints: { destructive: true }, description: "Refunds an order.", properties: { id, cents } };
const asks = { hints: { destructive: true } };
const capped = { properties: { n: { type: "number", maximum: 100 } } };
const of = (fn: string, expected: Case[1], before = ""): Case => [`${before}\nconst t = tool(${fn});`, expected];
const handled = (handler: string, expected: Case[1]): Case => [
  `import { fromSchema } from "toolsig";\nconst t = fromSchema({ name: "t" }, ${handler});`,
  expected,
];
const body = (parameters: string, work: string, expected = [77079], before = ""): Case =>
  of(`async (${parameters}) => { ${work}; return "done"; }`, expected, before);
const indirect = "(id: string, /** @maximum 100 */ cents: number) => inTransaction(() => refund(id, cents))";

testCases(
  PRELUDE,
  {
    "a direct call": of("(id: string, cents: number) => refund(id, cents)", {
      ...refunds,
      returns: { ...text, description: "A receipt" },
    }),
    "in a block": of("async function (id: string, cents: number) { return await refund(id, cents); }", refunds),
    "whose result is dropped": of("(id: string, cents: number) => { refund(id, cents); }", refunds),
    "in another order": of("(cents: number, id: string) => refund(id as string, cents!)", refunds),
    "with the context": of("(cents: number, user: Context<User>) => refund(user.id, cents)", {
      ...asks,
      properties: { cents },
    }),
    "with a constant": of("(id: string) => refund(id, 5)", { ...asks, properties: { id } }),
    "with a fallback": of("(n?: number) => charge(n ?? 5)", capped),
    destructured: of("({ id, cents }: { id: string; cents: number }) => refund(id, cents)", refunds),
    "by property": of("(args: { id: string; cents: number }) => refund(args.id, args['cents'])", refunds),
    spread: of("(...args: [id: string, cents: number]) => refund(...args)", refunds),
    "into an object": of(
      "(n: number) => pay({ cents: n })",
      capped,
      "const pay = (_: { /** @maximum 100 */ cents: number }) => 1;",
    ),
    "into a rest parameter": of(
      "(n: number) => sum(1, n)",
      capped,
      "/** @maximum 100 */ type Small = number;\nconst sum = (...all: Small[]) => 1;",
    ),
    "a whole object": of(
      "(o: { n: number }) => pay(o)",
      capped,
      "/** @param order.n @maximum 100 */ const pay = (order: { n: number }) => 1;",
    ),
    "an integer": of("(n: number) => f(n)", { properties: { n: { type: "integer" } } }, "const f = (n: Int) => n;"),
    "through two wrappers": of(
      "(id: string, cents: number) => first({ id, cents })",
      refunds,
      "const first = (o: { id: string; cents: number }) => refund(o.id, o.cents);",
    ),
    "behind a generic wrapper": of(
      "pass((id: string, cents: number) => refund(id, cents))",
      refunds,
      "const pass = <A extends unknown[], R>(f: (...a: A) => R) => (...a: A) => f(...a);",
    ),
    "in a factory": of("make()", refunds, "const make = () => (id: string, cents: number) => refund(id, cents);"),
    "through a module": of(
      "(id: string) => all.drop(id)",
      { ...asks, description: "Drops." },
      'import * as all from "./own.js";',
    ),
    "the overload that is called": of(
      "(n: number) => send(n)",
      { ...asks, ...capped, description: "By number." },
      `/** By name. @param to @maxLength 3 @destructive */ function send(to: string): void;
      /** By number. @param to @maximum 100 */ function send(to: number): void;
      function send(to: unknown) {}`,
    ),
    "the wrapper's own words and bounds come first": of(
      "(/** Which */ id: string, /** @minimum 1 @maximum 50 */ cents: number) => refund(id, cents)",
      {
        description: "Mine.",
        properties: { id: { ...text, description: "Which" }, cents: { ...cents, minimum: 1, maximum: 50 } },
      },
      "/** Mine. */",
    ),
    "a default that breaks the callee's bound": of("(n = 500) => charge(n)", [77023]),
    "an untyped value cannot take the bound": of("(n: any) => charge(n)", [77021]),
    "a context that is passed on": of("(q: string, user: User) => find(q, user)", { args: ["q", "@context"] }),
    "an internal parameter": of(
      "(n: number, force?: boolean) => f(n, force)",
      { properties: { n: { type: "number" } } },
      "const f = (n: number, /** @internal */ force = false) => n;",
    ),
    "the statement waives approval": of(
      "(id: string) => refund(id, 1)",
      { hints: { destructive: false } },
      "/** @destructive false */",
    ),
    "a package's guards hold, but not its words": of(
      "(n: number) => pay(n)",
      { ...asks, ...capped, description: undefined },
      'import { pay } from "./node_modules/bank/index.js";',
    ),
    "a method's too": of("(id: string) => billing.wipe(id)", { ...asks, description: undefined }),
    "and its constraints": of("(n: number) => billing.read(n)", { properties: { n: { type: "number", maximum: 9 } } }),

    "by call": of("(n: number) => charge.call(null, n)", capped),
    "by apply": of("(n: number) => charge.apply(null, [n])", capped),
    "by Reflect": of("(n: number): number => Reflect.apply(charge, null, [n])", capped),
    "by bind": of("(n: number) => charge.bind(null, n)()", capped),
    "by arguments": of("function (n: number) { return charge(arguments[0]); }", capped),
    "but not by a method named call": of("(n: number) => rpc.call(n)", capped, "const rpc = { call: charge };"),
    "one of two": of("(n: number) => (Date.now() ? charge : Math.abs)(n)", capped),
    "by a constant key": of("(n: number) => all[KEY](n)", capped, 'const all = { charge }, KEY = "charge";'),

    "a changed value": of("(dollars: number) => charge(dollars * 100)", [77071]),
    "with a constraint of its own": of("(/** @maximum 1 */ dollars: number, n: number) => charge(dollars * n)", []),
    "with a check": of("(dollars: number) => charge(dollars * 100), { check: (dollars) => dollars < 1 }", []),
    "a word that picks a value": of("(plan: `a` | `b`) => charge({ a: 1, b: 2 }[plan])", []),
    "which answers for no other": of("(plan: `a` | `b`, n: number) => charge({ a: 1, b: 2 }[plan] * n)", [77071]),
    "a list's length": of("(ids: string[]) => charge(ids.length)", [77071]),
    "a context that the model would make": of("(q: string, id: string) => find(q, { id })", [77071]),
    "an internal property": of(
      "(force: boolean) => f({ force })",
      [77071],
      "const f = (_: {\n/** @internal */\nforce?: boolean }) => 1;",
    ),

    "in a callback": of(indirect, [77070]),
    "among other statements": of("(id: string) => { console.log(id); return billing.wipe(id); }", [77070]),
    "as a value": of("(ids: string[]) => ids.map(billing.wipe.bind(billing))", [77070]),
    "in an argument": of("(id: string) => find(refund(id, 1), { id: `me` })", [77070]),
    "under another name": of("(id: string) => [same(id, 1)]", [77070], "const same = refund;"),
    "destructured in the body": of("(id: string) => { const { wipe } = billing; return wipe(id); }", [77070]),
    "through call": of("(id: string) => [refund.call(null, id, 1)]", [77070]),
    "a setter": of(
      "(n: number) => { box.size = n; }",
      [77070],
      "const box = { /** @destructive */ set size(n: number) {} };",
    ),
    "a getter": of(
      "() => queue.next.id",
      [77070],
      "const queue = { /** @destructive */ get next() { return { id: 1 }; } };",
    ),
    "behind a cast": of("(id: string): string => (billing as any).wipe(id)", [77070]),
    "by any key": of("(key: string): string => (billing as any)[key](`1`)", [77070]),
    "from a spread table": of("(k: `a`) => [all[k]].length", [77070], "const some = { a: refund }, all = { ...some };"),
    "from a module's values": of("() => Object.values(own).length", [77070], 'import * as own from "./own.js";'),
    "from a module that is loaded": of('(id: string) => import("./own.js").then((own) => own.drop(id))', [77070]),
    "destructured from one": of('(id: string) => import("./own.js").then(({ drop }) => drop(id))', [77070]),
    "a constructor behind a cast": of(
      "() => { new (Job as typeof Job)(); }",
      [77070],
      "class Job { /** @destructive */ constructor() {} }",
    ),
    "from a table": of("(kind: `a`) => [table[kind](`1`, 1)]", [77070], "const table = { a: refund };"),
    "from a table's values": of("() => Object.values(all).map((f) => f(`1`, 1))", [77070], "const all = { refund };"),
    "a constructor": of("() => { new Job(); }", [77070], "class Job { /** @destructive */ constructor() {} }"),
    "but not any constructor": of(
      "() => { new Job(); new Billing(); new Error(); }",
      [],
      "/** @destructive */ class Job { constructor() {} }",
    ),
    "a method that the model picks": of("(action: `wipe` | `read`) => billing[action](1 as never)", [77070]),
    "unless it cannot pick that one": of("(action: `read`) => [billing[action](1)]", []),
    "an export that the model picks": of(
      "(name: keyof typeof own) => [own[name]].length",
      [77070],
      'import * as own from "./own.js";',
    ),
    "a package's": of("(n: number) => [pay(n)]", [77070], 'import { pay } from "./node_modules/bank/index.js";'),
    "in a method": [
      'class Shop { close(id: string) { return [refund(id, 1)]; } }\ntoolsOf(new Shop(), ["close"]);',
      [77070],
    ],
    "a tool with an approval": of("(id: string) => guarded(id)", [77070]),
    "a tool with a check": of(
      "(n: number) => [checked(n)]",
      [77070],
      "const checked = tool(charge, { check: () => true });",
    ),
    "a tool with an input": of("(n: number) => parsed({ n })", [77070]),
    "unless the tool has its own": of("(sum: { n: number }) => [parsed(sum)], { input: Sum }", []),
    "a tool with a narrowed parameter": of(
      "(id: string) => [narrowed(id)]",
      [77070],
      'const narrowed = tool((id: string) => id, { parameters: { id: { enum: ["a"] } } });',
    ),
    "but not a described one": of(
      "(id: string) => [described(id)]",
      [],
      'const described = tool((id: string) => id, { parameters: { id: { description: "Its id" } } });',
    ),
    "a handler that is destructive": handled("billing.wipe.bind(billing)", [77076]),
    "a handler that is tagged": handled("/** @destructive */ () => 1", [77076]),
    "a handler that wraps a destructive function": handled("() => refund(`a`, 1)", [77076]),
    "a handler that names one": handled("() => [refund(`a`, 1)]", [77076]),
    "a handler that calls a tool with an approval": handled("() => guarded(`a`)", [77076]),
    "a handler that hides one": handled("guarded.bind(null)", [77076]),
    "but not one that is such a tool": handled("guarded", []),
    "nor one whose schema stands for an input": handled("(sum: { n: number }) => parsed(sum)", []),
    "nor one that may be any function": handled("[find, refund][0] as () => string", []),
    "nor one whose options answer for it": handled("() => refund(`a`, 1), { needsApproval: false }", []),
    "a handler's default beside a rule": handled(
      "({ n = 9 }: { n?: number }) => n, { needsApproval: ({ n }: { n?: number }) => Number(n) > 5 }",
      [77078],
    ),
    "but not where every call is asked about": handled("({ n = 9 }: { n?: number }) => n, { needsApproval: true }", []),
    "an approval in the definition": [
      `import { fromSchema } from "toolsig";
      declare const theirs: { description: string; needsApproval?: boolean };
      fromSchema({ name: "t", ...theirs }, () => 1);
      fromSchema({ name: "u", ...theirs }, () => 1, { needsApproval: theirs.needsApproval });`,
      [77077],
    ],
    "a handler whose definition answers for it": [
      'fromSchema({ name: "t", annotations: { destructiveHint: true } }, () => refund(`a`, 1));\nimport { fromSchema } from "toolsig";',
      [],
    ],
    "one that asks by its hints": of(
      "(n: number) => h(n)",
      [77070],
      "const h = tool(charge, { hints: { destructive: true } });",
    ),
    "one that wraps a destructive function": of(
      "(id: string) => [w(id)]",
      [77070],
      "const w = tool((id: string) => refund(id, 1));",
    ),
    "one that is only declared": of("(n: number) => theirs(n)", [77070], "declare const theirs: Tool<typeof charge>;"),
    "options that may state nothing": of(
      `${indirect}, options`,
      [77070],
      "declare const options: { needsApproval?: true };",
    ),
    "one of toolsOf's": of("(id: string) => [all.wipe(id)]", [77070], 'const all = toolsOf(billing, ["wipe"]);'),
    "once for each function": of("(id: string) => [refund(id, 1), refund(id, 2), billing.wipe(id)]", [77070, 77070]),
    "through an interface that it implements itself": [
      `interface S { wipe(id: string): string }
      class Logged implements S { constructor(private inner: S) {} wipe(id: string) { console.log(id); return this.inner.wipe(id); } }
      toolsOf(new Logged(billing), ["wipe"]);`,
      [77070],
    ],
    "until the tool is destructive": of(indirect, asks, "/** @destructive */"),
    "or is not": of(indirect, [], "/** @destructive false */"),
    "or asks": of(`${indirect}, { needsApproval: true }`, []),
    "or checks": of(`${indirect}, { check: () => true }`, []),
    "only its own body is read": of(
      "(id: string) => [tidy(id)]",
      { hints: undefined },
      "const tidy = (id: string) => [refund(id, 1)];",
    ),
    "nor is a type, a schema or a toolset": of(
      "(id: Parameters<typeof refund>[0]) => [guarded.schema.name, toolset({ guarded }).schemas.length]",
      [],
    ),
    "nor another function of the same name": of(
      "(id: string) => { const refund = (x: string) => x; return refund(id); }",
      [],
    ),

    "a constraint that is passed by": body("n: number", "await charge(n)"),
    "in an expression": of("(n: number) => String(charge(n))", [77079]),
    "though the tool is destructive": body("n: number", "refund(`a`, n)", [77079], "/** @destructive */"),
    "or tests the value itself": body("n: number", "if (n < 0) n = 0; charge(n)"),
    "or has another constraint": body("/** @minimum 1 */ n: number", "charge(n)"),
    "or a looser one": body("/** @maximum 101 */ n: number", "charge(n)"),
    "or a looser one in hexadecimal": body("/** @maximum 0x100 */ n: number", "charge(n)"),
    "or a choice that breaks it": body("n: 1 | 500", "charge(n)"),
    "a method's that is passed by": body("n: number", "billing.read(n)"),
    "one that is named like a list's": body(
      "n: number",
      "new R<1>().find(n)",
      [77079],
      "class R<T> { find(n: Int) {} }",
    ),
    "one in a package's interface": body(
      "n: number",
      "store.put(n)",
      [77079],
      `import { type Store, store } from "./node_modules/store/index.js";
      class Mine implements Store { put(/** @maximum 9 */ n: number) {} }`,
    ),
    "a constructor's": body("n: number", "new Job(n)", [77079], "class Job { constructor(n: Int) {} }"),
    "one behind a wrapper": body("n: number", "pay(n)", [77079], "const pay = (n: number) => charge(n);"),
    "a context that is passed by": body("q: string, user: User", "find(q, user)"),
    "a part of one": body("q: string, id: string", "const user = { id }; find(q, user)"),
    "an internal that is passed by": body("n: 1", "f(n)", [77079], "const f = (/** @internal */ n?: 1) => n;"),
    "by a local name": body("o: { n?: number }", "const { n } = o; const cents = n ?? 1; charge(cents)"),
    "in a loop": body("all: { n: number }[]", "for (const { n } of all) charge(n)"),
    "for each item": body("all: number[]", "all.forEach((n) => charge(n))"),
    "as a list's callback": of("(all: number[]) => all.map(charge)", [77079]),
    "unless the tool has that constraint": body("/** @maximum 100 */ n: number", "charge(n)", []),
    "or a tighter one": body("/** @exclusiveMaximum 50 */ n: number", "charge(n)", []),
    "or a choice within it": body("n: 1 | 100", "charge(n)", []),
    "or a choice of words": body("s: `a` | `b`", "f(s)", [], "const f = (/** @maxLength 3 */ s: string) => s;"),
    "or has it on its items": body("all: Small[]", "all.map(charge)", [], "/** @maximum 9 */ type Small = number;"),
    "or takes the context": body("q: string, user: Context<User>", "find(q, user); find(q, { id: user.id })", []),
    "or has a check": of("(n: number) => [charge(n)], { check: (n) => n < 9 }", []),
    "or is made of a tool that has": of("a", [], "const a = tool((n: number) => [charge(n)], { check: () => true });"),
    "or changes the value": body("n: number", "charge(Math.min(n, 100)); charge(5)", []),
    "or replaces it": body("n: number", "n = Math.min(n, 100); charge(n)", []),
    "or passes another of that name": body("n: number", "[1].map((n) => charge(n)); { const n = 1; charge(n); }", []),
    "or a helper does": body("n: number", "tidy(n)", [], "const tidy = (n: number) => [charge(n)];"),
    "a name that is defined by itself": body("n: number", "var a: any = { a }; charge(a)", []),

    "an unknown callee": ["const make = (send: (to: string) => void) => tool((to: string) => send(to));", []],
    "that is typed as a guarded function": ["const make = (f: typeof charge) => tool((n: number) => f(n));", capped],
    "in a property": [
      "const make = (deps: { refund: typeof refund }) => tool((id: string) => deps.refund(id, 1));",
      asks,
    ],
    "through an alias": ["type F = typeof charge;\nconst make = (f?: F) => tool((n: number) => f?.(n));", capped],
    "as a method": ['const make = (f: Billing["wipe"]) => tool((id: string) => f(id));', asks],
    "in a variable": of("(n: number) => f(n)", capped, "let f: typeof charge;"),
    "at the foot of a diamond of factories": of(
      "level40()",
      [77062],
      `const both = <A extends unknown[]>(f: (...a: A) => string, g: (...a: A) => string) => (...a: A) => f(...a) + g(...a);
      const level0 = () => refund;
      ${Array.from({ length: 40 }, (_, n) => `const level${n + 1} = () => both(level${n}(), level${n}());`).join("\n")}`,
    ),
    "in a pattern": ["const make = ({ f }: { f: typeof billing.wipe }) => tool((id: string) => [f(id)]);", [77070]],
    "at the foot of a diamond of wrappers": of(
      "level40",
      { ...asks, properties: { id, cents } },
      `const both = <A extends unknown[]>(f: (...a: A) => string, g: (...a: A) => string) => (...a: A) => f(...a) + g(...a);
      const level0 = refund;
      ${Array.from({ length: 40 }, (_, n) => `const level${n + 1} = both(level${n}, level${n});`).join("\n")}`,
    ),
    "that may be a guarded function": [
      "[(n: number) => n, charge].map((f) => tool((n: number) => f(n), { name: `t` }));",
      [77072],
    ],
    "from an imported list": [
      'import { all } from "./own.js";\nall.map((f) => tool((id: string) => inTransaction(() => f(id)), { name: `t` }));',
      [77072],
    ],
    "from a list of a record's entries": [
      "const all: Record<string, (n: number) => number> = { charge };\n[all.charge!].map((f) => tool((n: number) => f(n), { name: `t` }));",
      [77072],
    ],
    "from a record": [
      "const all: Record<string, (n: number) => number> = { charge };\nconst t = tool((n: number) => all.charge!(n));",
      [77072],
    ],
    "in a helper that makes tools of any name": [
      "export const make = (name: string, f: (id: string) => void) => tool((id: string) => f(id), { name });",
      [77072],
    ],
    "unless it cannot fit": [
      "[charge].length;\nconst make = (send: (to: string) => void) => tool((to: string) => send(to));",
      [],
    ],

    "a factory's comment": [
      "/** Runs a command. @param options How @param n How many @maximum 100 */\nconst bash = (options?: object) => tool((n: number) => n);",
      {
        name: "bash",
        description: "Runs a command.",
        properties: { n: { ...capped.properties.n, description: "How many" } },
      },
    ],
    "above a function": [
      "/** Drops. @destructive */\nfunction make({ a }: { a: 1 }) { const drop = tool(() => a); return drop; }",
      { ...asks, name: "drop", description: "Drops." },
    ],
    "above a method": [
      "class A {\n/** Lists. */\nlist() { return tool(() => 1); } }",
      { name: "list", description: "Lists." },
    ],
    "a nearer comment and name win": [
      "/** Makes it. */\nconst make = () => tool(charge);",
      { name: "charge", description: "Charges." },
    ],
    "it cannot waive the function's own tag": ["/** @destructive false */\nconst make = () => tool(refund);", asks],
    "but answers for the body": [`/** @destructive false */\nconst make = () => tool(${indirect});`, []],
    "not where it makes several": [
      "/** Makes them. */\nconst make = () => ({ a: tool(() => 1) });",
      { description: undefined },
    ],
  },
  {
    "own.ts":
      "/** Drops. @destructive */\nexport function drop(id: string) {}\nexport const all = [(id: string) => {}];\nall.push(drop);",
    "node_modules/store/index.d.ts":
      "export interface Store { put(n: number): void }\nexport declare const store: Store;",
    "node_modules/bank/index.d.ts":
      "/** Pays. @param n Cents @maximum 100 @destructive */\nexport declare function pay(n: number): void;",
  },
);

test("the error lists every guard", () => {
  const source = `import { type Context, tool } from "toolsig";${PRELUDE}const t = tool(${indirect});`;
  const [{ diagnostics }] = analyseOnClassic({ [VIRTUAL_FILE]: source });
  expect(diagnostics).toMatchObject([
    { message: expect.stringContaining("`@destructive`, `@maximum 100` on `cents`") },
  ]);
});
