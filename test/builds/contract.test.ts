import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BIN, CLASSIC, createProject, createQuickProject, NATIVE } from "../cli/support.js";
import { ROOT } from "../support/consumer.js";

const IMPORTS = 'import { fromSchema, schema, tool, toolset, toolsOf } from "toolsig";\n';
const CONTRACT = ["schema", "--format", "contract"];

const LIMITS = `export const limits = { refund: 100, other: 1 };
const FACTOR = 2;
export function isLarge(cents: number) { return cents > limits.refund * FACTOR; }`;

const BILLING = `export function billingTools(user: { id: string }, prefix: string, extra: { timeoutMs?: number }) {
  const refund = tool((cents: number) => ({ cents }), {
    // Small refunds are common.
    needsApproval: (cents) => isLarge(
      cents,
    ),
    check(cents) { return user.id !== 'a  // b' && cents > 0; },
    hints: { idempotent: true, title: user.id },
  });
  const again = tool(refund, { name: \`\${prefix}_refund\` });
  return [refund, again, tool(() => 1, { name: "ping", ...extra })];
}`;

const APPLICATION = {
  "src/limits.ts": LIMITS,
  "src/billing.ts": `${IMPORTS}import { isLarge } from "./limits.js";\n${BILLING}`,
  "src/orders.ts": `${IMPORTS}class Orders {
  list(top: number) { return [top]; }
  cancel = tool((id: string) => id, { needsApproval: true });
}
export const make = () => toolset(toolsOf(new Orders(), ["list", "cancel"]));
interface Verdict { spam: boolean }
export const judge = (text: string) => schema<Verdict>().parse(text);
const shelves = ["a"];
shelves.push("b");
export default () => tool((shelf: string) => shelf, { name: "ping", parameters: { shelf: { enum: shelves } } });`,
  "src/barrel.ts": 'export { fromSchema as define } from "toolsig";',
  "src/remote.ts": `import { define } from "./barrel.js";
import saved from "./saved.json";
const fromSchema = (name: string) => name;
fromSchema("not ours");
define({ name: "written", parameters: { properties: { q: { type: "string" } } } }, () => 1, { needsApproval: true });
saved.map((definition) => define(definition, () => 1));
await import("./plain.cjs");`,
  "src/saved.json": [{ name: "saved" }],
  "src/plain.cjs": 'const { fromSchema } = require("toolsig");\nfromSchema({ name: "required" }, () => 1);',
};

function changesAfter(files: Record<string, string | object>, edits: Record<string, string | object>) {
  const project = createQuickProject(files);
  expect(project.toolsig([...CONTRACT, "--out", "contract.json"]).output).toBe("");
  project.write(edits);
  const { changes } = JSON.parse(project.toolsig(["diff", "contract.json", "--json"]).stdout);
  return changes.map(({ severity, tool, path }) => `${severity} ${tool} ${path}`);
}

describe("the contract of an application", () => {
  test("lists every call, and is the same on both engines and after a move", () => {
    const { stdout, stderr } = createQuickProject(APPLICATION, NATIVE).toolsig(CONTRACT);
    expect(stderr).toBe("");
    const entries = JSON.parse(stdout);
    expect(
      entries.map(({ name, needsApproval, computed }) => ({ name, needsApproval, ...computed })),
    ).toMatchInlineSnapshot(`
      [
        {
          "check": [
            "check(cents) { return user.id !== "a  // b" && cents > 0; }",
          ],
          "hints.title": [
            "user.id",
          ],
          "name": [
            "\`\${prefix}_refund\`",
          ],
          "needsApproval": [
            "(cents) => isLarge(cents)",
            "FACTOR = 2",
            "function isLarge(cents: number) { return cents > limits.refund * FACTOR; }",
            "refund: 100",
          ],
        },
        {
          "definition": [
            "definition",
            "[{ "name": "saved" }]",
            "saved",
          ],
          "name": "<definition>",
          "needsApproval": false,
        },
        {
          "name": "Verdict",
          "needsApproval": undefined,
        },
        {
          "name": "cancel",
          "needsApproval": true,
        },
        {
          "name": "cancel",
          "needsApproval": true,
        },
        {
          "name": "list",
          "needsApproval": false,
        },
        {
          "name": "ping",
          "needsApproval": false,
          "parameters.shelf.enum": [
            "shelves",
            "shelves = ["a"]",
            "shelves.push("b")",
          ],
        },
        {
          "name": "ping",
          "needsApproval": false,
          "options": [
            "extra",
          ],
        },
        {
          "check": [
            "check(cents) { return user.id !== "a  // b" && cents > 0; }",
          ],
          "hints.title": [
            "user.id",
          ],
          "name": "refund",
          "needsApproval": [
            "(cents) => isLarge(cents)",
            "FACTOR = 2",
            "function isLarge(cents: number) { return cents > limits.refund * FACTOR; }",
            "refund: 100",
          ],
        },
        {
          "name": "required",
          "needsApproval": false,
        },
        {
          "name": "written",
          "needsApproval": true,
        },
      ]
    `);

    const { "src/billing.ts": _, "src/orders.ts": orders, ...others } = APPLICATION;
    const moved = `${orders}\nimport { isLarge } from "../limits.js";\n${BILLING.replaceAll("\n", "\r\n\t\t")}`;
    const reformatted = moved.replace(/isLarge\(\s+cents,\s+\)/, "isLarge(cents)").replace("'a  // b'", '"a  // b"');
    const project = createQuickProject({ ...others, "src/a/all.ts": reformatted }, CLASSIC);
    expect(project.toolsig(CONTRACT).output).toBe(stdout);
  });

  test("with a file, covers it and what it imports", () => {
    const project = createQuickProject({ ...APPLICATION, "src/main.ts": 'import "./remote.js";' });
    const names = JSON.parse(project.toolsig([...CONTRACT, "src/main.ts"]).stdout).map(({ name }) => name);
    expect(names).toEqual(["<definition>", "required", "written"]);
  });

  test("changes with the constants that a rule names, and with no others", () => {
    expect(changesAfter(APPLICATION, { "src/limits.ts": LIMITS.replace("other: 1", "other: 2") })).toEqual([]);
    const edits = {
      "src/limits.ts": LIMITS.replace("refund: 100", "refund: 900"),
      "src/orders.ts": APPLICATION["src/orders.ts"]
        .replace('shelves.push("b");', "")
        .replace("needsApproval: true", ""),
      "src/saved.json": [],
    };
    expect(changesAfter(APPLICATION, edits)).toMatchInlineSnapshot(`
      [
        "breaking <definition> definition",
        "breaking ping parameters.shelf.enum",
        "breaking ping arguments.shelf",
        "less safe <\`\${prefix}_refund\`> needsApproval",
        "less safe cancel needsApproval",
        "less safe cancel needsApproval",
        "less safe refund needsApproval",
      ]
    `);
  });
});

test("a guard is seen to change, however its value is reached", () => {
  const ruled = (code: string, rule: string) =>
    `${code}\nconst NAME = tool((n: number) => n, { needsApproval: (n) => ${rule} });`;
  // Each «before¦after» is the one change.
  const cases = {
    set: ruled("const safe = new Set<number>(); safe.add(«1¦2»);", "!safe.has(n)"),
    assigned: ruled("const limits = { a: 1 }; Object.assign(limits, { a: «1¦2» });", "n > limits.a"),
    counted: ruled("let limit = 1; «¦limit++;»", "n > limit"),
    field: ruled("class P { most: number; constructor() { this.most = «1¦2»; } } const p = new P();", "n > p.most"),
    base: ruled(
      "class B { constructor(public most: number) {} } class P extends B { constructor() { super(«1¦2»); } }",
      "n > new P().most",
    ),
    method: ruled(
      "interface I { asks(n: number): boolean } class P { asks(n: number) { return n > «1¦2»; } } const p: I = new P();",
      "p.asks(n)",
    ),
    quoted: ruled("class P { static most = «1¦2»; }", 'n > P["most"]'),
    numbered: ruled("enum Level { «Low, High¦High, Low» }", "n > Level.Low"),
    context: "const NAME = tool((n: number, user?: «Context<{ id: string }>¦{ id: string }») => n);",
    internal: "const NAME = tool((n: number, «/** @internal */¦» force?: boolean) => n);",
    property: "const NAME = tool((order: { n: number;\n«/** @internal */¦»\nforce?: boolean }) => order.n);",
    nested: "const NAME = tool((n: number, all: {\n«/** @internal */¦»\n'by force'?: boolean; id: string }[]) => n);",
    spread: `declare const more: { needsApproval?: boolean };
      const NAME = tool((n: number) => n, { «...more, needsApproval: true¦needsApproval: true, ...more» });`,
  };
  const unrelated = ruled("class P { most = 1; other() { return «1¦2»; } } const p = new P();", "n > p.most");
  const [before, after] = ["$1", "$2"].map((side) => ({
    "src/tools.ts": `import { type Context, tool } from "toolsig";\n${Object.entries({ ...cases, unrelated })
      .map(([name, code]) => `namespace of_${name} {\n${code.replace("NAME", name).replace(/«(.*?)¦(.*?)»/, side)}\n}`)
      .join("\n")}`,
  }));
  const lessSafe = changesAfter(before, after).flatMap((line) => line.match(/^less safe (\w+)/)?.[1] ?? []);
  expect(lessSafe.sort()).toEqual(Object.keys(cases).sort());
});

test("a change far into a large result is seen", () => {
  const fields = Array.from({ length: 40 }, (_, index) => `field${index}: string`).join("; ");
  const types = Array.from({ length: 30 }, (_, index) => `interface T${index} { ${fields}; next: T${index + 1} }`);
  const source = (last: string) =>
    `${IMPORTS}${types.join("\n")}\ninterface T30 { ${last} }\nexport const get = tool((id: string): T0 => JSON.parse(id));`;
  expect(changesAfter({ "a.ts": source("id: string") }, { "a.ts": source("id?: string; hash: string") })).toEqual([
    `breaking get result${".next".repeat(30)}.id`,
    `less safe get result${".next".repeat(30)}.hash`,
  ]);
});

test("a codec is recorded as its source, and its class counts as what it is sent as", () => {
  const source = (field: string, encode: string) => `${IMPORTS}class Money { cents = 0; ${field} }
const money = { decode: (cents: number): Money => Object.assign(new Money(), { cents }), encode: (value: Money) => ${encode} };
export const pay = tool((amount: Money) => ({ amount }), { codecs: [money] });
const price = schema<{ amount: Money }>({ codecs: [money] });`;
  const old = { "a.ts": source("", "({ cents: value.cents })") };
  expect(changesAfter(old, { "a.ts": source("owner = 1;", "({ cents: value.cents })") })).toEqual([]);
  expect(changesAfter(old, { "a.ts": source("", "({ cents: value.cents, id: 1 })") })).toEqual([
    "breaking pay codecs",
    "breaking price codecs",
    "less safe pay result.amount.id",
  ]);
});

test("a project's references are followed, and its other folders are not", () => {
  const source = (name: string) => `${IMPORTS}export const ${name} = tool(() => 1);`;
  const compilerOptions = { module: "preserve", lib: ["es2022"], types: [], composite: true };
  const project = createProject({
    "tsconfig.json": { files: [], references: [{ path: "./tsconfig.app.json" }, { path: "./server" }] },
    "tsconfig.app.json": { compilerOptions, include: ["src"] },
    "server/tsconfig.json": { compilerOptions },
    "src/a.ts": source("app"),
    "server/b.ts": source("server"),
    "scripts/c.ts": source("script"),
  });
  expect(JSON.parse(project.toolsig(CONTRACT).stdout).map(({ name }) => name)).toEqual(["app", "server"]);
  rmSync(project.path("tsconfig.json"));
  expect(project.toolsig(CONTRACT)).toMatchObject({ status: 2, stderr: expect.stringContaining("no tsconfig.json") });
});

test("no contract is written while a tool has an error, or from a compiled copy", () => {
  const project = createQuickProject({ "a.ts": `${IMPORTS}export const a = tool(() => 1);` });
  project.toolsig(["compile", "a.ts", "--out", "a.compiled.ts"]);
  expect(JSON.parse(project.toolsig(CONTRACT).stdout)).toHaveLength(1);
  expect(project.toolsig([...CONTRACT, "a.compiled.ts"]).stderr).toContain("compiled copy");
  for (const broken of ["const f = () => { const b = tool((x: symbol) => 1); };", "const b = tool(() => 1;"]) {
    project.write({ "b.ts": IMPORTS + broken });
    expect(project.toolsig(CONTRACT)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("b.ts") });
  }
});

test("--run has the values of the exported tools, and the source of their rules", () => {
  const project = createQuickProject({
    "tools.ts": `${IMPORTS}const MAX = 5;
const make = (name: string, needsApproval: (n: number) => boolean) => tool((n: number) => n, { name, needsApproval });
const pay = tool((n: number) => n, { check: (n: number) => n < MAX });
export const all = toolset(pay, make("made", (n) => n > 7)).prefix("my_");`,
  });
  expect(JSON.parse(project.toolsig([...CONTRACT, "tools.ts", "--run"]).stdout)).toMatchObject([
    { name: "my_made", computed: { needsApproval: ["(n) => n > 7"] } },
    { name: "my_pay", computed: { check: ["(n: number) => n < MAX", "MAX = 5"] } },
  ]);
});

test("the documented job posts the diff, and fails", () => {
  const source = (tag: string) => `${IMPORTS}/** ${tag} */\nexport const wipe = tool(() => 1);`;
  const project = createQuickProject({
    "a.ts": source("@destructive"),
    "bin/npx": `#!/bin/sh\nshift\nexec node ${BIN} "$@"`,
    "bin/gh": '#!/bin/sh\ncp "$5" "comment-$3.md"',
  });
  project.toolsig([...CONTRACT, "--out", "contract.json"]);
  project.write({ "a.ts": source("") });
  const page = readFileSync(join(ROOT, "docs/contract.md"), "utf8");
  const [, script] = /- run: \|\n(.*?)\n +env:/s.exec(page) ?? [];
  const commit = "git -c user.name=test -c user.email=test@example.invalid commit --quiet --allow-empty --message=test";
  const steps = ["chmod +x bin/*", "git init --quiet", "git add contract.json", commit, commit, script].join("\n");
  const env = { ...project.env, PATH: `${project.path("bin")}:${process.env.PATH}`, PR: "7" };
  expect(spawnSync("bash", ["-ec", steps], { cwd: project.root, env }).status).toBe(1);
  expect(project.read("comment-7.md")).toContain("- `wipe` `needsApproval`: `true` → `false`.");
});
