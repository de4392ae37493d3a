// The rules of `check` and `needsApproval` must fit the tool, whether or not types are checked.
import { type Case, testCases } from "./cases.js";

const PRELUDE = `
interface User { role: string }
const pay = (amount: number, note = "") => amount + note;
const order = ({ amount }: { amount: number }, user: Context<User>) => amount + user.role;
enum Env { Test, Live }
const purge = (o: { ids: Set<string>; at?: Date; env: Env; sizes: Map<string, number>; when: Date | string }) => o;
declare function later(): number;
const refund = (id: string, cents = 5000) => id + cents;
const viaRefund = (o: { cents?: number }) => refund("a", o.cents);
const take = ({ id, cents = 5000 }: { id: string; cents?: number }) => id + cents;
const list = (o: { size?: number; page?: number } = { size: 9 }) => o;
const listLate = (o: { size?: number; page?: number } = { size: later() }) => o;
const listTagged = (o: { /** @default 9 */ size?: number; page?: number }) => o;
interface Bank { send(cents?: number): void }
class Local implements Bank { send(cents = 5000) {} }
declare const bank: Bank;
declare function wire(to: string, cents?: number): void;
`;
const rule = (fn: string, text: string, expected: number[]): Case => [
  `tool(${fn}, { needsApproval: ${text} });`,
  expected,
];
const verdict = (type: string, expected: number[]): Case => [
  `declare const verdict: ${type}; tool(pay, { check: () => verdict });`,
  expected,
];
const late = (fn: string, lateDefaults: string[][] | undefined): Case => [
  `const t = tool(${fn}, { needsApproval: () => false });`,
  { lateDefaults },
];

testCases(PRELUDE, {
  "the tool's own arguments": rule("pay", "(amount, note) => amount > note.length", []),
  "under other names": rule("pay", "(n, _text) => n.toFixed() === `1`", []),
  "an object and a context": rule("order", '(args, context) => args.amount > 100 && context.role !== "admin"', []),
  "all of them at once": rule("pay", "(...args) => args[0] > 100", []),
  "a name at another position": rule("pay", '(note) => note === "big"', [77055]),
  "in a check": ["tool(pay, { check(_note, amount) { return amount; } });", [77055]],
  "a destructured name at another position": rule("order", "(_, amount) => amount > 100", [77055]),
  "destructured arguments": rule("pay", "({ amount }) => amount > 100", [77056]),
  "a property of the arguments": rule("pay", "(a) => (a as any).amount > 100", [77056]),
  "by index": rule("pay", '(a) => a["amount"] > 100', [77056]),
  "destructured in the body": rule("pay", "function (a) { const { amount } = a; return amount > 100; }", [77056]),
  "handed on whole": rule("pay", "(args) => JSON.stringify(args).length > 9", [77056]),
  "a name that the primitive has too": rule(
    "(length: string) => length",
    "(a) => a.length === `long`, name: `t`",
    [77056],
  ),
  "a context that the tool lacks": rule("later", "(_, context) => !context", [77056]),
  "a context in another's place": rule("pay", "(_, context) => !context", [77056]),
  "an object that is not flattened": rule("(user: User, to: string) => to", "({ user }) => !user, name: `t`", [77056]),
  "by name": ["const large = ({ amount }: any) => amount > 100;\ntool(pay, { needsApproval: large });", [77056]],
  "only declared": [
    "declare function needsApproval(a: { amount: number }): boolean;\ntool(pay, { needsApproval });",
    [77056],
  ],
  "from a factory": [
    "const over = (n: number) => (a: any) => a.amount > n;\ntool(pay, { needsApproval: over(1) });",
    [77056],
  ],
  "in shared options": [
    "const options = { needsApproval: ({ amount }: any) => amount > 1 };\ntool(pay, { ...options });",
    [77056],
  ],
  "a fitting rule by name": [
    "const large = (note: number, strict = true) => note > 100 && strict;\ntool(pay, { needsApproval: large });",
    [],
  ],
  "a schema as the check": [
    'import { z } from "zod";\ntool(pay, { check: z.object({ amount: z.number().max(5) }) });',
    [],
  ],

  "values that are not JSON": rule(
    "purge",
    '({ ids, at, env, sizes, when }) => [...ids].length > sizes.size || env === Env.Live || at?.toISOString() === "" || typeof when === "string"',
    [],
  ),

  "a constant default is not late": late("pay", undefined),
  "a run-time initialiser": late("(id: string, amount = later()) => id + amount", [["amount"]]),
  "a destructuring one": late(
    "(id: string, { paging: { size = later(), page = 1 } }: { paging: { size?: number; page?: number } }) => 1",
    [["paging", "size"]],
  ),
  "a flattened parameter's": late("(all: { a?: number; b?: number } = { a: later() }) => all", [["a"], ["b"]]),
  "one in a list": late("([, x = 1]: [number, number?]) => x", [["input", "1"]]),
  "one that the schema has no place for": late("({ max = 5 }: Record<string, number>) => max", [["input", "max"]]),
  "one of a function that is only declared": [
    "declare function send(to: string, cents?: number): void;\nconst t = tool(send, {});",
    { lateDefaults: [["cents"]] },
  ],
  "a callee's default": late("(n: number, text?: string) => pay(n, text)", [["text"]]),
  "unless the tool has its own": late('(n: number, text = "a") => pay(n, text)', undefined),
  "or the value is required": late("(n: number, text: string) => pay(n, text)", undefined),
  "or is not the model's": late("(n: number, text?: string) => pay(n)", undefined),
  "in a longer body": late("(n?: number) => { refund(`a`, n); return 1; }", [["n"]]),
  "behind a second wrapper": late("(n?: number) => viaRefund({ cents: n })", [["n"]]),
  "for a value that is worked out": late("(dollars?: number) => refund(`a`, dollars && dollars * 100)", [["dollars"]]),
  "for a property": late("(o: { id: string; n?: number }) => refund(o.id, o.n)", [["n"]]),
  "a callee's destructured default": late("(id: string, n?: number) => take({ id, cents: n })", [["n"]]),
  "for a whole object": late("(o: { id: string; cents?: number }) => take(o)", [["cents"]]),
  "for one that is not flattened": late("(a: 1, o: { id: string; cents?: number }) => take(o)", [["o", "cents"]]),
  "for the rest of one": late("({ id, ...rest }: { id: string; cents?: number }) => take({ id, ...rest })", [
    ["cents"],
  ]),
  "a callee's default object": late("(o?: { size?: number; page?: number }) => list(o)", [["size"]]),
  "one that is made late": late("(o?: { size?: number; page?: number }) => listLate(o)", [["size"], ["page"]]),
  "a callee's default tag": late("(o: { size?: number; page?: number }) => listTagged(o)", [["size"]]),
  "an implementation's": late("(n?: number) => bank.send(n)", [["n"]]),
  "that of a callee that is only declared": late("(to: string, n?: number) => wire(to, n)", [["n"]]),
  "a callee's default beside an input": [
    `declare const input: import("toolsig").InputSchema<{ n?: number }, { n?: number }>;
    const t = tool(({ n }) => refund("a", n), { input, needsApproval: ({ n = 0 }) => n > 1 });`,
    { lateDefaults: [["n"]] },
  ],
  "a tool with no options pays no bytes": ["const t = tool((n = later()) => n);", { lateDefaults: undefined }],
  "unless it wraps another": ["const a = tool((n = later()) => n, {});\nconst t = tool(a);", { lateDefaults: [["n"]] }],
});

const READ = [
  "void",
  "Promise<boolean>",
  "true | string",
  "false | undefined",
  "string | RangeError | null | undefined",
  "User",
  "User | null",
  "{ success: true; error?: never } | { success: false; error: Error }",
  "{ value: number; issues?: undefined } | { issues: string[] }",
  "any",
];
const MISREAD = [
  "User | undefined",
  "Promise<boolean | undefined>",
  "number | void",
  "string[]",
  "Promise<readonly User[]>",
  "{ ok: boolean }",
  "{ valid: true } | { valid: false; why: string }",
  "{ isOk(): boolean }",
  "{ value: number; error?: Error }",
];

testCases(PRELUDE, {
  ...Object.fromEntries(READ.map((type) => [`a check that gives ${type}`, verdict(type, [])])),
  ...Object.fromEntries(MISREAD.map((type) => [`a check that gives ${type}`, verdict(type, [77067])])),
  "one that objects only sometimes": ["tool(pay, { check(amount) { if (amount > 1) return false; } });", []],
  "one of fromSchema": [
    'import { fromSchema } from "toolsig"; fromSchema({ name: "t" }, () => 1, { check: () => ({ ok: false }) });',
    [77067],
  ],
});
