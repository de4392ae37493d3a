// Data as the transformer wrote it into published packages. It is never regenerated: every release must still run it.
import { adapt, forOllama, schema, ToolError, tool, toolset, toolsOf } from "toolsig";
import { declarations, searchable } from "toolsig/search";
import { expect, test } from "vitest";
import { money } from "./money.js";

const echo = (...args: unknown[]) => args;

test("format 1: positional arguments", async () => {
  const stored = tool(echo, undefined, {
    v: 1,
    schema: {
      name: "stored",
      parameters: {
        type: "object",
        properties: { city: { type: "string" }, days: { type: "integer", default: 1 } },
        required: ["city"],
      },
    },
    returns: { type: "array", items: {} },
  });
  expect(await toolset(stored).invoke("stored", '{"city":"Oslo"}')).toEqual(["Oslo", undefined]);
  expect(stored.returns).toEqual({ type: "array", items: {} });
});

test("format 1: the whole object", async () => {
  const parameters = { type: "object", properties: { page: { type: "number" } } };
  const tools = toolset(
    tool(echo, undefined, { v: 1, schema: { name: "required", parameters }, args: ["*"] }),
    tool(echo, undefined, { v: 1, schema: { name: "optional", parameters }, args: ["*?", "@context?"] }),
  );
  expect(await tools.invoke("required", {})).toEqual([{}]);
  expect(await tools.invoke("optional", {})).toEqual([undefined, undefined]);
});

test("format 1: every other source, note and hint", async () => {
  const stored = tool(echo, undefined, {
    v: 1,
    schema: {
      name: "stored",
      parameters: {
        type: "object",
        properties: {
          level: { type: "string", enum: ["Low", "High"], default: "High" },
          state: { type: "string", enum: ["not_started"] },
          pair: {
            type: "array",
            prefixItems: [{ type: "string", format: "uri" }],
            items: { type: "string", contentEncoding: "base64" },
          },
          totals: { type: "object", additionalProperties: { type: "string", pattern: "^-?\\d+$" } },
          trees: { type: "array", items: { $ref: "#/$defs/Tree" } },
        },
        $defs: {
          Tree: {
            anyOf: [
              { type: "string", format: "date-time" },
              { type: "array", items: { $ref: "#/$defs/Tree" }, uniqueItems: true },
            ],
          },
        },
      },
    },
    args: ["@context", { pick: ["level", "state"], optional: true }, "pair", "totals", "@signal", "...trees"],
    fill: ["level"],
    notes: {
      properties: {
        level: { members: [0, 5] },
        state: { names: ["Waiting"] },
        pair: { prefixItems: { 0: { as: "URL" } }, items: { as: "Uint8Array" } },
        totals: { as: "Map", additionalProperties: { as: "bigint" } },
      },
      $defs: { Tree: { anyOf: { 0: { as: "Date" }, 1: { as: "Set" } } } },
    },
    hints: { title: "Stored", destructive: true },
  });
  const at = "2027-01-02T00:00:00Z";
  const args = { state: "Waiting", pair: ["https://example.com/", "AQ=="], totals: { a: "5" }, trees: [at, [at]] };
  const context = { user: "u1" };

  await expect(toolset(stored).invoke("stored", args, { context })).rejects.toMatchObject({ code: "denied" });
  expect(await toolset(stored).invoke("stored", args, { context, approve: () => true })).toEqual([
    context,
    { level: 5, state: "not_started" },
    [new URL("https://example.com/"), new Uint8Array([1])],
    new Map([["a", 5n]]),
    expect.any(AbortSignal),
    new Date(at),
    new Set([new Date(at)]),
  ]);
});

test("format 1: private fields", async () => {
  class Job {
    _id = 1;
    token = "secret";
    seat = 2;
    get id() {
      return this._id;
    }
  }
  const stored = tool(() => ({ first: new Job(), kept: new Job(), mixed: [new Job(), { token: "t" }] }), undefined, {
    v: 1,
    schema: { name: "stored", parameters: { type: "object", properties: {} } },
    private: [
      { properties: { kept: -1, mixed: 2 }, others: 1 },
      { types: [{ hidden: ["_id", "token"], getters: ["id"] }] },
      {
        types: [
          { hidden: ["token"], name: "Job", nominal: true, required: ["_id", "id", "seat", "token"] },
          { optional: ["row", "token"] },
        ],
      },
    ],
  });
  const message = { tool_calls: [{ function: { name: "stored" } }] };
  const [{ content }] = await forOllama(toolset(stored)).run({ message });
  expect(JSON.parse(content)).toEqual({
    first: { seat: 2, id: 1 },
    kept: { _id: 1, token: "secret", seat: 2 },
    mixed: [{ _id: 1, seat: 2 }, { token: "t" }],
  });
});

test("format 1: an approval rule gets the arguments and the context, with the defaults", async () => {
  const seen: unknown[] = [];
  const parameters = { type: "object", properties: { amount: { type: "number", default: 500 } } };
  const needsApproval = (args, context) => seen.push([args, context]) && args.amount > 100;
  const stored = tool(echo, { needsApproval }, { v: 1, schema: { name: "pay", parameters } });
  await expect(toolset(stored).invoke("pay", {}, { context: "ann" })).rejects.toMatchObject({ code: "denied" });
  expect(await toolset(stored).invoke("pay", { amount: 5 })).toEqual([5]);
  expect(seen[0]).toEqual([{ amount: 500 }, "ann"]);
});

const told = async (stored, args = {}, options = {}) => {
  const message = { tool_calls: [{ function: { name: stored.schema.name, arguments: args } }] };
  return (await forOllama(toolset(stored)).run({ message }, options))[0].content;
};
const noParameters = { name: "stored", parameters: { type: "object", properties: {} } };

test("format 2: a table of result types, and void", async () => {
  class Account {
    id = "a1";
    token = "secret";
  }
  const resultTypes = [
    { type: "string" },
    { enum: [true] },
    { properties: { id: 0, token: 0, guest: 1 }, required: ["id", "token", "guest"] },
    { properties: { id: 0 }, required: ["id"], class: "Account", hidden: ["token"] },
    { anyOf: [3, 2] },
    { type: "array", items: 4 },
  ];
  const accounts = () => [new Account(), { id: "g1", token: "t", guest: true, other: 1 }];
  expect(await told(tool(accounts, undefined, { v: 2, schema: noParameters, resultTypes }))).toBe(
    '[{"id":"a1"},{"id":"g1","token":"t","guest":true}]',
  );
  expect(await told(tool(accounts, undefined, { v: 2, schema: noParameters, resultTypes: [] }))).toBe("null");
  const copied = [{}, { anyOf: [0], toJsonOf: { hidden: ["token"], fields: ["id"] } }];
  const document = () => ({ toJSON: () => ({ id: 1, token: "secret" }) });
  expect(await told(tool(document, undefined, { v: 2, schema: noParameters, resultTypes: copied }))).toBe('{"id":1}');
});

test("format 2: a rule, a caller and a default that is known late", async () => {
  const stored = tool(
    (id, caller, page = 7) => ({ id, page, isCaller: "ask" in caller, other: 1 }),
    { needsApproval: (id) => id !== "free" },
    {
      v: 2,
      schema: {
        name: "stored",
        parameters: { type: "object", properties: { id: { type: "string" }, page: { type: "number" } } },
      },
      returns: {
        type: "object",
        properties: { id: { type: "string" }, page: { type: "number" }, isCaller: { type: "boolean" } },
      },
      args: ["id", "@caller", "page"],
      lateDefaults: [["page"]],
    },
  );
  expect(await told(stored, { id: "free", page: 1 })).toBe('{"id":"free","page":1,"isCaller":true}');
  expect(await told(stored, { id: "free" })).toContain("not approved");
  expect(await told(stored, { id: "paid", page: 1 })).toContain("not approved");
});

test("format 2: a stream, and toModel", async () => {
  const objectOf = (name, schema) => ({ type: "object", properties: { [name]: schema }, required: [name] });
  async function* book() {
    yield { done: 1 };
    return { at: new Date(0) };
  }
  const stored = tool(
    book,
    { toModel: ({ at }) => ({ year: at.getUTCFullYear(), other: 1 }) },
    {
      v: 2,
      schema: noParameters,
      returns: objectOf("at", { type: "string", format: "date-time" }),
      returnNotes: { properties: { at: { as: "Date" } } },
      yields: { returns: objectOf("done", { type: "number" }) },
      toModel: { returns: objectOf("year", { type: "number" }) },
    },
  );
  expect(await told(stored)).toBe('{"year":1970}');
});

test("format 2: methods, type names and requests", async () => {
  const find = {
    v: 2,
    schema: {
      name: "find",
      parameters: { type: "object", properties: { state: { type: "string", enum: ["lost", "late"] } } },
    },
    typeNames: { State: ["/properties/state"] },
    returns: { type: "object", properties: { state: { type: "string" } }, required: ["state"] },
    returnNames: { Parcel: [""] },
    requests: ["Where is my shipment?"],
  };
  const tools = toolset(toolsOf({ find: (state) => ({ state }) }, ["find"], { v: 2, methods: { find } }));
  expect(await tools.invoke("find", { state: "lost" })).toEqual({ state: "lost" });
  expect(await searchable(tools).invoke("search_tools", { query: "shipment" })).toContain("find");
  expect(declarations(tools)).toContain("Parcel");
});

// A package of tools may bring its own toolsig. This is a tool as a copy of 0.1 or 0.2 leaves it.
test("runs a tool of an earlier copy, with its guards and its cut", async () => {
  const schema = { name: "pay", parameters: { type: "object", properties: { cents: { type: "number" } } } };
  const core = {
    check: (args) => JSON.parse(args),
    withDefaults: (args) => ({ cents: 500, ...args }),
    checkRule({ cents }) {
      if (cents < 0) throw new ToolError("Too little.");
    },
    run: ({ cents }) => ({ cents, card: "4242" }),
    result: { returns: { type: "object", properties: { cents: { type: "number" } } } },
  };
  const needsApproval = ({ cents = 500 }) => cents > 100;
  const pay = Object.assign(() => {}, { schema, hints: {}, needsApproval, [Symbol.for("toolsig.tool")]: core });
  const told = async (args: string, approve?) =>
    (await adapt(toolset(pay).prefix("old_"), { approve })[0].run(args)).text;
  expect([await told('{"cents":1}'), await told('{"cents":-1}'), await told("{}")]).toEqual([
    '{"cents":1}',
    "Error: Too little.",
    expect.stringContaining("not approved"),
  ]);
  expect(await told("{}", (call) => call.arguments.cents === 500)).toBe('{"cents":500}');
});

test("format 2: classes that only their names tell apart, and an error", async () => {
  class Visitor {
    id = 1;
    token = "secret";
  }
  class Member extends Visitor {
    token = "t";
  }
  const all = () => [new Visitor(), new Member(), Object.assign(new Error("secret"), { code: "secret" })];
  const stored = tool(all, undefined, {
    v: 2,
    schema: { name: "stored", parameters: { type: "object", properties: {} } },
    resultTypes: [
      { type: "string" },
      { properties: { code: 0, message: 0 }, required: ["code", "message"] },
      { properties: { name: 0 }, required: ["name"] },
      { type: "number" },
      { properties: { id: 3, token: 0 }, required: ["id", "token"], class: "Member" },
      { properties: { id: 3 }, required: ["id"], class: "Visitor" },
      { anyOf: [5, 4, 2, 1] },
      { type: "array", items: 6 },
    ],
  });
  expect(await told(stored)).toBe('[{"id":1},{"id":1,"token":"t"},{"name":"Error"}]');
});

test("format 2: a schema, whose data stands where its options now do", () => {
  const stored = schema({
    v: 2,
    schema: { type: "object", properties: { at: { type: "string", format: "date-time" } }, required: ["at"] },
    notes: { properties: { at: { as: "Date" } } },
  });
  expect(stored.parse('{"at":"1970-01-01T00:00:00Z"}')).toEqual({ at: new Date(0) });
});

test("format 3: a codec, classes by their methods, and what each object requires", async () => {
  class Guest {
    id = 1;
    token = "secret";
    visit() {}
  }
  class Admin {
    id = 2;
    token = "t";
    ban() {}
  }
  const post = { toJSON: () => ({ id: 3, hash: "secret" }) };
  const get = (total) => ({ total, who: [new Guest(), new Admin()], post });
  const stored = tool(
    get,
    { codecs: [money] },
    {
      v: 3,
      schema: {
        name: "stored",
        parameters: { type: "object", properties: { amount: { type: "string" } }, required: ["amount"] },
      },
      resultTypes: [
        { type: "number" },
        { properties: { id: 0 }, optional: [], class: true, incomplete: true },
        { type: "string" },
        { properties: { id: 0, token: 2 }, optional: [], class: true, methods: ["ban"] },
        { properties: { id: 0 }, optional: [], class: true, methods: ["visit"] },
        { properties: {}, class: true, methods: ["format"], codec: 0, encoded: 2 },
        { anyOf: [4, 3] },
        { type: "array", items: 6 },
        { properties: { total: 5, who: 7, post: 1, note: 2, code: 0 }, optional: [3] },
      ],
      notes: { properties: { amount: { codec: 0 } } },
      codecs: 1,
    },
  );
  const problems: string[] = [];
  expect(await told(stored, { amount: "2" }, { onError: ({ message }) => problems.push(message.split(" ")[0]) })).toBe(
    '{"total":"2.00","who":[{"id":1},{"id":2,"token":"t"}],"post":{"id":3}}',
  );
  expect(problems).toEqual(["result.post.hash", "result.code"]);
});
