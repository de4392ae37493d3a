// Tools whose parameters are real libraries' types. Each library is compiled once, and talks to a server on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Ajv2020 } from "ajv/dist/2020.js";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { toolset } from "toolsig";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { allNodes } from "../../runtime/json/schema-queries.js";
import { compile } from "./compile.js";

let received: { url: string; body: string };
const server = createServer(async (request, response) => {
  received = { url: request.url, body: await text(request) };
  response.setHeader("content-type", "application/json");
  response.end(request.method === "PUT" ? "" : JSON.stringify({ id: "1", number: 7, ok: true }));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const { port } = server.address();
afterAll(() => void server.close().closeAllConnections());

/** Compiles a module before a group's tests. `faulty` is compiled with it, but never run. */
function library(source: string, faulty = "") {
  const compiled = {};
  beforeAll(() => {
    const header = `import { tool } from "toolsig";\nconst url = "http://127.0.0.1:${port}";\n`;
    const { analysis, run } = compile(`${header}${source}\nfunction neverCalled() { ${faulty} }`);
    const tools = run({ allowsProblems: true });
    Object.assign(compiled, tools, {
      invoke: (name, args) => toolset(tools[name]).invoke(name, args),
      messages: analysis.diagnostics.map(({ code, message }) => `${code} ${message.replace("toolsig: ", "")}`),
    });
    for (const { schema } of Object.values(tools))
      expect(new Ajv2020({ strict: false }).validateSchema(schema.parameters)).toBe(true);
  });
  return compiled;
}

const tokensOf = ({ schema }) => countTokens(JSON.stringify(schema));
const REFUSED = { code: "invalid_arguments" };

describe("Stripe", () => {
  const stripe = library(
    `import Stripe from "stripe";
    const client = new Stripe("sk_test_1", { host: "127.0.0.1", port: ${port}, protocol: "http", telemetry: false });
    export const price = tool(async (p: Stripe.PriceCreateParams) => (await client.prices.create(p)).id);
    export const item = tool(async (p: Stripe.InvoiceItemCreateParams) => (await client.invoiceItems.create(p)).id);
    export const session = tool(async (p: Stripe.Checkout.SessionCreateParams) => (await client.checkout.sessions.create(p)).id);
    export const intent = tool(async (p: Stripe.PaymentIntentCreateParams) => (await client.paymentIntents.create(p)).id);`,
    `const passOn = <A, B>(fn: (a: A, b?: B) => unknown) => (a: A, b?: B) => void fn(a, b);
    const direct = tool(client.prices.create.bind(client.prices), { toModel: () => "" });
    const wrapped = tool(passOn(client.prices.create));
    const spread = tool((...args: Parameters<typeof client.prices.create>) => 1);
    const own = tool((p: { amount?: Stripe.Decimal }) => 1);`,
  );

  test("an optional Decimal is left out, and refused", async () => {
    const price = { currency: "usd", currency_options: { eur: { tiers: [{ up_to: "inf", flat_amount: 5 }] } } };
    expect(await stripe.invoke("price", price)).toBe("1");
    expect(received.body).toContain("currency_options[eur][tiers][0][flat_amount]=5");
    await expect(stripe.invoke("price", { ...price, unit_amount_decimal: "1.5" })).rejects.toMatchObject(REFUSED);
    expect(await stripe.invoke("item", { customer: "cus_1", amount: 5 })).toBe("1");
    expect(await stripe.invoke("session", { mode: "payment", line_items: [{ price: "p", quantity: 1 }] })).toBe("1");
  });

  test.each(["direct", "wrapped", "spread", "own"])("%s gets no such leniency", (name) => {
    expect(stripe.messages).toContainEqual(expect.stringMatching(new RegExp(`^77012 ${name}\\(`)));
  });

  test("a payment intent fits in 27,000 tokens, and its shared types are still checked", async () => {
    expect(tokensOf(stripe.intent)).toBeLessThan(27_000);
    const comments = allNodes(stripe.intent.schema.parameters).flatMap(({ description }) => description ?? []);
    expect(new Set(comments).size).toBe(comments.length);
    const to = (address) => ({ amount: 5, currency: "usd", shipping: { name: "Ann", address } });
    expect(await stripe.invoke("intent", to({ city: "Oslo" }))).toBe("1");
    await expect(stripe.invoke("intent", to({ town: "Oslo" }))).rejects.toMatchObject(REFUSED);
  });

  test("a large tool's warning names its heaviest properties", () => {
    const warnings = stripe.messages.filter((message) => message.startsWith("77060"));
    expect(warnings).toEqual([
      expect.stringContaining("session:"),
      expect.stringMatching(/intent: .* for `payment_method_options` .*`Pick`/),
    ]);
  });
});

describe("the AWS SDK", () => {
  const aws =
    library(`import { PutObjectCommand, type PutObjectCommandInput as Put, S3Client } from "@aws-sdk/client-s3";
    const credentials = { accessKeyId: "a", secretAccessKey: "b" };
    const client = new S3Client({ endpoint: url, region: "us-east-1", credentials, forcePathStyle: true, defaultsMode: "legacy" });
    const send = async (input: Put) => void (await client.send(new PutObjectCommand(input)));
    export const put = tool((input: Put) => send(input));
    export const bare = tool((input: Omit<Put, "Body">) => 1);
    export const some = tool((input: Partial<Pick<Put, "Bucket" | "Key">>) => 1);
    export const bytes = tool((Key: string, Body: Buffer) => send({ Bucket: "b", Key, Body }));`);

  test("`Bucket: string | undefined` is required", async () => {
    expect(aws.messages).toEqual([]);
    expect(aws.bare.schema.parameters.required).toEqual(["Bucket", "Key"]);
    expect(aws.some.schema.parameters.required).toBeUndefined();
    await expect(aws.invoke("put", { Key: "k" })).rejects.toMatchObject(REFUSED);
  });

  test("a body that may be a stream is text, and a Buffer is base64", async () => {
    await aws.invoke("put", { Bucket: "b", Key: "k", Body: "test" });
    expect(received).toEqual({ url: expect.stringMatching(/^\/b\/k/), body: "test" });
    expect(JSON.stringify(aws.put.schema.parameters.properties.Body)).not.toContain("base64");
    await aws.invoke("bytes", { Key: "k", Body: btoa("hello") });
    expect(received.body).toBe("hello");
  });

  test("PutObject fits in 2,400 tokens, with its choices", () => {
    expect(tokensOf(aws.bare)).toBeLessThan(2_400);
    expect(JSON.stringify(aws.bare.schema)).not.toMatch(/https?:|<\/?p>/);
    expect(aws.bare.schema.parameters.properties.ACL.enum).toContain("bucket-owner-read");
  });
});

describe("Octokit", () => {
  const github = library(
    `import { Octokit, type RestEndpointMethodTypes } from "@octokit/rest";
    import type { Endpoints } from "@octokit/types";
    type Create = RestEndpointMethodTypes["issues"]["create"]["parameters"];
    const { rest } = new Octokit({ baseUrl: url, auth: "token" });
    export const picked = tool(async (p: Pick<Create, "owner" | "repo" | "title">) => (await rest.issues.create(p)).data.number);
    export const pulls = tool((p: Endpoints["GET /repos/{owner}/{repo}/pulls"]["parameters"]) => 1);`,
    "const whole = tool((p: Create) => 1);",
  );

  test("an endpoint's own parameters make a tool", async () => {
    expect(await github.invoke("picked", { owner: "o", repo: "r", title: "Hi" })).toBe(7);
    expect(received).toEqual({ url: "/repos/o/r/issues", body: '{"title":"Hi"}' });
    expect(github.pulls.schema.parameters.properties.state.enum).toEqual(["open", "closed", "all"]);
  });

  test("the type that also has `baseUrl` and takes any key does not build", () => {
    expect(github.messages).toEqual([expect.stringMatching(/^77061 whole.*`Pick`/)]);
  });
});

describe("Drizzle", () => {
  const db =
    library(`import { jsonb, pgEnum, type PgInsertValue, pgTable, serial, text, timestamp } from "drizzle-orm/pg-core";
    import { blob, sqliteTable } from "drizzle-orm/sqlite-core";
    const role = pgEnum("role", ["admin", "member"]);
    const users = pgTable("users", {
      id: serial().primaryKey(), name: text().notNull(), role: role().notNull(), seen: timestamp(), prefs: jsonb().$type<{ dark: boolean }>(),
    });
    const files = sqliteTable("files", { body: blob({ mode: "buffer" }).notNull() });
    export const insert = tool((user: typeof users.$inferInsert) => user.seen instanceof Date);
    export const withSql = tool((user: PgInsertValue<typeof users>) => user.seen instanceof Date);
    export const upload = tool((file: typeof files.$inferInsert) => file.body.toString("hex"));`);

  test.each(["insert", "withSql"])("%s takes a row, and no SQL", async (name) => {
    expect(db[name].schema.parameters.required.toSorted()).toEqual(["name", "role"]);
    const user = { name: "Ann", role: "admin", seen: "2027-01-02T00:00:00Z", prefs: { dark: true } };
    expect(await db.invoke(name, user)).toBe(true);
    await expect(db.invoke(name, { ...user, name: { queryChunks: [] } })).rejects.toMatchObject(REFUSED);
  });

  const TABLE = `import { tool } from "toolsig";
    import type { InferInsertModel } from "drizzle-orm";
    import { boolean, integer, pgTable, text } from "drizzle-orm/pg-core";
    /** @format email */
    type Email = string;
    const mails = pgTable("mails", { to: text().$type<Email>() });
    const seats = pgTable("seats", {
      /** How many @maximum 9 */
      seatCount: integer("seat_count").notNull(),
      /** @internal */
      isFree: boolean("is_free"),
    });`;

  test.each(["typeof seats.$inferInsert", "Partial<InferInsertModel<typeof seats>>"])(
    "%s keeps the columns' comments",
    (type) => {
      const { add } = compile(`${TABLE}\nexport const add = tool((row: ${type}) => 1);`).run();
      expect(add.schema.parameters.properties).toEqual({
        seatCount: { type: "number", description: "How many", maximum: 9 },
      });
    },
  );

  test("a column's guard that cannot be kept is an error", () => {
    const { problems } = compile(`${TABLE}
      const mail = tool((row: typeof mails.$inferInsert) => 1);
      const named = tool((row: InferInsertModel<typeof seats, { dbColumnNames: true }>) => 1);`);
    expect(problems.map((each) => each.slice(0, 5))).toEqual(["77058", "77064", "77064"]);
  });

  test("a blob arrives as a Buffer", async () => {
    expect(await db.invoke("upload", { body: "AQI=" })).toBe("0102");
  });
});

describe("Slack", () => {
  const slack = library(`import { type ChatPostMessageArguments, WebClient } from "@slack/web-api";
    const client = new WebClient("token", { slackApiUrl: url + "/", retryConfig: { retries: 0 } });
    export const post = tool(async (message: ChatPostMessageArguments) => (await client.chat.postMessage(message)).ok);`);

  test("a message of blocks is checked and posted", async () => {
    const blocks = [{ type: "section", text: { type: "mrkdwn", text: "*Hi*" } }];
    expect(await slack.invoke("post", { message: { channel: "C1", text: "Hi", blocks } })).toBe(true);
    expect(JSON.parse(new URLSearchParams(received.body).get("blocks"))).toEqual(blocks);
    await expect(slack.invoke("post", { message: { text: "Hi" } })).rejects.toMatchObject(REFUSED);
  });

  test("the warning looks inside the one parameter", () => {
    expect(slack.messages).toEqual([expect.stringMatching(/^77060 .*`blocks`/)]);
  });
});
