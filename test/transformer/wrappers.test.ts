// Names are proved, and guards are kept or reported.
import { testCases } from "./cases.js";

const PRELUDE = `
interface User { id: string }
/** Pays. @param from Who pays @param to Who is paid */
function transfer(from: string, to: string) { return from + to; }
/**
 * Charges a card.
 * @param cents In cents
 * @minimum 50
 */
function charge(cents: number) { return cents; }
/** Searches. @param query The words */
function search(query: string, { size = 10 }: { size?: number }) { return query + size; }
const find = (query: string, user: Context<User>) => query + user.id;
const withRetry = <A extends unknown[], R>(fn: (...args: A) => R) => (...args: A) => fn(...args);
declare function withLog<F extends (...args: any[]) => unknown>(fn: F): F;
const plain = tool((id: string) => id);
const guarded = tool((id: string) => id, { needsApproval: true });
`;
const text = { type: "string" };
const dollars = { properties: { dollars: { type: "number", maximum: 100 } } };
const from = { ...text, description: "Who pays" };
const to = { ...text, description: "Who is paid" };
const searches = {
  description: "Searches.",
  properties: { query: { ...text, description: "The words" }, size: { type: "number", default: 10 } },
};
const cents = { properties: { cents: { type: "number", description: "In cents", minimum: 50 } } };
const hidesUser = { args: ["q", "@context"] };
const asks = { hints: { destructive: true } };

testCases(
  PRELUDE,
  {
    "a rest parameter of type any is a list": [
      "const t = tool((...parts: any): number => parts.length);",
      { properties: { parts: { type: "array", items: {} } } },
    ],
    "a converting wrapper has its own names": [
      `const inDollars = <R>(fn: (cents: number) => R) => (/** @maximum 100 */ dollars: number) => fn(dollars * 100);
      const t = tool(inDollars(charge));`,
      dollars,
    ],
    "and those of the comment on its return": [
      `function inDollars(fn: (cents: number) => number) {
        /** @param dollars @maximum 100 */
        return (dollars: number) => fn(dollars * 100);
      }
      const t = tool(inDollars(charge));`,
      dollars,
    ],
    "and those of its own comment": [
      `/** @param fn The function @param dollars @maximum 100 */
      function inDollars(fn: (cents: number) => number) { return (dollars: number) => fn(dollars * 100); }
      const t = tool(inDollars(charge));`,
      dollars,
    ],
    "even if it is typed as the function that it wraps": [
      `const inDollars = (fn: typeof charge): typeof charge => (/** @maximum 100 */ dollars) => fn(dollars * 100);
      const t = tool(inDollars(charge));`,
      dollars,
    ],
    "or has a type parameter that it casts to": [
      `const inDollars = <N extends number>(fn: (cents: N) => N) => (/** @maximum 100 */ dollars: N) => fn((dollars * 100) as N);
      const t = tool(inDollars(charge));`,
      dollars,
    ],
    "a constraint that cannot be placed is an error": [
      `const inDollars = (fn: (n: number) => number) => (n: number) => { n *= 100; return fn(n); };
      const t = tool(inDollars(charge));`,
      [77052],
    ],
    "a generic flip moves the names": [
      `const flip = <A, B, R>(fn: (a: A, b: B) => R) => (b: B, a: A) => fn(a, b);
      const t = tool(flip(transfer));`,
      { properties: { from, to }, required: ["to", "from"], args: undefined },
    ],
    "a flip of one type keeps its own": [
      `const flip = <T, R>(fn: (a: T, b: T) => R) => (b: T, a: T) => fn(a, b);
      const t = tool(flip(transfer));`,
      { properties: { b: text, a: text } },
    ],
    "as does one that uses the same names": [
      `const flip = (fn: (a: string, b: string) => string) => (to: string, from: string) => fn(from, to);
      const t = tool(flip(transfer));`,
      { properties: { from: text, to: text }, required: ["to", "from"], args: undefined },
    ],
    "a rest of type parameters": ["const t = tool(withRetry(search));", searches],
    "the same function type": ["const t = tool(withLog(withRetry(search)));", searches],
    "Parameters<F>": [
      `declare function debounce<F extends (...args: any[]) => any>(fn: F): (...args: Parameters<F>) => ReturnType<F>;
      const t = tool(debounce(search));`,
      searches,
    ],
    "a curried wrapper": [
      "const retries = (_times: number) => withRetry;\nconst t = tool(retries(3)(search));",
      searches,
    ],
    "a wrapper that only forwards": [
      `const logged = (fn: (n: number) => number) => (n: number) => { console.log(n); return fn(n); };
      const t = tool(logged(charge));`,
      cents,
    ],
    "a wrapper's own default wins": [
      `const once = <T>(fn: (input: T) => unknown) => (input: T = 5 as T) => fn(input);
      const t = tool(once((count: number = 1) => count));`,
      { properties: { count: { type: "number", default: 5 } } },
    ],
    "a bound argument shifts the rest": [
      'const t = tool(withRetry(transfer.bind(null, "ann")));',
      { properties: { to } },
    ],
    "a function type's comment and its body's both hold": [
      `const h: (/** @minimum 1 */ n: number) => number = (/** @maximum 9 */ size) => size;\nconst t = tool(h);`,
      { properties: { n: { type: "number", minimum: 1, maximum: 9 } } },
    ],

    "a context behind a function type": [
      "const h: (q: string, user: User) => unknown = (q, user: Context<User>) => q + user.id;\nconst t = tool(h);",
      hidesUser,
    ],
    "behind a cast": ["const t = tool(find as (q: string, user: User) => string);", hidesUser],
    "in a type on the way": [
      `const a: (q: string, user: Context<User>) => string = (q: string, user: User) => q + user.id;
      const b: (q: string, user: User) => string = a;\nconst t = tool(b);`,
      hidesUser,
    ],
    "in what a factory returns": [
      "const make = (): ((q: string, user: User) => string) => (q, user: Context<User>) => q + user.id;\nconst t = tool(make());",
      hidesUser,
    ],
    "in an implementation": [
      `interface Finder { find(q: string, user: User): string }
      class Impl implements Finder { find(q: string, user: Context<User>) { return q + user.id; } }
      export const make = (finder: Finder) => tool(finder.find.bind(finder));`,
      hidesUser,
    ],
    "behind a wrapper that forwards": [
      `const wrap = (fn: (q: string, user: User) => string) => (q: string, user: User) => fn(q, user);
      const t = tool(wrap(find));`,
      hidesUser,
    ],
    "behind any other wrapper": [
      "declare function wrap(fn: (q: string, user: User) => string): (user: User, q: string) => string;\nconst t = tool(wrap(find));",
      [77051],
    ],
    "within a wrapper's object": [
      `const wrap = (fn: (q: string, user: User) => string) => (all: { q: string; me: User }) => fn(all.q, all.me);
      const t = tool(wrap(find));`,
      [77051],
    ],
    "a wrapper may supply the context itself": [
      `const asAdmin = (fn: (q: string, user: User) => string) => (q: string) => fn(q, { id: "admin" });
      const t = tool(asAdmin(find));`,
      { properties: { q: text } },
    ],
    "a part of a context": ['const t = tool((id: Context<User>["id"]) => id);', [77017]],
    "by typeof": ["declare const me: Context<User>;\nconst t = tool((id: typeof me.id) => id);", [77017]],
    "through aliases": [
      'type Me = Context<{ org: User }>;\ntype Id = Me["org"]["id"];\nconst t = tool((id: Id) => id);',
      [77017],
    ],

    "a wrapped tool": ["const t = tool(withLog(guarded));", [77050]],
    "a bound tool": ["const t = tool(guarded.bind(null));", [77050]],
    "one whose type was forgotten": [
      "const f: (id: string) => string = guarded;\nconst t = tool(withRetry(f));",
      [77050],
    ],
    "one whose options are shared": [
      "const options = { timeoutMs: 5 };\nconst slow = tool(charge, { ...options });\nconst t = tool(withRetry(slow));",
      [77050],
    ],
    "one that is only declared": [
      "declare const theirs: Tool<typeof charge>;\nconst t = tool(withRetry(theirs));",
      [77050],
    ],
    "one of two": [
      "const either = (a: typeof charge, b: (id: string) => string) => (id: string) => b(id) + a;\nconst t = tool(either(charge, guarded));",
      [77050],
    ],
    "a tool with no guards may be wrapped": ["const t = tool(withLog(plain));", []],
    "or one whose guards are given again": ["const t = tool(withLog(guarded), { needsApproval: true });", []],
    "a tool itself keeps its guards at run time": ["const t = tool(guarded);", []],
    "@destructive passes any wrapper": [
      `/** @destructive */ const wipe = tool((id: string, _hard: boolean) => id);
      const softly = (fn: (id: string, hard: boolean) => string) => (id: string) => fn(id, false);
      const t = tool(softly(wipe));`,
      asks,
    ],

    "a wrapped tool in a toolset": ["toolset({ plain, guarded: withRetry(guarded) });", [77054]],
    "even if its type is kept": ["const all = { guarded: withLog(guarded) };\ntoolset([{ plain, ...all }]);", [77054]],
    "a plain function, a method or a group": [
      "toolset({ plain, charge, run() {}, group: { guarded } });",
      [77054, 77054, 77054],
    ],
    "tools, toolsets and modules": [
      `import * as helpers from "./case-helpers.js";
      const keep = <T>(value: T): T => value;
      toolset(helpers, { plain, set: toolset(guarded), kept: keep(guarded), maybe: plain ?? undefined, ...helpers });`,
      [],
    ],
  },
  { "case-helpers.ts": 'import { tool } from "toolsig";\nexport const helper = () => 1, one = tool(helper);' },
);
