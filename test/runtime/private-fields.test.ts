import { type AnyTool, forOpenAI, tool, toolset } from "toolsig";
import { expect, it } from "vitest";

class Account {
  protected pin = "secret";
  constructor(
    public id: number,
    private token = "secret",
  ) {}
  sign(): string {
    return this.token + this.pin;
  }
}
class Admin extends Account {
  private key = "secret";
  level = this.key.length;
}
class Ticket {
  token = "public";
  seat = 7;
}
class Link {
  private salt = "secret";
  size = this.salt.length;
  constructor(public next?: Link) {}
}
class Sealed {
  private all = "secret";
  read = () => this.all;
}
class Job extends EventTarget {
  private token = "secret";
  done = Promise.resolve(this.token.length);
  owner = new Account(1);
}
class Bag {
  [key: `x-${string}`]: string;
  private token = "secret";
  "x-size" = `${this.token.length}`;
  toJSON(): this {
    return this;
  }
}
class Page extends Array<Account> {}
class Registry extends Map<string, Account> {}
class Box<T> {
  protected lock = "secret";
  constructor(public item: T) {}
}

/** What a model is told of a tool's result. */
async function told(only: AnyTool): Promise<unknown> {
  const tool_calls = [{ id: "1", function: { name: only.schema.name, arguments: "{}" } }];
  const [answer] = await forOpenAI(toolset(only)).run({ choices: [{ message: { tool_calls } }] });
  return JSON.parse(answer.content);
}

const one = new Account(1);
const id = { id: 1 };
const name = "get";

it.each([
  ["an instance", tool(async () => one, { name }), id],
  ["a subclass", tool(() => new Admin(1), { name }), { id: 1, level: 6 }],
  ["a mapped type", tool((): Readonly<Partial<Account>> => one, { name }), id],
  ["an intersection", tool((): Account & { id: 1 } => one as never, { name }), id],
  ["a generic class", tool(() => new Box(new Box(one)), { name }), { item: { item: id } }],
  ["a class with nothing public", tool(() => new Sealed(), { name }), {}],
  [
    "containers",
    tool(() => ({ list: [one], set: new Set([one]), map: new Map([["a", one]]), pair: [2, one] as const }), { name }),
    { list: [id], set: [id], map: { a: id }, pair: [2, id] },
  ],
  ["what toJSON gives", tool(() => ({ toJSON: () => ({ one }) }), { name }), { one: id }],
  [
    "a union in which the same name is also public",
    tool((): (Account | Ticket | string | null)[] => [one, new Ticket(), null], { name }),
    [id, { token: "public", seat: 7 }, null],
  ],
  ["a recursive class", tool(() => new Link(new Link()), { name }), { next: { size: 6 }, size: 6 }],
  ["a class that has no JSON form", tool(() => new Job(), { name }), { done: {}, owner: id }],
  ["a class with an index signature and toJSON", tool(() => new Bag(), { name }), { "x-size": "6" }],
  ["an iterator", tool(() => new Map([[1, one]]).values(), { name }), [id]],
  ["an iterable", tool((): Iterable<Account> => [one], { name }), [id]],
  ["the keys of a map", tool(() => new Map([[one, 2]]), { name }), [[id, 2]]],
  ["a subclass of Array", tool((): Page => Page.of(one), { name }), [id]],
  ["a subclass of Map", tool(() => new Registry([["a", one]]), { name }), { a: id }],
  ["a record", tool((): Record<string, Account> => ({ a: one }), { name }), { a: id }],
  ["a union with a look-alike", tool((): Account | { id: number; token: string } => one, { name }), id],
  [
    "a union with an open type",
    tool((): { data: Account } | { data: unknown } => ({ data: one }), { name }),
    { data: id },
  ],
])("keeps private fields from the model in %s", async (_, get, expected) => {
  expect(await told(get)).toStrictEqual(expected);
});

it("loses no public field where the declared type is wider than the value", async () => {
  class Seat {
    row = 1;
  }
  class Bed extends Seat {
    flat = true;
  }
  const beds = new Map([[1, new Bed()]]);
  const found = tool(() => beds.get(1) ?? {});
  const mixed = tool(() => ({ one, seats: [new Seat(), new Bed()], byName: { token: 1 } as Record<string, number> }));
  expect(await told(found)).toEqual({ row: 1, flat: true });
  expect(await told(mixed)).toEqual({ one: id, seats: [{ row: 1 }, { row: 1, flat: true }], byName: { token: 1 } });
});

it("sends and describes the public getters that stand for private fields, but none that could go on for ever", async () => {
  class Card {
    constructor(
      private _number: string,
      private _spare?: Card,
    ) {}
    get number(): string {
      return this._number.slice(-2);
    }
    get spare(): Card | undefined {
      return this._spare;
    }
    get isLong(): boolean {
      return this._number.length > 3;
    }
    get renewed(): Card {
      return new Card(this._number);
    }
    protected get whole(): string {
      return this._number;
    }
  }
  const card = tool(() => new Card("1234", new Card("567")));
  expect(await told(card)).toEqual({ number: "34", isLong: true, spare: { number: "67", isLong: false } });
  expect(Object.keys(card.returns.$defs.Card.properties)).toEqual(["number", "spare", "isLong"]);
});

it("gives the caller of invoke the instance itself", async () => {
  const job = new Job();
  const get = tool(() => job);
  expect(await toolset(get).invoke("get", {})).toBe(job);
});
