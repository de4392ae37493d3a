import { betaStandardSchemaOutputFormat } from "@anthropic-ai/sdk/helpers/beta/standard-schema";
import { Ajv2020 } from "ajv/dist/2020.js";
import OpenAI from "openai";
import { standardResponseFormat, standardTextFormat } from "openai/helpers/standard-schema";
import { type Schema, schema } from "toolsig";
import { describe, expect, test } from "vitest";
import { serve } from "./loopback.js";
import { chatReply } from "./replies.js";

type Tree = { name: string; note?: string; children: Tree[] };
interface Review {
  at: Date;
  summary?: string;
  tags?: string[];
  scores: Record<string, number>;
  span: [string, number];
}

const ajv = new Ajv2020({ strict: false, validateFormats: false });
const review = schema<Review>();
const at = "2030-01-31T09:30:00Z";
const sentReview = { at, summary: null, tags: ["a"], scores: [{ key: "style", value: 4 }], span: { 0: "a", 1: 2 } };
const plainReview = { at, tags: ["a"], scores: { style: 4 }, span: ["a", 2] };
const expectedReview = { ...plainReview, at: new Date(at) };

const cases: [string, Schema<unknown>, strict: unknown, plain: unknown, expected?: unknown][] = [
  ["optional fields, a record and a tuple", review, sentReview, plainReview, expectedReview],
  ["an optional null", schema<{ note?: string | null }>(), { note: null }, { note: null }],
  ["a string in unknown", schema<{ data: unknown }>(), { data: { jsonText: '"42"' } }, { data: "42" }],
  ["a number in unknown", schema<{ data: unknown }>(), { data: { jsonText: "42" } }, { data: 42 }],
  ["a list", schema<{ id?: number }[]>(), { value: [{ id: null }] }, [{}]],
  ["a choice", schema<"spam" | "ham">(), { value: "ham" }, "ham"],
  ["a record", schema<Record<string, number>>(), { value: [{ key: "value", value: 1 }] }, { value: 1 }],
  ["a union", schema<{ value: number } | { error: string }>(), { value: { value: 1 } }, { value: 1 }],
];

describe.for(cases)("%s", ([, type, sent, plain, expected = plain]) => {
  test("goes through the helpers of both SDKs, and comes back as declared", () => {
    const chat = standardResponseFormat(type, "answer");
    const responses = standardTextFormat(type, "answer");
    const claude = betaStandardSchemaOutputFormat(type);
    for (const shown of [chat.json_schema.schema, responses.schema, claude.schema, type.strictJson]) {
      expect(shown).toMatchObject({ type: "object", additionalProperties: false });
      expect(ajv.validate(shown as object, sent), ajv.errorsText()).toBe(true);
    }
    for (const parse of [chat.$parseRaw, responses.$parseRaw, claude.parse, type.parse]) {
      expect(parse(JSON.stringify(sent))).toStrictEqual(expected);
    }
  });

  test("is still read in its plain form", () => {
    expect(ajv.validate(type.json, plain)).toBe(true);
    expect(type["~standard"].validate(plain)).toStrictEqual({ value: expected });
    expect(type.parse(JSON.stringify(plain))).toStrictEqual(expected);
    expect(type["~standard"].jsonSchema.output({ target: "draft-2020-12" })).toEqual(type.json);
  });
});

test("a recursive type stays recursive for OpenAI, and is JSON text where it recurs for Anthropic", () => {
  const tree = schema<Tree>();
  const leaf = { name: "c", children: [] };
  const around = (child: unknown) => ({
    name: "a",
    note: null,
    children: [{ name: "b", note: null, children: [child] }],
  });
  for (const [shown, sent] of [
    [standardTextFormat(tree, "tree").schema, around({ ...leaf, note: null })],
    [betaStandardSchemaOutputFormat(tree).schema, around({ jsonText: JSON.stringify(leaf) })],
  ]) {
    expect(ajv.validate(shown, sent), ajv.errorsText()).toBe(true);
    expect(tree.parse(JSON.stringify(sent))).toEqual({ name: "a", children: [{ name: "b", children: [leaf] }] });
  }
});

test("Anthropic's helper keeps the items of an optional list", () => {
  const { properties } = betaStandardSchemaOutputFormat(review).schema as { properties: { tags: object } };
  expect(properties.tags).toEqual({ anyOf: [{ type: "array", items: { type: "string" } }, { type: "null" }] });
});

test("a fault is named where the model wrote it", () => {
  const scores = [{ key: "style", value: "high" }];
  expect(() => review.parse(JSON.stringify({ ...sentReview, scores }))).toThrow("- scores[0].value: expected a number");
  expect(() => schema<number[]>().parse('{"value":[1,"x"]}')).toThrow("- value[1]: expected a number");
});

test("OpenAI's SDK parses a completion with it", async () => {
  const reply = chatReply();
  reply.choices[0].message.content = JSON.stringify(sentReview);
  const { url, requests } = await serve(reply);
  const { choices } = await new OpenAI({ baseURL: url, apiKey: "dummy" }).chat.completions.parse({
    model: "test",
    messages: [],
    response_format: standardResponseFormat(review, "review"),
  });
  expect(requests[0].response_format.json_schema.strict).toBe(true);
  expect(choices[0].message.parsed).toEqual(expectedReview);
});
