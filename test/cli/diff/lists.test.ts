import { describe, expect, test } from "vitest";
import { compareLists } from "../../../cli/diff/compare-lists.js";
import { toMarkdown, toText } from "../../../cli/diff/print.js";
import { parseToolList } from "../../../cli/diff/tool-list.js";
import { toModule } from "../../../cli/schema/module.js";
import * as toolsig from "../../../runtime/index.js";
import { brief, changesBetween, object } from "./support.js";

const parameters = object({ id: { type: "string", description: "The order" } }, ["id"]);
const definition = { name: "refund", description: "Refunds", parameters };
const entry = (more = {}) => ({
  kind: "tool",
  ...definition,
  returns: {},
  hints: {},
  needsApproval: false,
  hasCheck: false,
  ...more,
});
const listed = (more = {}) => ({ name: "refund", description: "Refunds", inputSchema: parameters, ...more });
const approval = (...text) => ({ needsApproval: "by rule", computed: { needsApproval: text } });
const check = (...text) => ({ hasCheck: true, computed: { check: text } });

describe("a list", () => {
  const tools = toolsig.toolset(toolsig.fromSchema(definition, () => 0));

  test.for([
    ...Object.entries(toolsig).flatMap(([name, adapter]) =>
      /^for[A-Z]/.test(name) ? [[name, adapter(tools).tools]] : [],
    ),
    ["a request", { model: "m", tools: tools.openai }],
    ["tools/list", { tools: [listed()] }],
    ["JSON-RPC", { jsonrpc: "2.0", id: 1, result: { tools: [listed()] } }],
  ])("from %s shows what a port has lost, and nothing else", ([, list]) => {
    const ported = entry({ description: undefined, needsApproval: true });
    expect(changesBetween(list, [ported]).map(brief)).toEqual(['compatible description: "Refunds" → (none)']);
    expect(changesBetween(list, [])).toMatchObject([{ severity: "breaking", tool: "refund", call: { id: "a" } }]);
  });

  test("may be a contract that was saved as a module", () => {
    for (const isTypeScript of [true, false])
      expect(parseToolList(toModule([entry()], isTypeScript), "a.ts").entries).toEqual([entry()]);
  });

  test.for([
    ["", "a.json is empty"],
    ["[{", "a.json is not JSON"],
    ["[\n<<<<<<< HEAD\n]", "merge conflict"],
    ['{"name":"app","version":"1.0.0"}', "holds no list of tools"],
    ["42", "holds no list of tools"],
    ['["a"]', "item 1 is not an object"],
    ['[{"name":"Ann"}]', "none of its items has a schema"],
    ['[{"inputSchema":{}}]', "item 1 has no name"],
    ['[{"name":"a","inputSchema":"{}"}]', "(a) has a schema that is not an object"],
    ['{"tools":[],"nextCursor":"2"}', "only one page"],
    ['{"jsonrpc":"2.0","error":{"message":"No"}}', "JSON-RPC error"],
  ])("cannot be %j", ([text, cause]) => {
    expect(() => parseToolList(text, "a.json")).toThrow(
      expect.objectContaining({ exitCode: 2, message: expect.stringContaining(cause) }),
    );
  });
});

test.for([
  [{ needsApproval: true }, {}, "less safe needsApproval: true → false"],
  [{ needsApproval: true }, approval("(n) => n > 5"), "less safe needsApproval: true → (n) => n > 5"],
  [approval("(n) => n > 5"), { needsApproval: true }, "compatible needsApproval: (n) => n > 5 → true"],
  [
    approval("(n) => n > MAX", "A = 1", "MAX = 5"),
    approval("(n) => n > MAX", "A = 1", "MAX = 9"),
    "less safe needsApproval: (n) => n > MAX where MAX = 5 → (n) => n > MAX where MAX = 9",
  ],
  [check("isOwn"), {}, "less safe check: isOwn → (none)"],
  [{}, check("isOwn"), "breaking check: (none) → isOwn"],
  [{ computed: { input: ["A"] } }, { computed: { input: ["B"] } }, "breaking input: A → B"],
  [{ options: { timeoutMs: 5 } }, {}, "compatible timeoutMs: 5 → (none)"],
  [{ needsContext: true }, {}, "less safe context: needed → (none)"],
  [{ hiddenParameters: 2 }, { hiddenParameters: 1 }, "less safe hiddenParameters: 2 → 1"],
  [{ computed: { toModel: ["redact"] } }, {}, "less safe toModel: redact → (none)"],
  [{}, { computed: { toModel: ["redact"] } }, "compatible toModel: (none) → redact"],
  [{}, { computed: { "parameters.title": ["short"] } }, "breaking parameters.title: (none) → short"],
  [{}, { computed: { "parameters.id.description": ["a"] } }, "compatible parameters.id.description: (none) → a"],
  [{ hints: { destructive: true } }, {}, "less safe hints.destructive: true → (none)"],
  [{}, { name: "Refund" }, "breaking name: refund → Refund"],
  // 0.2.0 wrote no kind.
  [{ kind: undefined, hasCheck: true }, {}, "less safe check: a rule → (none)"],
  [{ kind: undefined, needsApproval: "by rule" }, {}, "less safe needsApproval: by rule → false"],
])("a contract from %j to %j", ([old, now, line]) => {
  expect(changesBetween([entry(old)], [entry(now)]).map(brief)).toEqual([line]);
});

test("a lost destructive hint is less safe, unless the tool still needs approval", () => {
  const old = [listed({ annotations: { destructiveHint: true } })];
  expect(changesBetween(old, [listed()])[0].severity).toBe("less safe");
  expect(changesBetween(old, [entry({ needsApproval: true })])[0].severity).toBe("compatible");
});

test("a computed schema cannot prove that a port lost nothing", () => {
  const [change] = changesBetween([listed()], [entry({ computed: { "parameters.id.enum": ["ids"] } })]);
  expect(change).toMatchObject({ severity: "breaking", why: expect.stringContaining("--run") });
});

test("tools that share a name are each compared with the nearest", () => {
  const [mine, theirs] = [{ description: "Mine" }, { description: "Theirs", parameters: object({}) }];
  const old = [entry({ ...mine, needsApproval: true }), entry(theirs), entry()];
  const now = [entry(), entry({ ...theirs, needsApproval: true }), entry(mine)];
  expect(changesBetween(old, now).map(brief)).toEqual([
    "less safe needsApproval: true → false",
    "compatible needsApproval: false → true",
  ]);
});

test("a report has one line for each change, in which a description stays text", () => {
  const now = entry({ description: "`a`\u001b[2J <b>@all</b>", parameters: object({}) });
  const report = compareLists({ kind: "contract", entries: [entry()] }, { kind: "contract", entries: [now] });
  expect(toText(report)).toMatchInlineSnapshot(`
    "breaking    refund arguments.id: required string → (none). A call that sends it may now be refused. This used to work: {"id":"a"}
    compatible  refund description: "Refunds" → "\`a\`\\u001b[2J <b>@all</b>". The model is told something else.
    1 breaking, 0 less safe, 1 compatible. Tokens: about 39 → 30 (-9).
    "
  `);
  expect(toMarkdown(report)).toMatchInlineSnapshot(`
    "### Changes to tools

    1 breaking, 0 less safe, 1 compatible. Tokens: about 39 → 30 (-9).

    **Breaking**

    - \`refund\` \`arguments.id\`: \`required string\` → \`(none)\`. A call that sends it may now be refused. This used to work: \`{"id":"a"}\`

    **Compatible**

    - \`refund\` \`description\`: \`"Refunds"\` → \`\` "\`a\`\\u001b[2J <b>@all</b>" \`\`. The model is told something else.
    "
  `);
});
