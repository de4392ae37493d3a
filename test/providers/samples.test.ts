// Every tool that the transformer's samples compile to, against the rules that each provider documents.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import { Ajv2020 } from "ajv/dist/2020.js";
import { fromSchema, type JsonSchema, type ParametersSchema, toolset } from "toolsig";
import { describe, expect, test } from "vitest";
import { expectStrict } from "./strict-oracle.js";
import { targets } from "./targets.js";

const SAMPLES = join(import.meta.dirname, "../transformer/samples");
const samples = readdirSync(SAMPLES).flatMap((folder): [string, ParametersSchema][] => {
  const { calls } = JSON.parse(readFileSync(join(SAMPLES, folder, "expected.json"), "utf8"));
  return [...calls]
    .flatMap((call) => Object.values(call?.methods ?? [call]))
    .flatMap((call) => (call?.schema.parameters ? [[`${folder}: ${call.schema.name}`, call.schema.parameters]] : []));
});

const ajv = new Ajv2020();

/** A sample's schema in one dialect, which must be valid, with no dangling reference. */
function lower(parameters: ParametersSchema, provider: keyof typeof targets, strict = false, portable = false) {
  const tools = toolset(fromSchema({ name: "sample", parameters }, () => {}));
  const before = JSON.stringify(tools.schemas);
  const root = targets[provider].open(tools, { strict, portable }).shown[0]?.parameters as ParametersSchema;
  const nodes = [root, ...Object.values(root.$defs ?? {})].flatMap(nodesOf);
  expect(JSON.stringify(tools.schemas)).toBe(before);
  expect(ajv.validateSchema(root), ajv.errorsText()).toBe(true);
  expect(root.type).toBe("object");
  for (const { $ref } of nodes) if ($ref) expect(Object.keys(root.$defs ?? {})).toContain($ref.slice(8));
  return { root, nodes };
}

function nodesOf(node: JsonSchema): JsonSchema[] {
  const { properties = {}, anyOf = [], prefixItems = [], items, additionalProperties } = node;
  const children = [...Object.values(properties), ...anyOf, ...prefixItems, items, additionalProperties];
  return [node, ...children.filter((child) => typeof child === "object").flatMap(nodesOf)];
}

const BASIC = "type description enum anyOf items properties required $defs";
function expectOnly(nodes: JsonSchema[], keywords = "") {
  const allowed = `${BASIC} ${keywords}`.split(" ");
  expect(nodes.flatMap(Object.keys).filter((keyword) => !allowed.includes(keyword))).toEqual([]);
}

function expectClosed(nodes: JsonSchema[]) {
  for (const node of nodes) {
    expect([node.type, node.anyOf, node.$ref].filter(Boolean)).toHaveLength(1);
    if ([node.type].flat().includes("object")) expect(node.additionalProperties).toBe(false);
  }
}

const expectBareRefs = (nodes: JsonSchema[]) =>
  expect(nodes.filter((node) => node.$ref && Object.keys(node).length > 1)).toEqual([]);

const expectNames = (nodes: JsonSchema[], pattern: RegExp) =>
  expect(nodes.flatMap((node) => Object.keys(node.properties ?? {})).filter((name) => !pattern.test(name))).toEqual([]);

test("there are samples", () => {
  expect(samples.length).toBeGreaterThan(50);
});

describe.for(samples)("%s", ([, parameters]) => {
  test("OpenAI and the servers that copy it", () => {
    const { nodes } = lower(parameters, "chat");
    expect(nodes.filter((node) => node.prefixItems ?? node.uniqueItems ?? node.propertyNames)).toEqual([]);
    expect(nodes.filter(({ pattern }) => pattern && !/^\^[^\\]*(\\[xu][^\\]*)*\$$/.test(pattern))).toEqual([]);
    expect(nodes).not.toContainEqual({});
  });

  test("portable", () => {
    const { root, nodes } = lower(parameters, "chat", false, true);
    expect(root.$defs).toBeUndefined();
    expectOnly(nodes);
    for (const { type, anyOf, enum: choices = [] } of nodes) {
      expect(typeof type).toBe(anyOf ? "undefined" : "string");
      for (const choice of choices) expect(choice).toMatch(/^[^/]+$/);
    }
    expectClosed(lower(parameters, "chat", true, true).nodes);
  });

  test("OpenAI strict", () => {
    const { root, nodes } = lower(parameters, "chat", true);
    expectStrict(root);
    expectClosed(nodes);
    expectBareRefs(nodes);
    const numbers = "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf";
    expectOnly(nodes, `$ref additionalProperties format pattern minItems maxItems ${numbers}`);
    expect(nodes.map((node) => node.format)).not.toContain("uri");
  });

  test("Anthropic strict, as Bedrock sends it", () => {
    const { root, nodes } = lower(parameters, "bedrock", true);
    expect(() => transformJSONSchema(root)).not.toThrow();
    expectClosed(nodes);
    expectOnly(nodes, "$ref additionalProperties format pattern minItems default");
    expectNames(nodes, /^[\w.-]{1,64}$/);
    expect(nodes.filter(({ minItems = 0 }) => minItems > 1)).toEqual([]);
    const depth = (node: JsonSchema): number =>
      Math.max(0, ...nodesOf(node).map(({ $ref }) => ($ref ? 1 + depth(root.$defs?.[$ref.slice(8)] ?? {}) : 0)));
    expect(depth(root)).toBeLessThanOrEqual(Object.keys(root.$defs ?? {}).length);
  });

  test("Gemini", () => {
    const { nodes } = lower(parameters, "gemini");
    expectBareRefs(nodes);
    expectOnly(nodes, "$ref additionalProperties prefixItems format minimum maximum minItems maxItems");
    expectNames(nodes, /^[A-Za-z_]\w{0,63}$/);
  });

  test("Ollama", () => {
    expectOnly(lower(parameters, "ollama").nodes);
  });
});
