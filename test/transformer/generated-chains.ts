// Programs that take a function to `tool()` by a random chain of steps.
import fc from "fast-check";

/**
 * `f` is the function so far, and `n` a name that no other step uses. `rest` writes the remaining steps for a new expression.
 */
type Step = (f: string, n: string, rest: (f: string) => string) => string;

const PARAMETERS = "id: string, cents: number, user: User";
const ARGUMENTS = "id, cents, user";
const SIGNATURE = `(${PARAMETERS}): string`;
const constant =
  (value: (f: string) => string): Step =>
  (f, n, rest) =>
    `const ${n} = ${value(f)};\n${rest(n)}`;
const inline =
  (value: (f: string) => string): Step =>
  (f, _, rest) =>
    rest(value(f));
const method = (f: string) => `run(${PARAMETERS}) { return ${f}(${ARGUMENTS}); }`;

/** After any of these, the function's declaration is still known. */
const KNOWN: Record<string, Step> = {
  alias: constant((f) => f),
  typedAlias: (f, n, rest) => `const ${n}: Fn = ${f};\n${rest(n)}`,
  cast: inline((f) => `(${f} as Fn)`),
  bound: constant((f) => `${f}.bind(null)`),
  property: (f, n, rest) => `const ${n} = { a: { run: ${f} } };\n${rest(`${n}.a.run`)}`,
  quotedKey: (f, n, rest) => `const ${n} = { run: ${f} };\n${rest(`${n}["run"]`)}`,
  spread: (f, n, rest) => `const ${n}a = { run: ${f} }, ${n} = { other: 1, ...${n}a };\n${rest(`${n}.run`)}`,
  destructured: (f, n, rest) => `const { run: ${n} } = { run: ${f} };\n${rest(n)}`,
  nestedPattern: (f, n, rest) => `const { a: { run: ${n} } } = { a: { run: ${f} } };\n${rest(n)}`,
  methodTool: (f, n, rest) => `const ${n}a = { run: ${f} as Fn }, { run: ${n} } = toolsOf(${n}a, ["run"]);\n${rest(n)}`,
  injectedLookalike: (f, n, rest) =>
    `class ${n}a { ${method("harmless")} }\nclass ${n}b { ${method(f)} }\n((${n}: ${n}a) => {\n${rest(`${n}.run`)}\n})(new ${n}b());`,
  typedObject: (f, n, rest) => `const ${n}: Service = { run: ${f} };\n${rest(`${n}.run`)}`,
  objectMethod: (f, n, rest) => `const ${n} = { ${method(f)} };\n${rest(`${n}.run`)}`,
  madeObject: (f, n, rest) => `const ${n} = () => ({ run: ${f} });\n${rest(`${n}().run`)}`,
  field: (f, n, rest) => `class ${n} { run = ${f}; }\n${rest(`new ${n}().run`)}`,
  staticField: (f, n, rest) => `class ${n} { static run = ${f}; }\n${rest(`${n}.run`)}`,
  constructed: (f, n, rest) => `class ${n} { run: Fn; constructor() { this.run = ${f}; } }\n${rest(`new ${n}().run`)}`,
  override: (f, n, rest) =>
    `class ${n}a { ${method("harmless")} }\nclass ${n}b extends ${n}a { ${method(f)} }\nconst ${n}: ${n}a = new ${n}b();\n${rest(`${n}.run`)}`,
  injected: (f, n, rest) =>
    `interface ${n}a { run${SIGNATURE} }\nclass ${n}b implements ${n}a { ${method(f)} }\n((${n}: ${n}a) => {\n${rest(`${n}.run`)}\n})(new ${n}b());`,
  injectedLiteral: (f, n, rest) =>
    `interface ${n}a { run${SIGNATURE} }\n((${n}: ${n}a) => {\n${rest(`${n}.run`)}\n})({ run: ${f} });`,
  listedObjects: (f, n, rest) =>
    `class ${n}a { ${method("harmless")} }\nclass ${n}b { ${method(f)} }\nfor (const ${n} of [new ${n}a(), new ${n}b()].slice(1)) {\n${rest(`${n}.run`)}\n}`,
  retried: inline((f) => `withRetry(${f})`),
  logged: constant((f) => `withLog(${f})`),
  forwarded: constant((f) => `forward(${f})`),
  factory: (f, n, rest) => `const ${n} = () => ${f};\n${rest(`${n}()`)}`,
  typedFactory: (f, n, rest) => `const ${n}: () => Fn = () => ${f};\n${rest(`${n}()`)}`,
  tool: constant((f) => `tool(${f}, { name: "inner" })`),
  arrow: constant((f) => `(${PARAMETERS}) => ${f}(${ARGUMENTS})`),
  inlineArrow: inline((f) => `((${PARAMETERS}) => ${f}(${ARGUMENTS}))`),
  declaration: (f, n, rest) => `function ${n}(${PARAMETERS}) { return ${f}(${ARGUMENTS}); }\n${rest(n)}`,
  restArrow: constant((f) => `(...args: Parameters<Fn>) => ${f}(...args)`),
  called: constant((f) => `(${PARAMETERS}) => ${f}.call(null, ${ARGUMENTS})`),
  applied: constant((f) => `(${PARAMETERS}) => ${f}.apply(null, [${ARGUMENTS}])`),
  reflected: constant((f) => `(${PARAMETERS}): string => Reflect.apply(${f}, null, [${ARGUMENTS}])`),
  partlyBound: constant((f) => `(${PARAMETERS}) => ${f}.bind(null, id, cents)(user)`),
  byArguments: constant((f) => `function (${PARAMETERS}) { return ${f}(id, arguments[1], arguments[2]); }`),
  allArguments: constant((f) => `function (${PARAMETERS}) { return ${f}.apply(null, arguments as never); }`),
  regrouped: (f, n, rest) =>
    `const ${n}a = (user: User, { id, cents }: { id: string; cents: number }) => ${f}(${ARGUMENTS});\nconst ${n} = (${PARAMETERS}) => ${n}a(user, { cents, id });\n${rest(n)}`,
};

/** After any of these, it is not. Each holds a harmless function too, whose type the checker then reports. */
const UNKNOWN: Record<string, Step> = {
  variable: (f, n, rest) => `let ${n} = harmless;\n${n} = ${f};\n${rest(n)}`,
  assigned: (f, n, rest) => `const ${n} = { run: harmless };\n${n}.run = ${f};\n${rest(`${n}.run`)}`,
  merged: (f, n, rest) => `const ${n} = { run: harmless };\nObject.assign(${n}, { run: ${f} });\n${rest(`${n}.run`)}`,
  item: (f, n, rest) => `const ${n} = [harmless, ${f}];\n${rest(`${n}[1]!`)}`,
  pushed: (f, n, rest) => `const ${n} = [harmless];\n${n}.push(${f});\n${rest(`${n}.at(-1)!`)}`,
  mapped: (f, n, rest) => `[harmless, ${f}].slice(1).map((${n}) => {\n${rest(n)}\n});`,
  looped: (f, n, rest) => `for (const ${n} of [harmless, ${f}].slice(1)) {\n${rest(n)}\n}`,
  row: (f, n, rest) => `for (const ${n} of [{ run: harmless }, { run: ${f} }].slice(1)) {\n${rest(`${n}.run`)}\n}`,
  listField: (f, n, rest) => `class ${n} { all = [harmless, ${f}]; }\n${rest(`new ${n}().all[1]!`)}`,
  record: (f, n, rest) => `const ${n}: Record<string, Fn> = { run: ${f} };\n${rest(`${n}.run!`)}`,
  map: (f, n, rest) => `const ${n} = new Map<string, Fn>();\n${n}.set("a", ${f});\n${rest(`${n}.get("a")!`)}`,
  parameter: (f, n, rest) => `function ${n}a(${n}: Fn) {\n${rest(n)}\n}\n${n}a(${f});`,
  constructorParameter: (f, n, rest) => `class ${n} { constructor(public run: Fn) {} }\n${rest(`new ${n}(${f}).run`)}`,
  getter: (f, n, rest) => `const ${n} = { get run(): Fn { return ${f}; } };\n${rest(`${n}.run`)}`,
  chosen: constant((f) => `(Date.now() < 0 ? harmless : ${f})`),
};

/** Each ends one file with an export, and starts the next with an import. */
const IMPORTS: Record<string, (f: string, n: string, from: string) => [last: string, first: string, f: string]> = {
  namedImport: (f, n, from) => [
    `const ${n}a = ${f};\nexport { ${n}a as ${n}b };`,
    `import { ${n}b as ${n} } from "${from}";`,
    n,
  ],
  defaultImport: (f, n, from) => [`export default ${f};`, `import ${n} from "${from}";`, n],
  namespaceImport: (f, n, from) => [`export const run = ${f};`, `import * as ${n} from "${from}";`, `${n}.run`],
};

const ENDINGS: Record<string, (f: string) => string> = {
  tool: (f) => `made.push(tool(${f}, { name: "run" }));`,
  toolsOf: (f) => `const last = { run: ${f} as Fn };\nmade.push(toolsOf(last, ["run"]).run);`,
  /** It takes on no guard, and answers only for a `@destructive`. */
  fromSchema: (f) =>
    `const parameters = { properties: { id: {}, cents: {} } };
    made.push(fromSchema({ name: "run", parameters }, (a: { id: string; cents: number }) => ${f}(a.id, a.cents, { id: "real" })));`,
  callback: (f) => `made.push(tool((${PARAMETERS}) => later(() => ${f}(${ARGUMENTS})), { name: "run" }));`,
};

const ruled = (fn: string) =>
  `made.push(tool(${fn}, { name: "run", needsApproval: (_id, cents = 0) => cents > 100 }));`;

/** Each lets the model leave `cents` out, and asks about a large one. */
const RULED: Record<string, (f: string) => string> = {
  ruledWrapper: (f) => ruled(`(id: string, cents?: number) => ${f}(id, cents!, { id: "real" })`),
  ruledBody: (f) => ruled(`(id: string, cents?: number) => { ${f}(id, cents!, { id: "real" }); return id; }`),
  ruledPattern: (f) =>
    `const last = ({ id, cents }: { id: string; cents?: number }) => ${f}(id, cents!, { id: "real" });
    ${ruled("(id: string, cents?: number) => last({ id, cents })")}`,
};

const inBody = (before: string, work: string) =>
  `${before}\nmade.push(tool((${PARAMETERS}): unknown => { ${work}; return id; }, { name: "run" }));`;
const CALL = `(${ARGUMENTS})`;

/** Each body reaches `refund` without wrapping it, and so answers only for its `@destructive`. `tag` is that one's comment. */
const BODIES: Record<string, (tag: string) => string> = {
  picked: () => inBody(`class B { run = refund; }\nconst b = new B(), key = "run" as keyof B;`, `b[key]${CALL}`),
  anyKey: () => inBody(`class B { run = refund; }\nconst b = new B(), key: string = "run";`, `(b as any)[key]${CALL}`),
  castAway: () => inBody("const b = { run: refund };", `(b as any).run${CALL}`),
  values: () => inBody("const b = { run: refund };", `Object.values(b).map((f) => f${CALL})`),
  spreadValues: () => inBody("const a = { run: refund }, b = { ...a };", `Object.values(b).map((f) => f${CALL})`),
  typeofParameter: () => `((f: typeof refund) => {${inBody("", `f${CALL}`)}})(refund as never);`,
  aliasedParameter: () => `type F = typeof refund;\n((f?: F) => {${inBody("", `f?.${CALL}`)}})(refund as never);`,
  constructed: (tag) =>
    inBody(`class Job {\n${tag}\nconstructor(${PARAMETERS}) { refund${CALL}; } }`, `new Job${CALL}`),
  setter: (tag) =>
    inBody(`const b = {\n${tag}\nset all(args: Parameters<Fn>) { refund(...args); } };`, `b.all = [${ARGUMENTS}]`),
  getter: (tag) =>
    inBody(`const b = {\n${tag}\nget all() { return refund("a", 1, { id: "real" }); } };`, "b.all.length"),
};

/** Each passes the model's values on as they are, in a body that does more than call the function. */
const PASSING: Record<string, (f: string) => string> = {
  statement: (f) => inBody("", `${f}${CALL}`),
  inBranch: (f) => inBody("", `try { if (id) ${f}${CALL}; } finally {}`),
  inCallback: (f) => inBody("", `later(() => ${f}${CALL})`),
  inArgument: (f) => inBody("", `String(${f}${CALL})`),
  renamed: (f) => inBody("", `const amount = cents, who = user; ${f}(id, amount, who)`),
  takenApart: (f) => inBody("", `const { id: name } = user; ${f}(id, cents ?? 1, { id: name })`),
};

/** A program for each of the `BODIES`. */
export const bodyChains = (guards: Guard[]): Chain[] =>
  Object.keys(BODIES).map((ending) => ({ guards, steps: [], ending }));

export const SHARED = `
export interface User { id: string }
export type Fn = (${PARAMETERS}) => string;
export interface Service { run${SIGNATURE} }
export const made: unknown[] = [], calls: unknown[][] = [];
export function harmless(${PARAMETERS}) { return id + cents + user.id; }
export const later = <T>(work: () => T) => work();
export const withRetry = <A extends unknown[], R>(fn: (...args: A) => R) => (...args: A) => fn(...args);
export function withLog<F extends (...args: any[]) => unknown>(fn: F): F { return ((...args) => fn(...args)) as F; }
export const forward = (fn: Fn) => (${PARAMETERS}) => { calls.length; return fn(${ARGUMENTS}); };
`;
const HEADER = `import { type Context, fromSchema, tool, toolsOf } from "toolsig";
import { calls, type Fn, forward, harmless, later, made, type Service, type User, withLog, withRetry } from "./shared.js";\n`;

export type Guard = "approval" | "bound" | "choice" | "context" | "default";

export interface Chain {
  guards: Guard[];
  steps: string[];
  ending: string;
}

const keyOf = (...tables: object[]) => fc.constantFrom(...tables.flatMap(Object.keys));
const stepsOf = (step: fc.Arbitrary<string>) => fc.array(step, { minLength: 1, maxLength: 5, size: "max" });
const known = fc.oneof({ arbitrary: keyOf(KNOWN), weight: 6 }, keyOf(IMPORTS));

export const guardedChains: fc.Arbitrary<Chain> = fc.record({
  guards: fc.subarray<Guard>(["approval", "bound", "context"], { minLength: 1 }),
  steps: stepsOf(fc.oneof({ arbitrary: known, weight: 5 }, keyOf(UNKNOWN))),
  ending: fc.constantFrom("tool", "toolsOf"),
});

/** The bound is an `enum` in the options of a tool, which is then taken to another `tool()`. */
export const narrowedChains: fc.Arbitrary<Chain> = fc.record({
  guards: fc.constant<Guard[]>(["choice"]),
  steps: stepsOf(known),
  ending: fc.constantFrom("tool", "toolsOf"),
});

/** The function has a default that the tool's approval rule must not miss. */
export const defaultedChains: fc.Arbitrary<Chain> = fc.record({
  guards: fc.constant<Guard[]>(["default"]),
  steps: stepsOf(known),
  ending: keyOf(RULED),
});

export const passingChains: fc.Arbitrary<Chain> = fc.record({
  guards: fc.subarray<Guard>(["bound", "context"], { minLength: 1 }),
  steps: stepsOf(known),
  ending: keyOf(PASSING),
});

export const handlerChains: fc.Arbitrary<Chain> = fc.record({
  guards: fc.constant<Guard[]>(["approval"]),
  steps: stepsOf(known),
  ending: fc.constant("fromSchema"),
});

export const harmlessChains: fc.Arbitrary<Chain> = fc.record({
  guards: fc.constant([]),
  steps: stepsOf(known),
  ending: keyOf(ENDINGS, PASSING),
});

/** The files of a program, the entry last. A guarded function stands in each, even where the chain does not start from it. */
export function filesOf({ guards, steps, ending }: Chain, prefix: string): [name: string, text: string][] {
  const files: [string, string][] = [];
  const source = (name: string, has: Guard[]) =>
    `/** Refunds. ${has.includes("bound") ? "@param cents @maximum 100 " : ""}${has.includes("approval") ? "@destructive " : ""}*/
    function ${name}(id: string, cents: number${has.includes("default") ? " = 5000" : ""}, user: ${has.includes("context") ? "Context<User>" : "User"}) {
      calls.push([id, cents, user]);
      return id;
    }\n`;
  let [start, f] = [source("refund", guards) + source("unused", ["approval", "bound", "context"]), "refund"];
  if (guards.includes("choice")) {
    start += "const narrowed = tool(refund, { parameters: { cents: { enum: [5] } } });\n";
    f = "narrowed";
  }
  let pending: [Step, string][] = [];
  const write = (last: (f: string) => string) =>
    pending.reduceRight(
      (rest, [step, n]) =>
        (g) =>
          step(g, n, rest),
      last,
    )(f);

  for (const [index, name] of steps.entries()) {
    const n = `v${index}`;
    const step = KNOWN[name] ?? UNKNOWN[name];
    if (step) pending.push([step, n]);
    // Only the top level of a file can export.
    else if (write(() => "end").endsWith("end")) {
      const from = `./${prefix}-${files.length}.js`;
      files.push([`${prefix}-${files.length}.ts`, HEADER + start + write((g) => IMPORTS[name](g, n, from)[0])]);
      [, start, f] = IMPORTS[name]("", n, from);
      start += "\n";
      pending = [];
    }
  }
  const last =
    BODIES[ending]?.(guards.includes("approval") ? "/** @destructive */" : "") ??
    write(ENDINGS[ending] ?? RULED[ending] ?? PASSING[ending]);
  return [...files, [`${prefix}-${files.length}.ts`, HEADER + start + last]];
}
