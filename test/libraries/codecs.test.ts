// The recipes of docs/codecs.md, on the real classes.
import { readFileSync } from "node:fs";
import { toolset } from "toolsig";
import { expect, test } from "vitest";
import { once } from "../../transformer/memoise.js";
import { reported, told, toldText } from "../runtime/results/told.js";
import { compile } from "./compile.js";

const page = readFileSync(new URL("../../docs/codecs.md", import.meta.url), "utf8");
const recipes = [...page.matchAll(/^```typescript\n([\s\S]*?)^```$/gm)].map(([, code]) => code).join("\n");

const compiled = once(() =>
  compile(`${recipes}
    import { tool } from "toolsig";
    import { Long as BsonLong } from "bson";
    import { model, Schema, Types } from "mongoose";
    import { type Integer, int } from "neo4j-driver-core";
    import { err } from "neverthrow";
    import { type Long as MessageLong, parse } from "protobufjs";
    const codecs = [decimal, objectId, long, plainDate, noFunds];
    export const decimals = tool((value: Decimal) => [value.times("1e21")], { codecs });
    export const ids = tool((value: ObjectId) => [value, value.getTimestamp().getUTCFullYear()], { codecs });
    export const longs = tool((value: Long) => [value.add(1)], { codecs });
    export const days = tool((value: Temporal.PlainDate) => [value.add({ days: 1 })], { codecs });
    export const mixed = tool(
      (): (Decimal | ObjectId | Long | Temporal.PlainDate | Temporal.PlainDateTime | Date)[] => [
        new Decimal("1e21"), new ObjectId("0".repeat(24)), Long.fromNumber(3e9),
        Temporal.PlainDate.from("2030-01-01"), Temporal.PlainDateTime.from("2030-01-01T10:00"), new Date(0),
      ],
      { codecs: [decimal, objectId, long, { encode: (day: Temporal.PlainDate) => day.dayOfYear }] },
    );
    const Account = parse('syntax = "proto3"; message A { int64 total = 1; }').root.lookupType("A");
    export const others = tool(
      () => ({
        bson: BsonLong.fromNumber(3e9),
        neo4j: int(3e9),
        message: (Account.decode(Account.encode({ total: 3e9 }).finish()) as unknown as { total: number | MessageLong }).total,
      }),
      { codecs: [{ encode: (n: BsonLong) => n.toString() }, { encode: (n: Integer) => n.toString() }, { encode: (n: MessageLong) => String(n) }] },
    );
    const Pets = model("Pet", new Schema({ name: String }));
    export const pet = tool((): { _id: Types.ObjectId } => new Pets({ _id: "0".repeat(24) }), {
      codecs: [{ encode: (id: ObjectId) => "pet_" + id.toHexString() }],
    });
    export const pay = tool(() => err(new NoFunds(5)), { codecs });`).run(),
);

async function exchange(name: string, value: unknown): Promise<string> {
  const tools = toolset(compiled()[name]);
  return toldText(tools.get(name), {}, JSON.stringify({ value }));
}

test.for([
  ["decimals", "1.5", ["1500000000000000000000"]],
  ["ids", "65a000000000000000000000", ["65a000000000000000000000", 2024]],
  ["longs", "9007199254740993", ["9007199254740994"]],
  ["days", "2030-12-31", ["2031-01-01"]],
] as const)("%s go in and come out", async ([name, value, expected]) => {
  expect(JSON.parse(await exchange(name, value))).toEqual(expected);
});

test.for([
  ["decimals", "1,5", "matching"],
  ["ids", "65a0", "matching"],
  ["longs", "9223372036854775808", "It must fit in 64 bits."],
  ["days", "2030-02-30", "date"],
])("%s refuse %s", async ([name, value, reason]) => {
  expect(await exchange(name, value)).toMatch(new RegExp(`^Error: Invalid arguments[^]*value: .*${reason}`));
});

test("each class of a union gets its own codec, or none", async () => {
  expect(await told(compiled().mixed)).toEqual([
    "1000000000000000000000",
    "0".repeat(24),
    "3000000000",
    1,
    "2030-01-01T10:00:00",
    "1970-01-01T00:00:00.000Z",
  ]);
});

test("other libraries' integers, an id within a document and an error are sent by their codecs", async () => {
  const { others, pet, pay } = compiled();
  expect([await told(others), await told(pet), await told(pay), await reported(others)]).toEqual([
    { bson: "3000000000", neo4j: "3000000000", message: "3000000000" },
    { _id: `pet_${"0".repeat(24)}` },
    { error: { error: "no_funds", missing: 5 } },
    [],
  ]);
});
