// What a model is sent for the results of real libraries, which talk to a server on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import { Ajv2020 } from "ajv/dist/2020.js";
import { toolset } from "toolsig";
import { afterAll, describe, expect, test, vi } from "vitest";
import { connectTo, serving } from "../frameworks/mcp-support.js";
import { reported, told, toldText } from "../runtime/results/told.js";
import { compile } from "./compile.js";

const CHARGE = {
  id: "ch_1",
  object: "charge",
  amount: 500,
  payment_method_details: { type: "card", card: { last4: "4242" } },
};
const INTENT = {
  id: "pi_1",
  object: "payment_intent",
  metadata: { order: "o1" },
  customer: { id: "cus_1", object: "customer", email: "ann@example.com", address: { city: "Oslo" } },
  latest_charge: CHARGE,
  payment_method_options: { card: { installments: { enabled: true, plan: { count: 3 } } } },
  next_action: {
    type: "display_bank_transfer_instructions",
    display_bank_transfer_instructions: {
      financial_addresses: [{ iban: { bic: "B", bank_address: { city: "Oslo" } } }],
    },
  },
};
const server = createServer((request, response) => {
  response.setHeader("etag", '"e1"');
  response.setHeader("set-cookie", "session=secret");
  if (request.url === "/gone") response.statusCode = 410;
  response.end(
    JSON.stringify(request.url?.startsWith("/v1/") ? { ...INTENT, undeclared: "secret" } : { id: 1, hash: "secret" }),
  );
}).listen(0, "127.0.0.1");
await once(server, "listening");
const { port } = server.address();
afterAll(() => void server.close().closeAllConnections());

const HEADER = `import { tool } from "toolsig";\nconst url = "http://127.0.0.1:${port}";\n`;
const fits = (tool, value) => new Ajv2020({ strict: false, validateFormats: false }).validate(tool.returns, value);

describe("axios and fetch", () => {
  const source = `${HEADER}import axios from "axios";
    const get = () => axios.get<{ id: number }>(url, { proxy: false, headers: { Authorization: "Bearer secret" } });`;

  test("a whole response does not build", () => {
    const { problems } = compile(
      `${source} export const whole = tool(() => get()); export const raw = tool(() => fetch(url));`,
    );
    expect(problems).toContainEqual(expect.stringMatching(/^77040 whole\(result\./));
    expect(problems).toContain("77040 raw(result)");
  });

  const failing = (adapter: string, returned: string, type = "") => `tool(async ()${type} => {
    try {
      await axios.get(url + "/gone", { proxy: false, adapter: "${adapter}", headers: { Authorization: "Bearer secret" } });
    } catch (error: any) {
      return ${returned};
    }
  }, { name: "get" })`;

  test("an error's response does not build where it is inferred, nor do a response's headers", () => {
    const { problems } = compile(`${source} export const inferred = ${failing("http", "{ error: error.response }")};
      export const config = tool(async () => (await get()).config.headers);`);
    expect(problems).toEqual(["77031 get(result.error)", "77040 config(result)"]);
  });

  test("under a written any, no part of it sends the token or the cookie", async () => {
    const parts = [
      "error",
      "error.response",
      "error.config",
      "error.toJSON()",
      "error.response.headers",
      "{ ...error }",
    ];
    const tools = ["http", "fetch"].flatMap((adapter) =>
      parts.map((part) => failing(adapter, `{ error: ${part} }`, ": Promise<any>")),
    );
    const { all, data } = compile(`${source} export const all = [${tools}];
      export const data = ${failing("http", "{ status: error.response.status as unknown }")};`).run();
    for (const each of all) expect(await toldText(each)).not.toContain("secret");
    expect([await told(all[0]), await told(all[1])]).toEqual([
      { error: { name: "AxiosError" } },
      { error: "[Not shown]" },
    ]);
    expect(await told(data)).toEqual({ status: 410 });
  });

  test("a written type sends only its own properties", async () => {
    const { typed, status, failure } = compile(`${source}
      export const typed = tool((): Promise<{ data: { id: number } }> => get());
      export const status = tool((): Promise<Pick<Response, "ok" | "status">> => fetch(url));
      export const failure = tool(() => get().then(({ config }) => ({ error: new axios.AxiosError("secret", "E", config) })));`).run();
    expect([await told(typed), await told(status), await told(failure)]).toEqual([
      { data: { id: 1 } },
      { ok: true, status: 200 },
      { error: { name: "AxiosError" } },
    ]);
  });
});

describe("the S3 client", () => {
  const source = `${HEADER}import { GetObjectCommand, type GetObjectCommandOutput, S3Client } from "@aws-sdk/client-s3";
    const credentials = { accessKeyId: "secret-id", secretAccessKey: "secret", sessionToken: "secret-token" };
    const s3 = new S3Client({ endpoint: url, region: "eu-north-1", forcePathStyle: true, credentials });
    const get = () => s3.send(new GetObjectCommand({ Bucket: "b", Key: "k" }));`;

  test("a download does not build", () => {
    expect(compile(`${source} export const download = tool(() => get());`).problems).toEqual([
      "77040 download(result.Body)",
    ]);
  });

  test("its body is never sent, whether the type omits it or hides it", async () => {
    const { head, hidden } = compile(`${source}
      export const head = tool((): Promise<Omit<GetObjectCommandOutput, "Body">> => get());
      export const hidden = tool((): Promise<unknown> => get());`).run();
    const sent = await told(head);
    expect([sent.ETag, sent.$metadata.httpStatusCode, "Body" in sent, fits(head, sent)]).toEqual([
      '"e1"',
      200,
      false,
      true,
    ]);
    expect(await told(hidden)).toBe("[Not shown]");
  });
});

test("a Stripe object is cut in depth, and takes little room", async () => {
  const { analysis, run } = compile(`${HEADER}import Stripe from "stripe";
    const stripe = new Stripe("sk_test_dummy", { host: "127.0.0.1", port: ${port}, protocol: "http", telemetry: false });
    export const get = tool(() => stripe.paymentIntents.retrieve("pi_1"));`);
  const { get } = run();
  // The mock has only a few of the properties that the type requires.
  const dropped = (await reported(get)).filter((problem) => !problem.includes("missing"));
  expect(dropped).toEqual([expect.stringContaining("result.undeclared")]);
  expect(await told(get)).toEqual(INTENT);
  expect(JSON.stringify(get.returns).length).toBeLessThanOrEqual(8000);
  expect(analysis.calls[0].insertion.text.length).toBeLessThan(64_000);
});

test("a mongoose document is what its toJSON gives, cut to the type", async () => {
  const { whole, narrow, rows } = compile(`${HEADER}import { model, Schema } from "mongoose";
    interface User { name: string; hash: string; tags: string[]; address: { city: string } }
    const Users = model<User>("User", new Schema<User>({ name: String, hash: String, tags: [String], address: { city: String } }));
    const user = new Users({ _id: "0123456789abcdef01234567", name: "Ann", hash: "secret", tags: ["a"], address: { city: "Oslo" } });
    export const whole = tool(() => user);
    export const narrow = tool((): Omit<User, "hash"> => user);
    export const rows = tool(() => [{ id: user._id, tags: user.tags }]);`).run();
  const shown = { name: "Ann", tags: ["a"], address: { city: "Oslo" } };
  const id = "0123456789abcdef01234567";
  expect([await told(whole), await told(narrow), await told(rows)]).toEqual([
    { ...shown, _id: id, hash: "secret" },
    shown,
    [{ id, tags: ["a"] }],
  ]);
  expect(fits(narrow, shown)).toBe(true);
});

test("a mongoose document that leaves out its id is reported, with the fix", async () => {
  const { get } = compile(`${HEADER}import { model, Schema } from "mongoose";
    const Pets = model("Pet", new Schema({ name: { type: String, required: true } }));
    export const get = tool((): { id: string; name: string } => new Pets({ name: "Rex" }));`).run();
  expect([await told(get), await reported(get)]).toEqual([
    { name: "Rex" },
    [expect.stringMatching(/^result\.id is missing.*copy it into a plain object/)],
  ]);
});

test("a mongoose document with subdocuments is a success over MCP", async () => {
  const { get } = compile(`${HEADER}import { model, Schema } from "mongoose";
    const Owners = model("Owner", new Schema({ toys: [{ label: String }] }));
    export const get = tool(() => new Owners({ toys: [{ label: "ball" }] }));`).run();
  const onError = vi.fn();
  const { call } = await connectTo(serving(toolset(get), { onError }));
  const { isError, structuredContent } = await call("get");
  expect([isError, structuredContent, onError.mock.calls]).toMatchObject([
    undefined,
    { toys: [{ label: "ball" }] },
    [],
  ]);
});

test("TypeORM entities are sent without their private columns, and with every row", async () => {
  const { list } =
    compile(`${HEADER}import { BaseEntity, Column, DataSource, Entity, ManyToOne, OneToMany, PrimaryColumn } from "typeorm";
    @Entity() class Team extends BaseEntity {
      @PrimaryColumn("int") id: number = 1;
      @OneToMany(() => Member, (member) => member.team) members?: Member[];
    }
    @Entity() class Member extends BaseEntity {
      @PrimaryColumn("text") name: string = "";
      @Column("text") private hash: string = "secret";
      @ManyToOne(() => Team, (team) => team.members) team?: Team;
    }
    export const list = tool(async () => {
      const source = await new DataSource({ type: "sqljs", entities: [Team, Member], synchronize: true }).initialize();
      const team = await new Team().save();
      await Member.save(["ann", "cy"].map((name) => Object.assign(new Member(), { name, team })));
      return Member.find({ relations: { team: true } }).finally(() => source.destroy());
    });`).run();
  expect(await told(list)).toEqual(["ann", "cy"].map((name) => ({ name, team: { id: 1 } })));
});

test("Drizzle rows keep their columns and dates, less those that the type omits", async () => {
  const { all, safe } = compile(`${HEADER}import { drizzle } from "drizzle-orm/sql-js";
    import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
    import initSqlJs from "sql.js";
    const users = sqliteTable("users", { id: integer().notNull(), hash: text(), at: integer({ mode: "timestamp" }).notNull() });
    async function open() {
      const sqlite = new (await initSqlJs()).Database();
      sqlite.run("create table users (id, hash, at); insert into users values (1, 'secret', 0)");
      return drizzle(sqlite);
    }
    export const all = tool(async () => (await open()).select().from(users));
    export const safe = tool(async (): Promise<Omit<typeof users.$inferSelect, "hash">[]> => (await open()).select().from(users));`).run();
  const row = { id: 1, at: "1970-01-01T00:00:00.000Z" };
  expect([await told(all), await told(safe), fits(safe, [row])]).toEqual([[{ ...row, hash: "secret" }], [row], true]);
});

test("a Decimal is sent and described as text", async () => {
  const { price } = compile(`${HEADER}import { Decimal } from "decimal.js";
    export const price = tool(() => ({ amount: new Decimal("1.50"), currency: "EUR" }));`).run();
  expect([await told(price), price.returns.properties.amount]).toEqual([
    { amount: "1.5", currency: "EUR" },
    { type: "string" },
  ]);
});
