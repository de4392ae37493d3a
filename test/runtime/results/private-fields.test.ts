import { tool, toolset } from "toolsig";
import { expect, it } from "vitest";
import { told } from "./told.js";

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
class Job extends EventTarget {
  private token = "secret";
  size = this.token.length;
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

class Entity {
  id = 1;
}
const API_KEY = "api-key";
class Member extends Entity {
  // biome-ignore lint/correctness/noUnusedPrivateClassMembers: only a serialiser would read it.
  private [API_KEY] = "secret";
}
type MemberView = Pick<Member, "id">;
type Deep<T> = T extends object ? { readonly [K in keyof T]: Deep<T[K]> } : T;
class Roster extends Map<string, Account> {
  override values() {
    return super.values();
  }
}
class Copier {
  private token = "secret";
  size = this.token.length;
  toJSON() {
    return { ...this, kind: "copy" };
  }
}
class Service<Row extends Account> {
  constructor(private rows: Row[]) {}
  list = tool(() => this.rows);
  self = tool(() => ({ service: this }));
  label = "rows";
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
  ["a subclass of a platform class", tool(() => new Job(), { name }), { size: 6, owner: id }],
  ["a class with an index signature and toJSON", tool(() => new Bag(), { name }), { "x-size": "6" }],
  ["an iterator as an iterable", tool((): Iterable<Account> => new Map([[1, one]]).values(), { name }), [id]],
  ["an iterable", tool((): Iterable<Account> => [one], { name }), [id]],
  ["the keys of a map", tool(() => new Map([[one, 2]]), { name }), [[id, 2]]],
  ["a subclass of Array", tool((): Page => Page.of(one), { name }), [id]],
  ["a subclass of Map", tool(() => new Registry([["a", one]]), { name }), { a: id }],
  ["a record", tool((): Record<string, Account> => ({ a: one }), { name }), { a: id }],
  ["a union with a look-alike", tool((): Account | { id: number; token: string } => one, { name }), id],
  ["a frozen subclass whose public fields are all inherited", tool(() => Object.freeze(new Member()), { name }), id],
  ["a type that omits every field", tool((): Omit<Member, "id"> => new Member(), { name }), {}],
  ["a field that the type omits", tool((): Omit<Job, "owner"> => ({ owner: one }) as never, { name }), {}],
  ["a mapped type in an intersection", tool((): Readonly<Account> & { id: 1 } => one as never, { name }), id],
  ["a spread", tool(() => ({ ...one, more: 2 }), { name }), { id: 1, more: 2 }],
  ["a spread of a subclass with no public field of its own", tool(() => ({ ...new Member() }), { name }), id],
  ["a spread whose public fields are all replaced", tool(() => ({ ...one, id: "1" }), { name }), { id: "1" }],
  ["the rest of a destructuring", tool(() => [one].map(({ id: _, ...rest }) => rest), { name }), [{}]],
  ["an alias of a mapped type", tool((): MemberView => new Member(), { name }), id],
  [
    "a conditional mapped type",
    tool((): Deep<{ member: Member }> => ({ member: new Member() }), { name }),
    { member: id },
  ],
  ["a mapped Map", tool((): Deep<Map<string, Account>> => new Map([["a", one]]), { name }), { a: id }],
  ["an iterator's result", tool(() => [one].values().next(), { name }), { value: id, done: false }],
  [
    "array-likes",
    tool((): ArrayLike<Account>[] => [[one], { 0: one, length: 1 }], { name }),
    [[id], { 0: id, length: 1 }],
  ],
  [
    "a spread beside an error",
    tool(() => [{ ...one, ok: true }, new Error()], { name }),
    [{ id: 1, ok: true }, { name: "Error" }],
  ],
  ["a clone", tool(() => structuredClone(one), { name }), id],
  ["a toJSON that spreads the instance", tool(() => new Copier(), { name }), { size: 6, kind: "copy" }],
  ["a subclass of Map with its own values()", tool(() => new Roster([["a", one]]), { name }), { a: id }],
  ["a map with a key of the same name", tool(() => new Map([["token", one]]), { name }), { token: id }],
  [
    "settled promises",
    tool((): Promise<PromiseSettledResult<typeof one>[]> => Promise.allSettled([one]), { name }),
    [{ status: "fulfilled", value: id }],
  ],
  ["a type parameter", new Service([one]).list, [id]],
  ["this", new Service([one]).self, { service: { label: "rows" } }],
  ["a tool that is wrapped again under a wider type", tool(tool(() => one, { name }) as () => unknown, { name }), id],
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
    recline() {}
  }
  const beds = new Map([[1, new Bed()]]);
  const found = tool(() => beds.get(1) ?? {});
  const mixed = tool(() => ({ one, seats: [new Seat(), new Bed()], byName: { token: 1 } as Record<string, number> }));
  expect(await told(found)).toEqual({ row: 1, flat: true });
  expect(await told(mixed)).toEqual({ one: id, seats: [{ row: 1 }, { row: 1, flat: true }], byName: { token: 1 } });
});

class Buyer {
  id: number;
  private name: string;
  constructor() {
    this.id = 1;
    this.name = "secret";
  }
  greet = () => this.name;
}
class Product {
  constructor(
    public id = 2,
    public name = "Pen",
    public price = 3,
  ) {}
}
const pen = { id: 2, name: "Pen", price: 3 };

it("keeps a public field whose name is private in another place", async () => {
  const sale = tool(() => ({
    buyer: new Buyer(),
    product: new Product(),
    other: new Product() as unknown,
    name: "Sale",
  }));
  expect(await told(sale)).toEqual({ buyer: id, product: pen, other: "[Not shown]", name: "Sale" });
});

it("hides the private field of an instance that lacks other fields", async () => {
  const partial: Account = Object.assign(Object.create(Account.prototype), { token: "secret" });
  const page = tool(() => ({ partial, either: partial as Account | Ticket, token: "next" }));
  expect(await told(page)).toEqual({ partial: {}, either: {}, token: "next" });
});

it("tells the members of a union apart, even once a minifier has renamed them", async () => {
  type Entry = Buyer | Product | Error | { name: string; note: string };
  let entries: Entry[] = [];
  const list = tool(() => entries);
  for (const [A, B] of [
    [Buyer, Product],
    [class extends Buyer {}, class extends Product {}],
  ] as const) {
    entries = [new A(), new B(), new Error(), { name: "Ann", note: "" }];
    expect(await told(list)).toEqual([id, pen, { name: "Error" }, { name: "Ann", note: "" }]);
  }
});

it("does not take a subclass for a look-alike because an optional field is absent", async () => {
  class Guest {
    id = 1;
    declare email?: string;
    declare phone?: string;
    private token = "secret";
    size = this.token.length;
  }
  const found = tool((): Guest | { id: number; size: number; token: string } => new (class extends Guest {})());
  expect(await told(found)).toEqual({ id: 1, size: 6 });
});

it("keeps every key of a record, or of a plain class's literal, beside a class that hides one", async () => {
  const records = tool((): (Buyer | Record<string, unknown>)[] => [new Buyer(), pen]);
  const literals = tool((): (Buyer | Product)[] => [new Buyer(), pen]);
  expect([await told(records), await told(literals)]).toEqual([
    [id, pen],
    [id, pen],
  ]);
});

it("builds a class whose getters make ever new instances of a generic", async () => {
  class Rule<T> {
    constructor(private sample?: T) {}
    get list(): Rule<T[]> {
      return new Rule();
    }
    get set(): Rule<Set<T>> {
      return new Rule();
    }
    get isBlank(): boolean {
      return this.sample === undefined;
    }
  }
  const rule = tool(() => new Rule<string>());
  expect(await told(rule)).toEqual({ isBlank: true });
});

it("hides private fields at any depth of a generic that never ends", async () => {
  interface Chain<T> {
    value: T;
    next?: Chain<{ inner: T }>;
  }
  const chain = (value: unknown, length: number): unknown => ({
    value,
    ...(length > 0 && { next: chain({ inner: value }, length - 1) }),
  });
  const deep = tool(() => chain(one, 300) as Chain<Account>);
  expect(await told(deep)).toEqual(chain(id, 300));
});

it("follows getters over stored data, and leaves out one that closes a cycle, throws or gives a promise", async () => {
  class Line {
    constructor(private props: { sku: string; order: Order }) {}
    get sku(): string {
      return this.props.sku;
    }
    get order(): Order {
      return this.props.order;
    }
  }
  class Order {
    private props = { lines: [new Line({ sku: "a", order: this })] };
    get lines(): Line[] {
      return this.props.lines.filter(Boolean);
    }
    get total(): number {
      throw new Error("Not loaded.");
    }
    get owner(): Promise<string> {
      return Promise.reject(new Error("The database is closed."));
    }
  }
  const order = tool(() => new Order());
  expect(await told(order)).toEqual({ lines: [{ sku: "a" }] });
  expect(Object.keys(order.returns.$defs.Order.properties)).toEqual(["lines", "total"]);
  expect(order.returns.$defs.Order.required).toBeUndefined();
});

it("reads a getter only on the class that offers it", async () => {
  class Money {
    readonly kind = "money";
    constructor(private cents: number) {}
    get negated(): Money {
      return new Money(-this.cents);
    }
    get opposite(): Money {
      return this.negated;
    }
  }
  class Filter {
    readonly kind = "filter";
    private sign = -1;
    get negated(): boolean {
      return this.sign < 0;
    }
  }
  const both = tool(() => [new Money(1), new Filter()]);
  const picked = tool((): Omit<Filter, "negated"> => new Filter());
  expect(await told(both)).toEqual([{ kind: "money" }, { kind: "filter", negated: true }]);
  expect(await told(picked)).toEqual({ kind: "filter" });
});

it("describes a toJSON that gives the instance, or a spread of it, by its fields", () => {
  const bag = tool(() => new Bag());
  const copy = tool(() => new Copier());
  expect(Object.keys(bag.returns.properties)).toEqual(["x-size"]);
  expect(Object.keys(copy.returns.properties).sort()).toEqual(["kind", "size"]);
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
