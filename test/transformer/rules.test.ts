// The rules of `check` and `needsApproval` must fit the tool, whether or not types are checked.
import { type Case, testCases } from "./cases.js";

const PRELUDE = `
interface User { role: string }
const pay = (amount: number, note = "") => amount + note;
const order = ({ amount }: { amount: number }, user: Context<User>) => amount + user.role;
enum Env { Test, Live }
const purge = (o: { ids: Set<string>; at?: Date; env: Env; sizes: Map<string, number>; when: Date | string }) => o;
declare function later(): number;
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
  `const t = tool(${fn}, {});`,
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
