// A tag is honoured or reported, and whatever is not ours stays quiet.
import { toolset } from "toolsig";
import { expect, test } from "vitest";
import { type Case, testCases } from "./cases.js";
import { compileAndRun } from "./compile.js";

const asks = { hints: { destructive: true } };
const above = (comment: string, expected: Case[1]): Case => [`${comment}\nconst t = tool((n: number) => n);`, expected];
const on = (comment: string, expected: Case[1]): Case => [
  `const t = tool((_: {\n${comment}\nn?: number }) => 1);`,
  expected,
];
const n = (schema: object) => ({ properties: { n: { type: "number", ...schema } } });
const atLeastOne = n({ minimum: 1 });
const each = (comments: string[], make: (comment: string) => Case) =>
  Object.fromEntries(comments.map((comment) => [comment.replaceAll("\n", " "), make(comment)]));
const pattern = (source: string, expected: number[]): Case => [
  `const t = tool((/** @pattern ${source} */ s: string) => s);`,
  expected,
];

const PRELUDE = `
/** @minimum 1 */
type Count = number;
interface Store { /** @destructive */ wipe(id: string): void; read(id: string): void }
`;

testCases(
  PRELUDE,
  {
    "hints with values on one line": above("/** Adds. @destructive false @idempotent false @openWorld true */", {
      description: "Adds.",
      hints: { destructive: false, idempotent: false, openWorld: true },
    }),
    ...each(
      [
        "/** @destructive. */",
        "/** @destructive, cannot be undone */",
        "/** Deletes it (@destructive) */",
        "/** Deletes it.@destructive */",
        "/** **@destructive** */",
        "/** @Destructive */",
        "/** @ destructive */",
        "/** @destructiveHint */",
        "/** @destructive() */",
        "/** @destructive */\n// A remark.\n/** Deletes it. */",
      ],
      (comment) => above(comment, asks),
    ),
    ...each(["/** @destrutive */", "/** Deletes it @distructive */", "/** @needsApproval */"], (comment) =>
      above(comment, [77025]),
    ),
    ...each(["// @destructive", "/* @destructive */", "// Careful: @destructive\n/** Deletes. */"], (comment) =>
      above(comment, [77027]),
    ),
    ...each(
      [
        "/** Not `@destructive`. Mail ops@destructive.example, or install @destructive/cli. */",
        "/**\n * @see x\n * @since 1\n * @category y\n * @destructuring\n * @interval 5\n * @external z\n */",
        "/**\n * @example\n * @MaxLength(5)\n * @Min(1)\n * name: string\n */",
        "// /** @destructive */\n// const old = tool(() => 1);",
        "// @ts-expect-error @format",
      ],
      (comment) => above(comment, { hints: undefined }),
    ),

    "on an interface's method": ["declare const store: Store;\nconst t = tool(store.wipe.bind(store));", asks],
    "and on none of its others": [
      "declare const store: Store;\nconst t = tool(store.read.bind(store));",
      { hints: undefined },
    ],
    "on the interface that a class implements": [
      "class Disk implements Store { /** Wipes. */ wipe(id: string) {} read() {} }\nconst t = tool(new Disk().wipe.bind(null));",
      asks,
    ],
    "on the interface that an object satisfies": [
      "const disk = { wipe(id: string) {}, read() {} } satisfies Store;\nconst t = tool(disk.wipe);",
      asks,
    ],
    "on a base class": [
      `class A { /** Drops. @param n @minimum 1 @destructive */ drop(n: number) {} }
      class B extends A {}
      class C extends B { override drop(count: number) {} }
      const t = tool(new C().drop);`,
      { ...asks, description: "Drops.", properties: { count: { type: "number", minimum: 1 } } },
    ],
    "on the implementation of a known instance": [
      "class Disk { wipe() {} /** @destructive */ read(id: string) {} }\nconst store: Store = new Disk();\nconst t = tool(store.read);",
      asks,
    ],
    "on an imported implementation of any instance": [
      'import type { Queue } from "./case-queue.js";\nexport const make = (queue: Queue) => tool(queue.take.bind(queue));',
      asks,
    ],
    "on a method that is destructured": [
      "class Disk implements Store { wipe = (id: string) => {}; read() {} }\nconst { wipe } = new Disk();\nconst t = tool(wipe);",
      asks,
    ],
    "on a whole class": [
      "/** @destructive */\nclass Admin { ban(id: string) {} }\nconst t = tool(new Admin().ban);",
      asks,
    ],
    "on the factory of a function": [
      "/** @destructive */\nconst make = () => (id: string) => id;\nconst t = tool(make());",
      asks,
    ],
    "only a tool's own comment waives it": [
      "declare const store: Store;\n/** @destructive false */\nconst t = tool(store.wipe);",
      { hints: { destructive: false } },
    ],
    ...each(
      [
        "/** @destructive */\nconst set = toolset(t);",
        "/** @destructive */\nfunction make() { const u = tool(() => 1); return [u]; }",
        "/** @destructive */\nlist.push(tool(t));",
        "/** @destructive */\nlist.push(t);",
        "/** @destructive */\nexport { t };",
        "const u = tool(() => 1); // @destructive",
        "const u = tool(() => 1, { /** @destructive */ name: `u` });",
        "const u = tool((/** @destructive */ id: string) => id);",
      ],
      (code) => [`const list: unknown[] = [];\nconst t = tool(() => 1);\n${code}`, [77053]],
    ),
    "on a function that no tool here uses": [
      "/** @destructive */\nexport function drop() {}\nconst t = tool(() => `@destructive`);",
      [],
    ],

    ...each(
      [
        "/** @minimum(1) */",
        "/** @minimum=1 */",
        "/** @minimum = 1 */",
        "/** @Minimum: 1 */",
        "/** @TJS-minimum 1 */",
        "/** (@minimum 1) */",
        "/** @minimum 1 */\n/** */",
      ],
      (comment) => on(comment, atLeastOne),
    ),
    ...each(["/** @type integer */", "/** @asType integer */"], (comment) => on(comment, n({ type: "integer" }))),
    ...each(
      ["/** @minimun 1 */", "/** How many @maxmum 1 */", "/** @minValue 1 */", "/** @type uint32 */"],
      (comment) => on(comment, [77025]),
    ),
    "a misspelt remark is a warning": on("/** @defualt 1 */", [77026]),
    "a constraint in a line comment": on("// @minimum 1", [77027]),
    "or in one that trails": [
      "const t = tool((_: { a: number; // @minimum 1\n b: number // @maximum 2\n }) => 1);",
      [77027, 77027],
    ],
    "one within a type": [
      "const t = tool((a: Array</** @minimum 1 */ number>) => a);",
      { properties: { a: { type: "array", items: { type: "number", minimum: 1 } } } },
    ],
    "one with words after it": on("/** How many @minimum 1 or more */", [77020]),
    "one after @returns": above("/**\n * @param n\n * @returns It\n * @minimum 1\n */", [77021]),
    "one on a parameter that does not exist": above("/** @param count @minimum 1 */", [77052]),
    "one in a stacked comment": above("/** @param n @minimum 1 */\n/** Counts. */", atLeastOne),
    "one on a flattened object": [
      "/** @minimum 1 */\ninterface A { n: number }\nconst t = tool((a: A) => a);",
      [77021],
    ],
    "one on an index signature": [
      "const t = tool((a: { /** @minimum 1 */ [key: string]: number }) => a);",
      { properties: { a: { type: "object", additionalProperties: { type: "number", minimum: 1 } } } },
    ],
    "an integer in a tag's type": above("/** @param {integer} n */", n({ type: "integer" })),
    "notes and warnings": above(
      "/**\n * Sends.\n * @note Ask first.\n * @warning Slow.\n * @throws {RangeError} If late.\n */",
      {
        description: "Sends.\nNote: Ask first.\nWarning: Slow.\nThrows RangeError: If late.",
      },
    ),
    "a note on a value": on("/** Size. @note In kB. */", n({ description: "Size.\nNote: In kB." })),

    ...each(["/** @internal */", "/** Skips. @hidden */", "/** @ignore */", "/* @internal */"], (comment) =>
      on(comment, { properties: {} }),
    ),
    "an internal parameter": [
      "const t = tool((/** @internal */ skip = false, n: number) => n);",
      { ...n({}), args: [{ pick: [], optional: true }, "n"] },
    ],
    "by its @param tag": ["/** @param skip @internal */\nconst t = tool((n: number, skip?: boolean) => n);", n({})],
    "an internal enum member": [
      "enum Mode { A = `a`, /** @internal */ B = `b` }\nconst t = tool((m: Mode) => m);",
      { properties: { m: { type: "string", enum: ["a"] } } },
    ],
    "a required one": [
      "const t = tool((/** @internal */ a: boolean, b: { /** @internal */ c: 1 }) => 1);",
      [77029, 77029],
    ],
    "one beside an index signature": [
      "const t = tool((a: { /** @internal */ c?: 1; [key: string]: unknown }) => 1);",
      [77029],
    ],
    "an internal type is still a type": [
      "/** @internal */\ninterface A { n: number }\nconst t = tool((a: A) => a);",
      n({}),
    ],

    ...each(["", "/** @inheritDoc */", "/** {@inheritDoc} */"], (comment) => [
      `interface A { /** Size @minimum 1 */ n?: number }\ninterface B extends A {}\ninterface C extends B { ${comment} n: number }\nconst t = tool((c: C) => c);`,
      n({ description: "Size", minimum: 1 }),
    ]),
    "a named source": [
      "interface A { m: Count }\nconst t = tool((_: { /** {@inheritDoc A.m} */ n: number }) => 1);",
      atLeastOne,
    ],
    ...each(
      [
        "n = FIRST",
        "n = defaults.first",
        "n = first()",
        "n: typeof FIRST",
        "n: ReturnType<typeof first>",
        "n: Parameters<typeof take>[0]",
        "n: Parameters<typeof take>[1]",
        "n: [Count, string][0]",
        "n: Field<typeof defaults, 'first'>",
      ],
      (parameter) => [
        `declare const FIRST: Count, defaults: { first: Count };
        declare function first(): Count;
        type Field<T, K extends keyof T> = T[K];
        /** @param b @minimum 1 */
        declare function take(a: Count, b: number): void;
        const t = tool((${parameter}) => 1);`,
        atLeastOne,
      ],
    ),
    "a property of another function's parameter": [
      "/** @param a.n @minimum 1 */\ndeclare function take(a: { n: number }): void;\nconst t = tool((a: Parameters<typeof take>[0]) => 1);",
      atLeastOne,
    ],
    "a class's initialiser": [
      "declare const FIRST: Count;\nclass A { n = FIRST }\nconst t = tool((a: A) => a);",
      atLeastOne,
    ],
    "a zod schema keeps its order": [
      'import { z } from "zod";\nconst S = z.object({ e: z.enum(["b", "c", "a"]).optional() });\nconst t = tool((a: z.infer<typeof S>) => a);',
      { properties: { e: { type: "string", enum: ["b", "c", "a"] } } },
    ],
    "a factory's type argument": ["const make = <T>() => (n: T) => n;\nconst t = tool(make<Count>());", atLeastOne],
    "an inferred one": [
      "declare const all: Count[];\nconst make = <T>(_: T[]) => (n: T) => n;\nconst t = tool(make(all));",
      [77058],
    ],
    "a conditional type": [
      "type Item<T> = T extends (infer U)[] ? U : never;\nconst t = tool((n: Item<Count[]>) => n);",
      [77058],
    ],
    "one that takes a property out": [
      "type N<T> = T extends { n: infer U } ? U : never;\nconst t = tool((n: N<{ n: Count }>) => n);",
      [77058],
    ],
    "one with nothing at stake": [
      "type Deep<T> = T extends object ? { [K in keyof T]?: Deep<T[K]> } : T;\nconst t = tool((a: Deep<{ n: Count }>, _: Deep<number>) => a);",
      [],
    ],

    ...each(
      ["z.number().min(1)", "z.email()", "positive", "z.array(helper())", "z.number().refine(Boolean)"],
      (field) => [
        `import { z } from "zod";
      const positive = z.number().positive(), helper = () => z.int();
      const S = z.object({ n: ${field} });
      interface A extends z.infer<typeof S> {}
      const t = tool((a: A) => a), u = tool((a: z.input<typeof S>) => a, { check: S });`,
        [77057],
      ],
    ),
    "a zod schema that only states types": [
      'import { z } from "zod";\nconst S = z.object({ n: z.number().optional() });\nconst t = tool((a: z.infer<typeof S>) => a);',
      [],
    ],
    "typia's tags": [
      `type Tag<Kind> = { "typia.tag"?: { target: "number"; kind: Kind; value: 1 } };
      const t = tool((a?: number & Tag<"minimum">) => a), u = tool((a: number & Tag<"example">) => a);`,
      [77057],
    ],
    "class-validator's decorators": [
      `import { IsString, Min } from "./node_modules/class-validator/index.js";
      class A { @IsString() s = ""; @Min(1) n = 1; }
      const t = tool((a: A) => a), s = schema<A>();`,
      [77057, 77057],
    ],
    "an Omit that collapses": [
      'type Params = { owner: string; request?: object } & { [key: string]: unknown };\nconst t = tool((a: Omit<Params, "request">) => a);',
      [77059],
    ],
    "within a utility": [
      'type Less<T> = Omit<T, "b">;\nconst t = tool((a: Less<{ a: 1; b: 1; [key: string]: 1 }>, b: Less<Record<string, 1>>) => a);',
      [77059],
    ],

    ...each(
      [
        "^\\w+([.-]?\\w+)*@\\w+$",
        "(a|aa)+",
        "(\\w|\\d)+",
        "^(a*)*$",
        "^(ab|ba|a)*$",
        "^(\\w+\\s?){1,50}$",
        "^(?=(a+)+$)",
        "^(?:(?!x)\\w+)+$",
      ],
      (source) => pattern(source, [77028]),
    ),
    ...each(
      [
        "^\\w+(?:-\\w+)*$",
        "^([0-9a-f]{2})+$",
        "^(ab)*(ab)*$",
        "^(a|ab)*$",
        "^(\\d{1,3}\\.?){4}$",
        "^(\\b\\w+\\b\\s*)+$",
        "^(?:[a-z](?:[a-z-]{0,61}[a-z])?\\.)+$",
        "^(a{100000})+$",
      ],
      (source) => pattern(source, []),
    ),
  },
  {
    "case-queue.ts": `export interface Queue { take(id: string): void }
      export class Sqs implements Queue { /** @destructive */ take(id: string) {} }`,
    "node_modules/class-validator/index.d.ts":
      "export declare function IsString(): any;\nexport declare function Min(least: number): any;",
  },
);

test("an internal parameter is refused, and keeps its default", async () => {
  const { exports } = compileAndRun(`import { tool } from "toolsig";
    export const send = tool((/** @internal */ checked = true, mail: { to: string }) => [checked, mail]);`);
  expect(await toolset(exports).invoke("send", { to: "ann" })).toEqual([true, { to: "ann" }]);
  await expect(toolset(exports).invoke("send", { to: "ann", checked: false })).rejects.toMatchObject({
    code: "invalid_arguments",
  });
});
