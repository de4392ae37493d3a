// What each kind of value becomes, where the type says nothing.
import { runInNewContext } from "node:vm";
import { fromSchema, tool } from "toolsig";
import { expect, it } from "vitest";
import { reported, told, toldText } from "./told.js";

const giving = (value: unknown) => tool((): unknown => value, { name: "get" });

const cycle = { name: "a", links: new Set() };
cycle.links.add(cycle);
const shared = { n: 1 };
const revoked = Proxy.revocable({}, {});
revoked.revoke();
const broken = (): never => {
  throw new Error("secret");
};
class Session {
  private token = "secret";
  size = this.token.length;
}
class Exchange {
  socket = new EventTarget();
  toJSON() {
    return { authorization: "secret" };
  }
}

it.each([
  ["nothing", undefined, null],
  ["gaps", { a: undefined, list: [undefined, Symbol(), Number.NaN] }, { list: [null, null, null] }],
  ["a bigint", { total: 5n }, { total: "5" }],
  ["dates", [new Date(0), new Date(Number.NaN)], ["1970-01-01T00:00:00.000Z", null]],
  ["a URL", new URL("https://example.com"), "https://example.com/"],
  ["bytes", [new Uint8Array([0, 255]), Buffer.from("a"), new Uint8Array([97]).buffer], ["AP8=", "YQ==", "YQ=="]],
  ["other typed arrays", new Float64Array([0.5]), [0.5]],
  ["a Set", new Set([1n]), ["1"]],
  ["an empty Map", new Map(), {}],
  ["a Map with plain keys", new Map().set("a", 1).set(2, 3), { a: 1, 2: 3 }],
  ["a Map with other keys", new Map().set(true, 1), [[true, 1]]],
  ["a Map whose keys would merge", new Map().set(1, 1).set("1", 2), JSON.parse('[[1,1],["1",2]]')],
  ["an error", Object.assign(new TypeError("secret"), { toJSON: () => "secret" }), { name: "TypeError" }],
  ["an error that toJSON gives", { toJSON: () => Object.assign(new Error(), { key: "secret" }) }, { name: "Error" }],
  [
    "another realm's values",
    runInNewContext("[new Error('secret'), new Set([1]), { a: [1] }]"),
    [{ name: "Error" }, [1], { a: [1] }],
  ],
  ["toJSON", { toJSON: () => ({ at: new Date(0).getTime() }) }, { at: 0 }],
  ["a cycle", cycle, { name: "a", links: ["[Circular]"] }],
  ["an object met twice", [shared, shared], [{ n: 1 }, { n: 1 }]],
  ["an object with no prototype", Object.assign(Object.create(null), { a: 1 }), { a: 1 }],
  ["a key named __proto__", JSON.parse('{"n":1,"__proto__":{"a":1}}'), JSON.parse('{"n":1,"__proto__":{"a":1}}')],
  [
    "a getter that throws",
    Object.defineProperty({ a: 1 }, "b", { get: broken, enumerable: true }),
    { a: 1, b: "[Unreadable]" },
  ],
  ["what cannot be read", () => [revoked.proxy, { toJSON: broken }], ["[Unreadable]", "[Unreadable]"]],
  ["an instance", { session: new Session() }, { session: "[Not shown]" }],
  ["an instance that toJSON gives", { toJSON: () => new Session() }, "[Not shown]"],
  ["live things", [Promise.resolve(1), new Response(), [1].values()], Array(3).fill("[Not shown]")],
  ["an object that holds a function", { config: { token: "secret", adapter() {} } }, { config: "[Not shown]" }],
  ["one that holds something live", [{ cookie: "secret", socket: new EventTarget() }], ["[Not shown]"]],
  ["such an object's toJSON", new Exchange(), "[Not shown]"],
  ["a client's own headers", { [Symbol.toStringTag]: "ClientHeaders", toJSON: () => ({ a: "secret" }) }, "[Not shown]"],
  ["half of a surrogate pair", { "\ud83d": ["ok 😀".slice(0, 4), "\\ud83d"] }, { "\ufffd": ["ok \ufffd", "\\ud83d"] }],
])("serialises %s", async (_, value, json) => {
  expect(await toldText(giving(typeof value === "function" ? value() : value))).toBe(JSON.stringify(json));
});

it("reports each place where an instance was not shown, on every call", async () => {
  const list = fromSchema({ name: "list" }, () => ({ rows: [new Session(), new Session()] }));
  const message = expect.stringMatching(/^result\.rows\[\] \(Session\) was not sent/);
  expect([await reported(list), await reported(list)]).toEqual([[message], [message]]);
});

it("serialises great depth and many bytes", async () => {
  expect(await toldText(giving(JSON.parse("[".repeat(1e5) + "]".repeat(1e5))))).toContain("[Too deep]");
  const bytes = Buffer.alloc(5e5, "abc");
  expect(await told(giving(bytes))).toBe(bytes.toString("base64"));
});

it("shows each of many linked records once, where it is nearest to the top", async () => {
  const people = Array.from({ length: 50 }, (_, id) => ({ id, friends: [] }));
  for (const person of people) person.friends.push(...people);
  expect(await told(giving(people))).toEqual(people.map(({ id }) => ({ id, friends: Array(50).fill("[Circular]") })));
});

it("keeps every row of a list that is linked deeper than the limit", async () => {
  const rows = Array.from({ length: 3000 }, (_, id) => ({ id }));
  for (const row of rows) Object.assign(row, { next: rows[row.id + 1], previous: rows[row.id - 1] });
  expect((await told(giving(rows))).map(({ id }) => id)).toEqual(rows.map(({ id }) => id));
});

it("passes a string as it is, unless a provider would refuse it", async () => {
  const texts = await Promise.all(['say "hi"\n', "", " ", "a\ud83d"].map((text) => toldText(giving(text))));
  expect(texts).toEqual(['say "hi"\n', '""', '" "', "a\ufffd"]);
});

it("leaves the function's value as it was", async () => {
  const value = { total: 5n, list: [new Set([1])] };
  await told(giving(value));
  expect(value).toEqual({ total: 5n, list: [new Set([1])] });
});
