// Functions with no return type, which pass a row with a secret through generated steps. TYPES=500 and another SEED make a longer run.
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { expect, test } from "vitest";
import { toldText } from "../runtime/results/told.js";
import { compileAndRun } from "./compile.js";

const PRELUDE = `import { tool } from "toolsig";
interface User { id: number }
interface Admin extends User { hash: string }
const row = { id: 7, hash: "secret" }, user: User = row, admin: Admin = { id: 7, hash: "own" }, text = JSON.stringify(row), yes = text !== "";
const wrap = <T>(data: T): { ok: boolean; data: T } => ({ ok: true, data });
const hide = <T extends object>(value: T) => ({ ...value, id: undefined });
const retry = <T>(run: () => T): T => run();
function fetchJson<T>(): T { return JSON.parse(text); }
function query<R = any>(): { rows: R[] } { return { rows: [JSON.parse(text)] }; }
function caught() { try { throw row; } catch (error) { return error; } }
function reassigned() { let best = {}; best = user; return best; }
class Page<T> { constructor(readonly items: T[]) {} }`;

/** Each loses the row's type, and nobody writes that it may be sent whole. */
const ACCIDENTS = [
  "JSON.parse(text)",
  "caught()",
  "fetchJson()",
  "query()",
  "reassigned()",
  "hide(user)",
  "new Set().add(user)",
  "(await new Promise((resolve) => resolve(user)))",
  "(await Promise.allSettled([Promise.reject<User>(row)]))",
  "[user].reduce((all, one) => ({ ...all, [one.id]: one }), {})",
  "(yes ? user : admin)",
  "[admin, user]",
];
const TYPED = ["user", "fetchJson<User>()", "query<User>()", "(JSON.parse(text) as User)"];
const STATED = ["(JSON.parse(text) as unknown)", "fetchJson<unknown>()", "(caught() as unknown)"];

/** `$` is the value so far. */
const STEPS = [
  "({ inner: $ })",
  "[$]",
  "wrap($)",
  "new Page([$])",
  "retry(() => $)",
  "[1].map(() => $)",
  "(yes ? $ : null)",
  "(await Promise.resolve($))",
  "(await Promise.all([$]))",
  "new Map([['key', $]])",
  "Object.fromEntries([['key', $]])",
  "new (class { field = $ })()",
];

const random = xoroshiro128plus(Number(process.env.SEED ?? 20270105));
const pick = <T>(choices: T[]): T => choices[uniformInt(random, 0, choices.length - 1)];

/** Gives what a model is told by each function that builds. */
async function outcomesOf(sources: string[], count: number) {
  const bodies = Array.from({ length: count }, (_, index) => {
    const steps = Array.from({ length: uniformInt(random, 0, 3) }, (_, at) => pick(STEPS).replace("$", `v${at}`));
    const values = [sources[index % sources.length], ...steps];
    return `${values.map((value, at) => `const v${at} = ${value};`).join(" ")} return v${steps.length};`;
  });
  const tools = bodies.map(
    (body, index) => `export const t${index} = () => tool(async () => { ${body} }, { name: "t${index}" });`,
  );
  const { diagnostics, exports } = compileAndRun([PRELUDE, ...tools].join("\n"));
  const refused = new Set(diagnostics.map(({ message }) => /^toolsig: (t\d+)/.exec(message)[1]));
  return Promise.all(
    bodies.map(async (body, index) => ({
      body,
      sent: refused.has(`t${index}`) ? undefined : await toldText(exports[`t${index}`]()),
    })),
  );
}

const COUNT = Number(process.env.TYPES ?? 60);

test("a value that has lost its type by accident is never sent whole", async () => {
  const outcomes = await outcomesOf(ACCIDENTS, 2 * COUNT);
  expect(outcomes.filter(({ sent }) => sent?.includes("secret"))).toEqual([]);
});

test("one that keeps its type builds, and is cut to it", async () => {
  const outcomes = await outcomesOf(TYPED, COUNT);
  expect(outcomes.filter(({ sent }) => !sent?.includes('{"id":7}'))).toEqual([]);
});

test("one that is stated to be unknown builds, and is sent whole", async () => {
  const outcomes = await outcomesOf(STATED, COUNT);
  expect(outcomes.filter(({ sent }) => !sent?.includes("secret"))).toEqual([]);
});
