import { type Int, schema, type ToolOptions, tool, toolset, toolsOf, withArguments } from "toolsig";
import { describe, expect, it, vi } from "vitest";
import { Money, money } from "./money.js";
import { reported, told, toldText } from "./results/told.js";
import { call, refusal, repaired } from "./support.js";

const name = "get";
const codecs = [money];
const one = new Money(100);
const answer = async (only, args: object) => JSON.parse(await toldText(only, {}, JSON.stringify(args)));

class Span {
  constructor(
    readonly from: Date,
    readonly days: number,
    readonly price?: Money,
  ) {}
  end(): Date {
    return new Date(this.from.getTime() + this.days * 864e5);
  }
}
interface Stay {
  from: Date;
  /** @maximum 9 */
  days?: Int;
  price?: Money;
}
const span = {
  decode: ({ from, days = 1, price }: Stay) => new Span(from, days, price),
  encode: (value: Span) => ({ to: value.end(), price: value.price }),
};

describe("a parameter", () => {
  const pay = tool((/** What to pay */ amount: Money) => amount.plus(one), { codecs });

  it("has the schema of decode's own, and both descriptions", () => {
    expect([pay.schema.parameters.properties, pay.returns]).toEqual([
      { amount: { type: "string", description: "What to pay\nAn amount, such as 19.90", pattern: "^\\d+(\\.\\d+)?$" } },
      { type: "string" },
    ]);
  });

  it("is described by the comment of decode itself", () => {
    const cents = {
      /** Euro cents */
      decode: (count: Int) => new Money(count),
    };
    const { parameters } = tool((tip: Money) => tip.format(), { name, codecs: [cents] }).schema;
    expect(parameters.properties).toEqual({ tip: { type: "integer", description: "Euro cents" } });
  });

  it("keeps its codec under another name, a prefix, middleware and supplied arguments", async () => {
    const add = tool((a: Money, b: Money) => [a.plus(b)], { codecs });
    const tools = toolset(tool(tool(add, { name: "sum" }), { name })).use((_, next) => next());
    expect(await answer(withArguments(tools, { b: "1" }).prefix("my_").get("my_get"), { a: "2" })).toEqual(["3.00"]);
  });

  it("is repaired, checked and decoded", async () => {
    const { value, repairs } = await repaired(pay, "{amount: '2'}");
    expect([value.format(), repairs.length > 0]).toEqual(["3.00", true]);
    expect((await refusal(call(pay, { amount: "1,5" }))).issues).toMatchObject([{ path: ["amount"] }]);
  });

  it("is decoded wherever it stands", async () => {
    type Tree = { value: Money; children: Tree[] };
    const echo = tool(
      (all: {
        list: readonly Money[];
        set: Set<Money>;
        keys: Map<Money, Money>;
        record: Record<string, Money | null>;
        either: (Money | number | { tip: Readonly<Money> & { __brand: "tip" } })[];
        tree: Tree;
        /** @default "7" */ fee?: Money;
      }) => all,
      { codecs },
    );
    const of = (a: string, b: string) => ({
      list: [a],
      set: [a, b],
      keys: [[a, b]],
      record: { a, b: null },
      either: [a, 5, { tip: b }],
      tree: { value: a, children: [{ value: b, children: [] }] },
    });
    expect(await answer(echo, of("1", "2.5"))).toEqual({ ...of("1.00", "2.50"), fee: "7.00" });
  });

  it("may travel as an object, with defaults, dates and other codecs' classes", async () => {
    const book = tool((stay: Span) => stay, { codecs: [span, ...codecs] });
    expect(await answer(book, { stay: { from: "2030-01-01T00:00:00Z", price: "5" } })).toEqual({
      to: "2030-01-02T00:00:00.000Z",
      price: "5.00",
    });
    const { issues } = await refusal(call(book, { stay: { from: "2030-01-01T00:00:00Z", days: 10, price: "1.005" } }));
    expect(issues.map(({ path }) => path.join("."))).toEqual(["stay.days", "stay.price"]);
  });

  it("may travel as a union, a choice, a recursive type or anything", async () => {
    type Nested = number | Nested[];
    const show = (value: Money | null) => value?.format();
    const tools = [
      tool(show, {
        codecs: [{ decode: (cents: number | `${number}c`) => new Money(Number.parseInt(`${cents}`, 10)) }],
      }),
      tool(show, { codecs: [{ decode: (_: "five" | "5") => new Money(5) }] }),
      tool(show, { codecs: [{ decode: (parts: Nested) => new Money([parts].flat(9).length as number) }] }),
      tool(show, { codecs: [{ decode: (json: unknown) => new Money(JSON.stringify(json).length) }] }),
    ];
    const values = ["5c", "five", [1, [2, 3], [[4, 5]]], [100]];
    for (const [index, each] of tools.entries()) {
      expect([await call(each, { value: values[index] }), await call(each, { value: null })]).toEqual([
        "0.05",
        undefined,
      ]);
    }
  });

  it.each([
    ["a list", tool((amount: Money[]) => amount.length, { name, codecs }), (text) => [text], ["amount", 0]],
    [
      "a union",
      tool((amount: Money | Span) => typeof amount, { name, codecs: [money, span] }),
      (text) => text,
      ["amount"],
    ],
  ])("is refused at its path in %s if decode throws, with only a ToolError's message", async (_, get, hold, path) => {
    const [shown, hidden] = await Promise.all(
      ["1.005", "13"].map((text) => refusal(call(get, { amount: hold(text) }))),
    );
    for (const error of [shown, hidden]) expect(error).toMatchObject({ code: "invalid_arguments", issues: [{ path }] });
    expect([shown.message.includes("Give whole cents."), hidden.message.includes("secret")]).toEqual([true, false]);
  });

  it("is an instance for the rules, and JSON for the approver, who is not asked about a wrong one", async () => {
    const seen: unknown[] = [];
    const spend = tool((amount: Money) => amount.format(), {
      codecs,
      check: (amount) => seen.push(amount.format()),
      needsApproval: (amount) => seen.push(amount instanceof Money) > 0,
    });
    const approve = vi.fn(() => true);
    await refusal(call(spend, { amount: "13" }, { approve }));
    expect([await call(spend, { amount: "2" }, { approve }), seen]).toEqual(["2.00", ["2.00", true]]);
    expect(approve.mock.calls).toMatchObject([[{ arguments: { amount: "2" } }]]);
  });
});

describe("a result", () => {
  class Tip extends Money {}
  class Price {
    format() {
      return "";
    }
    label = "price";
  }
  class NoFunds extends Error {
    amount = 5;
  }
  class Point {
    x = 1;
  }
  const point = { encode: ({ x }: Point) => `at ${x}` };
  const row = { id: 1, hash: "secret" };

  it.each([
    ["a subclass", tool(() => [new Tip(5)], { name, codecs }), ["0.05"]],
    [
      "a union",
      tool((): (Money | Price | Date | Money[])[] => [one, new Price(), new Date(0), [one]], { name, codecs }),
      ["1.00", { label: "price" }, "1970-01-01T00:00:00.000Z", ["1.00"]],
    ],
    [
      "a look-alike",
      tool(() => ({ own: new Point(), other: { x: 2 } }), { name, codecs: [point] }),
      { own: "at 1", other: { x: 2 } },
    ],
    [
      "a look-alike in a union",
      tool((): (Point | { x: number; y?: 1 })[] => [new Point(), { x: 2 }], { name, codecs: [point] }),
      ["at 1", { x: 2 }],
    ],
    [
      "an error",
      tool(() => ({ error: new NoFunds() }), { name, codecs: [{ encode: ({ amount }: NoFunds) => ({ amount }) }] }),
      { error: { amount: 5 } },
    ],
    ["a built-in", tool(() => [new Date(5)], { name, codecs: [{ encode: (at: Date) => at.getTime() }] }), [5]],
    [
      "what encode's type lacks",
      tool(() => one, { name, codecs: [{ encode: (_: Money): { id: number } => row }] }),
      { id: 1 },
    ],
    ["toModel", tool(() => 1, { name, codecs, toModel: (cents) => [new Money(cents)] }), ["0.01"]],
    ["a value that has drifted to text", tool((): Money[] => ["2.50" as never], { name, codecs }), ["2.50"]],
    [
      "a renamed tool",
      tool(
        tool(() => [one], { name: "inner", codecs }),
        { name },
      ),
      ["1.00"],
    ],
  ])("is encoded only where it is of the class: %s", async (_, get, expected) => {
    expect([await told(get), await reported(get)]).toEqual([expected, []]);
  });

  it("is marked and reported where encode throws", async () => {
    const get = tool(() => ({ id: 1, total: one }), { codecs: [{ encode: (_: Money): string => JSON.parse("{") }] });
    expect([await told(get), await reported(get)]).toEqual([
      { id: 1, total: "[Unreadable]" },
      [expect.stringContaining("result.total was not sent")],
    ]);
  });

  it("may hold its own class", async () => {
    class Folder {
      #children: Folder[];
      constructor(...children: Folder[]) {
        this.#children = children;
      }
      list = () => this.#children;
    }
    const folder = {
      decode: (children: Folder[]): Folder => new Folder(...children),
      encode: (value: Folder): Folder[] => value.list(),
    };
    const echo = tool((root: Folder) => root, { codecs: [folder] });
    expect(await answer(echo, { root: [[], [[]]] })).toEqual([[], [[]]]);
  });
});

it("toolsOf and schema take codecs", async () => {
  const { add } = toolsOf({ add: (amount: Money) => [amount.plus(one)] }, ["add"], { codecs });
  expect(await answer(toolset({ add }).get("add"), { amount: "1" })).toEqual(["2.00"]);
  const bill = schema<{ total: Money; notes?: Record<string, string> }>({ codecs });
  expect(bill.parse('{"total":"3"}').total.format()).toBe("3.00");
  expect(() => bill.parse('{"total":"3.001"}')).toThrow("Give whole cents.");
});

it("codecs that the compiler did not see are refused", () => {
  const withOptions = (options: ToolOptions<() => Date>) => tool(() => new Date(), { ...options, name });
  expect(() => withOptions({ codecs })).toThrow("codecs");
  expect(withOptions({}).returns).toMatchObject({ type: "string" });
});
