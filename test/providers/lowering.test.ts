import { type AnyTool, fromSchema, tool, toolset } from "toolsig";
import { describe, expect, test, vi } from "vitest";
import { targets } from "./targets.js";

/** Offers one tool. `send` gives its result, or the lines of the complaint. */
function offer(subject: AnyTool, provider: keyof typeof targets = "chat", strict = true) {
  const { shown, call } = targets[provider].open(toolset(subject), { strict });
  const { name = "", parameters } = shown[0] ?? {};
  async function send(args: object) {
    const [answer] = await call([[name, args]]);
    return answer?.failed ? answer.text.replace(/^.*\n/, "") : JSON.parse(answer?.text ?? "");
  }
  return { parameters, properties: parameters?.properties ?? {}, send };
}

describe("optional parameters under OpenAI strict", () => {
  test("become required and nullable, with the default in words", async () => {
    const search = tool((query: string, top = 20, sort?: "asc" | "desc") => ({ query, top, sort }));
    const { parameters, send } = offer(search);
    expect(parameters).toEqual({
      type: "object",
      properties: {
        query: { type: "string" },
        top: { type: ["number", "null"], description: "default: 20" },
        sort: { anyOf: [{ type: "string", enum: ["asc", "desc"] }, { type: "null" }] },
      },
      required: ["query", "top", "sort"],
      additionalProperties: false,
    });
    expect(await send({ query: "", top: null, sort: null })).toEqual({ query: "", top: 20 });
  });

  test("keep left out apart from null", async () => {
    const update = tool((patch: { note?: string | null }) => patch);
    const { properties, send } = offer(update);
    expect(properties.note).toMatchObject({
      type: ["object", "null"],
      properties: { value: { type: ["string", "null"] } },
    });
    expect(await send({ note: null })).toEqual({});
    expect(await send({ note: { value: null } })).toEqual({ note: null });
    expect(await send({ note: { value: "hi" } })).toEqual({ note: "hi" });
    expect(await send({ note: "hi" })).toEqual({ note: "hi" });
    expect(await send({ nota: null })).toContain('Did you mean "note"?');
  });

  test("tell null from a default that is not null, and need no box for one that is", async () => {
    const page = tool((limit: number | null = 10, after: string | null = null) => [limit, after]);
    const { properties, send } = offer(page);
    expect(properties.after?.type).toEqual(["string", "null"]);
    expect(await send({ limit: null, after: null })).toEqual([10, null]);
    expect(await send({ limit: { value: null }, after: "x" })).toEqual([null, "x"]);
  });

  test("leave a required null alone", async () => {
    const assign = tool((owner: string | null) => [owner]);
    expect(await offer(assign).send({ owner: null })).toEqual([null]);
  });
});

describe("records", () => {
  const count = tool((totals: Record<string, number>) => Object.entries(totals));
  const entry = (key: string, value: unknown) => ({ key, value });

  test("become key/value lists", async () => {
    const { properties, send } = offer(count);
    expect(properties.totals).toMatchObject({ type: "array", items: { properties: { value: { type: "number" } } } });
    expect(await send({ totals: [entry("__proto__", 1)] })).toEqual([["__proto__", 1]]);
    expect(await send({ totals: { a: 1 } })).toEqual([["a", 1]]);
  });

  test("refuse a key that comes twice", async () => {
    expect(await offer(count).send({ totals: [entry("a", 1), entry("a", 2)] })).toBe(
      '- totals[1].key: expected a key that is not used already, received "a".',
    );
  });

  test("report faults where the model wrote them", async () => {
    expect(await offer(count).send({ totals: [entry("a", 1), entry("b", "x")] })).toBe(
      '- totals[1].value: expected a number, received "x".',
    );
  });

  test("beside named keys cannot smuggle one of those in", async () => {
    const label = tool((labels: { id?: string; [other: string]: string | undefined }) => labels);
    const { send } = offer(label);
    expect(await send({ labels: { id: "1", otherEntries: [entry("a", "b")] } })).toEqual({ id: "1", a: "b" });
    expect(await send({ labels: { id: null, otherEntries: [entry("id", "b")] } })).toContain("otherEntries[0].key");
  });

  test("still become a Map", async () => {
    const due = tool((dates: Map<string, Date>) => dates.get("a")?.getUTCFullYear());
    expect(await offer(due).send({ dates: [entry("a", "2030-01-02T00:00:00Z")] })).toBe(2030);
  });
});

describe("tuples", () => {
  const plot = tool((point: [string, number?, ...boolean[]]) => point);

  test("become objects", async () => {
    const { send } = offer(plot);
    expect(await send({ point: { 0: "a", 1: 2, rest: [true] } })).toEqual(["a", 2, true]);
    expect(await send({ point: { 0: "a", 1: null, rest: [] } })).toEqual(["a"]);
    expect(await send({ point: ["a", 2] })).toEqual(["a", 2]);
    expect(await send({ point: { 0: "a", 1: 2, rest: [true, 3] } })).toContain("- point.rest[1]: expected a boolean");
  });

  test("have no gaps", async () => {
    expect(await offer(plot).send({ point: { 0: "a", 1: null, rest: [true] } })).toContain(
      '- point["1"]: expected a value',
    );
  });

  test("of one type stay lists, with their length enforced", async () => {
    const { properties, send } = offer(
      tool((at: [number, number]) => at, { name: "move" }),
      "anthropic",
    );
    expect(properties.at).toEqual({
      type: "array",
      items: { type: "number" },
      description: "minItems: 2, maxItems: 2",
    });
    expect(await send({ at: [1, 2, 3] })).toContain("- at: expected");
  });
});

describe("JSON text", () => {
  const keep = tool((value: unknown) => [value]);

  test.for([
    ['{"a":[1]}', { a: [1] }],
    ['"42"', "42"],
    ["42", 42],
    ["null", null],
    ["None of it", "None of it"],
    [{ a: 1 }, { a: 1 }],
  ])("%j carries %j", async ([value, expected]) => {
    expect(await offer(keep).send({ value })).toEqual([expected]);
  });

  test.for(['{"a":[1', "9007199254740995", '{"a":1,"a":2}'])("%s is refused", async (value) => {
    expect(await offer(keep).send({ value })).toContain("- value: expected complete JSON text");
  });

  test("is subject to the depth limit", async () => {
    expect(await offer(keep).send({ value: "[".repeat(50_000) })).toContain("depth limit");
  });
});

describe("recursion", () => {
  type Filter = { field: string; not?: Filter };
  type Sum = { left: Sum | number; right: number };
  const find = tool((_table: string, filter: Filter) => filter);
  const add = tool((_unit: string, sum: Sum) => sum);

  test("stays under OpenAI strict", async () => {
    const filter = { field: "a", not: { field: "b", not: null } };
    expect(await offer(find).send({ _table: "", filter })).toEqual({ field: "a", not: { field: "b" } });
  });

  test("becomes JSON text under Anthropic strict, with the definition spelled out", async () => {
    const { parameters, send } = offer(find, "anthropic");
    expect(parameters?.$defs?.Filter?.properties?.not?.type).toBe("string");
    expect(parameters?.description).toContain(JSON.stringify(find.schema.parameters.$defs));
    const not = { field: "b", not: { field: "c" } };
    expect(await send({ _table: "", filter: { field: "a", not: JSON.stringify(not) } })).toEqual({ field: "a", not });
  });

  test("stays for Gemini only where it runs through something optional", async () => {
    expect(offer(find, "gemini").parameters).toEqual(find.schema.parameters);
    const sum = { left: '{"left":1,"right":2}', right: 3 };
    expect(await offer(add, "gemini").send({ _unit: "", sum })).toEqual({ left: { left: 1, right: 2 }, right: 3 });
  });

  test("is inlined once for Ollama, which drops $ref", () => {
    expect(offer(find, "ollama").properties.filter).toMatchObject({
      properties: { field: { type: "string" }, not: { type: "object", description: '$ref: "#/$defs/Filter"' } },
    });
  });

  test("through a union takes one pass, with the discriminator last", async () => {
    type Link = { next?: Link; kind: "a" } | { next?: Link; kind: "b" };
    const walk = tool((chain: Link) => JSON.stringify(chain).split("kind").length - 1);
    let chain: object | null = null;
    for (let depth = 0; depth < 200; depth++) chain = { next: chain, kind: "b" };
    expect(await offer(walk).send({ chain })).toBe(200);
  });
});

describe("unions", () => {
  test("stay plain where the branches can be told apart, and under their parameter's name", async () => {
    const edit = tool((op: { do: "add"; text?: string } | { do: "drop"; id: number }) => op);
    const { parameters, properties, send } = offer(edit);
    expect(parameters?.anyOf).toBeUndefined();
    expect(properties.op?.anyOf?.map((branch) => branch.required)).toEqual([
      ["do", "text"],
      ["do", "id"],
    ]);
    expect(await send({ op: { do: "add", text: null } })).toEqual({ do: "add" });
    expect(await send({ op: { do: "drop", id: "x" } })).toBe('- op.id: expected a number, received "x".');
  });

  test("are boxed where lowering makes branches alike", async () => {
    const set = tool((env: Record<string, string> | string[]) => env);
    const { properties, send } = offer(set);
    const index = properties.env?.anyOf?.findIndex((branch) => branch.required) ?? -1;
    const record = `option${index + 1}`;
    expect(await send({ env: { [record]: [] } })).toEqual({});
    expect(await send({ env: [] })).toEqual([]);
    expect(await send({ env: { [record]: [{ key: "a", value: 1 }] } })).toContain(`- env.${record}[0].value: expected`);
  });
});

describe("property names", () => {
  const query = tool((options: { $limit: number; _limit?: number; "@limit"?: number }) => options);

  test("are mapped without collisions", async () => {
    const { parameters, properties, send } = offer(query, "anthropic", false);
    expect(Object.keys(properties)).toEqual(["_limit_2", "_limit", "_limit_3"]);
    expect(parameters?.required).toEqual(["_limit_2"]);
    expect(await send({ _limit_2: 1, _limit: 2, _limit_3: 3 })).toEqual({ $limit: 1, _limit: 2, "@limit": 3 });
    expect(await send({ $limit: 1 })).toEqual({ $limit: 1 });
  });

  test("appear in complaints as the model saw them", async () => {
    const { send } = offer(query, "anthropic", false);
    expect(await send({})).toBe("- _limit_2: expected a number, received nothing.");
    expect(await send({ _limit_2: 1, skip: 1 })).toContain('one of the keys "_limit_2", "_limit", "_limit_3"');
  });

  test("cannot be sent in both spellings", async () => {
    expect(await offer(query, "anthropic", false).send({ _limit_2: 1, $limit: 2 })).toContain("under one name");
  });

  test("are kept to 64 characters", () => {
    const properties = Object.fromEntries(["a", "b"].map((end) => ["x".repeat(64) + end, { type: "string" }]));
    const long = fromSchema({ name: "long", parameters: { properties } }, () => {});
    expect(Object.keys(offer(long, "gemini").properties).map((name) => name.length)).toEqual([64, 60]);
  });

  test("are the real ones for the approver", async () => {
    const approve = vi.fn(() => true);
    const purge = tool(({ $where }: { $where: string }) => $where, { needsApproval: true });
    await targets.anthropic.open(toolset(purge)).call([["purge", { _where: "old" }]], { approve });
    expect(approve).toHaveBeenCalledWith(expect.objectContaining({ arguments: { $where: "old" } }));
  });
});

describe("constraints that a dialect lacks", () => {
  const written = (slug: object) => fromSchema({ name: "open", parameters: { properties: { slug } } }, (args) => args);

  test.for([
    ["ollama", "[a-z]"],
    ["gemini", "[a-z]"],
    ["anthropic", "^(?!x)[a-z]"],
    ["chat", "^\\p{Ll}"],
  ] as const)("move into the description for %s, and still hold", async ([provider, pattern]) => {
    const { properties, send } = offer(written({ type: "string", description: "Its name.", pattern }), provider);
    expect(properties.slug?.pattern).toBeUndefined();
    expect(properties.slug?.description).toBe(`Its name. (pattern: ${JSON.stringify(pattern)})`);
    expect(await send({ slug: "1" })).toContain("- slug: expected");
  });

  test("hand-written forms are made regular", async () => {
    expect(offer(written({ const: 1 }), "gemini").properties.slug).toEqual({ type: "number", enum: [1] });
    expect(offer(written({ type: "array" }), "chat", false).properties.slug).toEqual({
      type: "array",
      items: { description: "any value" },
    });
    const { send } = offer(written({ type: ["object", "array"], additionalProperties: true }));
    expect(await send({ slug: { option1: [{ key: "a", value: "1" }] } })).toEqual({ slug: { a: 1 } });
    expect(await send({ slug: { option2: ["1"] } })).toEqual({ slug: [1] });
  });
});

describe("repairs apply to the form that the model was shown", () => {
  type Page = { $limit: number };
  const find = tool((id: string, page?: Page, pages?: Page[], either?: Page | number, free?: Page | string) => ({
    id,
    page,
    pages,
    either,
    free,
  }));

  test.for([
    [{ page: '{"_limit":1}' }, { page: { $limit: 1 } }],
    [{ pages: '[{"_limit":1}]' }, { pages: [{ $limit: 1 }] }],
    [{ pages: JSON.stringify(['{"_limit":1}']) }, { pages: [{ $limit: 1 }] }],
    [{ pages: { _limit: 1 } }, { pages: [{ $limit: 1 }] }],
    [{ either: '{"_limit":1}' }, { either: { $limit: 1 } }],
    [{ either: "7" }, { either: 7 }],
    [{ free: '{"_limit":1}' }, { free: '{"_limit":1}' }],
  ])("%j", async ([sent, expected]) => {
    expect(await offer(find, "anthropic", false).send({ id: "a", ...sent })).toEqual({ id: "a", ...expected });
  });

  test("and so do complaints", async () => {
    expect(await offer(find, "anthropic", false).send({ id: "a", page: '{"_limit":"x"}' })).toContain(
      "- page._limit: expected a number",
    );
  });

  test("null in a container sent as text still means left out", async () => {
    const update = tool((_id: string, patch: { note?: string | null }) => patch);
    expect(await offer(update).send({ _id: "a", patch: '{"note":null}' })).toEqual({});
  });
});

describe("the way back", () => {
  test("refuses a tuple with a position that it does not have", async () => {
    const { send } = offer(tool((pair: [string, number]) => pair, { name: "pair" }));
    expect(await send({ pair: { 0: "a", 1: 2 } })).toEqual(["a", 2]);
    expect(await send({ pair: { 0: "a", 1: 2, 2: "lost" } })).toMatch(/^- pair: expected an array/);
  });

  test("leaves alone the branches that nothing could be confused with", async () => {
    const pick = tool((value: number | Record<string, string> | { key: string; value: string }[]) => value);
    const { properties, send } = offer(pick);
    expect(properties.value?.anyOf?.[0]).toEqual({ type: "number" });
    expect(await send({ value: 5 })).toBe(5);
    expect(await send({ value: { option2: [{ key: "a", value: "b" }] } })).toEqual({ a: "b" });
  });

  test("takes a slip for the branch that it is nearest to", async () => {
    const draw = tool((shape: { radius: number; note?: string | null } | { width: number; height?: number }) => shape);
    expect(await offer(draw).send({ shape: { radius: "2", note: null } })).toEqual({ radius: 2 });
  });
});
