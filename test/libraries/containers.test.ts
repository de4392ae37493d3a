// What a model is sent for the containers, messages and rows of real libraries.
import { describe, expect, onTestFinished, test } from "vitest";
import { reported, told } from "../runtime/results/told.js";
import { compile } from "./compile.js";
import { generatePrismaClient } from "./prisma.js";

const HEADER = `import { tool } from "toolsig";
  const row = { id: 1, hash: "secret" };
  type Public = { id: number };`;

describe("Effect", () => {
  const source = `${HEADER} import { Chunk, Data, Exit, HashMap, Option, Result } from "effect";`;

  test("what an Option, Result or Exit holds is cut to its type", async () => {
    const { all } = compile(`${source} const name = "get"; export const all = [
      tool((): Option.Option<Public>[] => [Option.some(row), Option.none()], { name }),
      tool((): Result.Result<Public, Public>[] => [Result.succeed(row), Result.fail(row)], { name }),
      tool((): Exit.Exit<Public, Public>[] => [Exit.succeed(row), Exit.fail(row)], { name }),
    ];`).run();
    const id = { id: 1 };
    expect(await Promise.all(all.map((each) => told(each)))).toEqual([
      [{ _tag: "Some", value: id }, { _tag: "None" }],
      [
        { _tag: "Success", success: id },
        { _tag: "Failure", failure: id },
      ],
      [
        { _tag: "Success", value: id },
        { _tag: "Failure", cause: { reasons: [{ _tag: "Fail", error: id }] } },
      ],
    ]);
  });

  test("a collection and a tagged error do not build", () => {
    const { problems } = compile(`${source}
      class NoFunds extends Data.TaggedError("NoFunds")<{ amount: number }> {}
      export const chunk = tool((): Chunk.Chunk<Public> => Chunk.of(row));
      export const map = tool((): HashMap.HashMap<string, Public> => HashMap.make(["a", row]));
      export const error = tool(() => Result.fail(new NoFunds({ amount: 5 })));`);
    expect(problems).toEqual(["77033 chunk(result)", "77033 map(result)", "77032 error(result.failure)"]);
  });
});

describe("neverthrow", () => {
  const source = `${HEADER} import { err, ok, type Result } from "neverthrow";
    class NoFunds extends Error { token = "secret"; constructor(readonly amount: number) { super("secret"); } }`;

  test("an error with fields does not build, and the message says how to send them", () => {
    const { analysis } = compile(`${source} export const pay = tool(() => err(new NoFunds(5)));`);
    expect(analysis.diagnostics).toMatchObject([
      { code: 77032, message: expect.stringContaining('Pick<NoFunds, "token" | "amount">') },
    ]);
  });

  test("a side that may hold nothing is not taken for the other", async () => {
    const { get } =
      compile(`${source} export const get = tool((): [Result<void, string>[], Result<Public | undefined, string>[], Result<unknown, unknown>[], Result<Public, never>] =>
      [[ok(undefined), err("no")], [ok(undefined), ok(row), err("no")], [ok(1), err("no")], ok(row)]);`).run();
    const [found, failed] = [{ value: { id: 1 } }, { error: "no" }];
    expect(await told(get)).toEqual([[{}, failed], [{}, found, failed], [{ value: 1 }, failed], found]);
    expect(await reported(get)).toEqual([]);
  });

  test("each side is cut to its type", async () => {
    const { pay } = compile(`${source}
      export const pay = tool((): Result<Public, Pick<NoFunds, "amount">>[] => [ok(row), err(new NoFunds(5))]);`).run();
    expect([await told(pay), await reported(pay)]).toEqual([[{ value: { id: 1 } }, { error: { amount: 5 } }], []]);
  });
});

test("a protobufjs message that leaves out a zero is reported", async () => {
  const { plain, typed } = compile(`${HEADER} import { type Message, parse } from "protobufjs";
    const Account = parse('syntax = "proto3"; message A { string name = 1; int32 balance = 2; string pin = 3; }').root.lookupType("A");
    const decoded = Account.decode(Account.encode({ name: "Ann", balance: 0, pin: "secret" }).finish());
    type Fields = { name: string; balance: number };
    export const plain = tool(() => decoded as unknown as Fields);
    export const typed = tool((): Message & Fields => decoded as never);`).run();
  for (const get of [plain, typed]) {
    expect(await reported(get)).toContainEqual(expect.stringMatching(/^result\.balance is missing.*plain object/));
    expect(await told(get)).toEqual({ name: "Ann" });
  }
});

test("a 64-bit integer does not build without a codec", () => {
  const { problems } = compile(`${HEADER} import { Long as BsonLong } from "bson"; import Long from "long";
    import { int } from "neo4j-driver-core"; import type * as protobuf from "protobufjs";
    export const bson = tool(() => BsonLong.fromNumber(3e9));
    export const long = tool(() => Long.fromNumber(3e9));
    export const message = tool((): { count: number | protobuf.Long } => ({ count: 1 }));
    export const neo4j = tool(() => int(3e9));`);
  expect(problems).toEqual([
    "77034 bson(result)",
    "77034 long(result)",
    "77034 message(result.count)",
    "77034 neo4j(result)",
  ]);
});

test("Drizzle's delete on PGlite is sent without its blob", async () => {
  const { remove, dump } = compile(`${HEADER} import { PGlite, type Results } from "@electric-sql/pglite";
    import { integer, pgTable } from "drizzle-orm/pg-core"; import { drizzle } from "drizzle-orm/pglite";
    export const remove = tool(async () => {
      const client = new PGlite();
      await client.exec("create table pets (id int); insert into pets values (1), (2)");
      return drizzle(client).delete(pgTable("pets", { id: integer() })).finally(() => client.close());
    });
    export const dump = tool((): Results<Public> => ({ rows: [row], fields: [], blob: new Blob(["secret"]) }));`).run();
  expect(await told(remove)).toMatchObject({ rows: [], fields: [], affectedRows: 2 });
  expect(await reported(dump)).toEqual([expect.stringContaining("result.blob was not sent")]);
  expect(await told(dump)).toEqual({ rows: [{ id: 1 }], fields: [] });
});

test("Prisma rows keep their decimals, big integers and JSON, less the columns that the type omits", async () => {
  const { list, close } = compile(`${HEADER} import { type Invoice, PrismaClient } from "${generatePrismaClient()}";
    import { PGlite } from "@electric-sql/pglite"; import { PrismaPGlite } from "pglite-prisma-adapter";
    const client = new PGlite();
    export const close = () => client.close();
    export const list = tool(async () => {
      await client.exec('create table if not exists "Invoice" (id int primary key, total numeric, serial bigint, meta jsonb, pin text)');
      const { invoice } = new PrismaClient({ adapter: new PrismaPGlite(client) });
      const create = { id: 1, total: "19.90", serial: 2n ** 60n, meta: { tags: ["a"] }, pin: "secret" };
      const saved: Omit<Invoice, "pin"> = await invoice.upsert({ where: { id: 1 }, create, update: {} });
      return { saved, picked: await invoice.findMany({ select: { total: true } }) };
    });`).run();
  onTestFinished(close);
  expect(await reported(list)).toEqual([expect.stringContaining("result.saved.pin was not sent")]);
  expect(await told(list)).toEqual({
    saved: { id: 1, total: "19.9", serial: String(2n ** 60n), meta: { tags: ["a"] } },
    picked: [{ total: "19.9" }],
  });
});
