import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { resultToJson } from "../../runtime/results/json.js";
import { resultToText } from "../../runtime/results/text.js";

const cycle = { name: "a", links: new Set() };
cycle.links.add(cycle);
const shared = { n: 1 };
const revoked = Proxy.revocable({}, {});
revoked.revoke();
const broken = (): never => {
  throw new Error("secret");
};

it.each([
  ["nothing", undefined, null],
  ["gaps", { a: undefined, f() {}, list: [undefined, Symbol(), Number.NaN] }, { list: [null, null, null] }],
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
  ["another realm's values", runInNewContext("[new Error('secret'), new Set([1])]"), [{ name: "Error" }, [1]]],
  ["toJSON", { toJSON: () => ({ at: new Date(0).getTime() }) }, { at: 0 }],
  ["a cycle", cycle, { name: "a", links: ["[Circular]"] }],
  ["an object met twice", [shared, shared], [{ n: 1 }, { n: 1 }]],
  ["a key named __proto__", JSON.parse('{"__proto__":1}'), JSON.parse('{"__proto__":1}')],
  [
    "a getter that throws",
    Object.defineProperty({ a: 1 }, "b", { get: broken, enumerable: true }),
    { a: 1, b: "[Unreadable]" },
  ],
  ["what cannot be read", () => [revoked.proxy, { toJSON: broken }], ["[Unreadable]", "[Unreadable]"]],
])("serialises %s", (_, value, json) => {
  const result = typeof value === "function" ? value() : value;
  expect(resultToJson(result)).toStrictEqual(json);
  expect(resultToText(result)).toBe(JSON.stringify(json));
});

it("serialises great depth and many bytes", () => {
  expect(resultToText(JSON.parse("[".repeat(1e5) + "]".repeat(1e5)))).toContain("[Too deep]");
  const bytes = Buffer.alloc(1e6, "abc");
  expect(resultToJson(bytes)).toBe(bytes.toString("base64"));
});

it("shows each of many linked records once", () => {
  const people = Array.from({ length: 50 }, (_, id) => ({ id, friends: [] }));
  for (const person of people) person.friends.push(...people);
  expect(resultToText(people).match(/"id"/g)).toHaveLength(50);
});

it("passes a string as it is, unless a provider would refuse it", () => {
  expect(['say "hi"\n', "", " ", "a\ud83d"].map((text) => resultToText(text))).toEqual([
    'say "hi"\n',
    '""',
    '" "',
    "a\ufffd",
  ]);
});

it("cuts a long result visibly, at a code point", () => {
  expect(resultToText("a😀😀", { resultLength: 4 })).toBe("a😀\n[Cut off: 2 more characters]");
  expect(resultToText("x".repeat(1_000_001))).toMatch(/x\n\[Cut off: 1 more characters\]$/);
});
