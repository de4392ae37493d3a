import { stat } from "node:fs/promises";
import { forOpenAI, type ToolOptions, tool, toolset } from "toolsig";
import { describe, expect, it } from "vitest";
import { reported, told } from "./told.js";

interface Public {
  id: number;
}
interface Row extends Public {
  hash: string;
}
class Base {
  id = 1;
}
class Derived extends Base {
  hash = "secret";
}
class User {
  id = 1;
  private hash = "secret";
  check = () => this.hash;
}
class Decimal {
  digits = [1, 5];
  toJSON(): string {
    return "1.5";
  }
}
type Shown = { kind: "shown"; id: number } | { kind: "full"; id: number; hash: string };

const row: Row = { id: 1, hash: "secret" };
const id = { id: 1 };
const name = "get";
const retrying =
  <A extends unknown[], R>(fn: (...args: A) => R) =>
  async (...args: A): Promise<R> =>
    fn(...args);
const typed: () => Public = () => row;
const ignored: () => void = () => row;

it.each([
  ["Omit", tool((): Omit<Row, "hash"> => row, { name }), id],
  ["Pick", tool(async (): Promise<Pick<Row, "id">> => row, { name }), id],
  ["an interface", tool((): Public => row, { name }), id],
  ["a base class", tool((): Base => new Derived(), { name }), id],
  ["a cast", tool(() => row as Public, { name }), id],
  ["a function type", tool(typed, { name }), id],
  ["a wrapped function", tool(retrying(typed), { name }), id],
  ["void", tool(ignored, { name }), null],
  ["void, for a string", tool((() => "secret") as () => void, { name }), null],
  ["a promise of void", tool(async (): Promise<void> => row as never, { name }), null],
  ["a void property", tool((): { done: undefined } => ({ done: row as never }), { name }), {}],
  ["any", tool((): ReturnType<typeof JSON.parse> => new User(), { name }), "[Not shown]"],
  ["a record of any", tool((): Record<string, ReturnType<typeof JSON.parse>> => new User(), { name }), "[Not shown]"],
  ["a list", tool((): readonly Public[] => [row, row], { name }), [id, id]],
  ["a tuple", tool((): [string, Public] => ["a", row, row] as never, { name }), ["a", id]],
  ["a rest before the end", tool((): [...Public[], string] => [row, "a"], { name }), [id, "a"]],
  ["a Set", tool((): Set<Public> => new Set([row]), { name }), [id]],
  ["a Map", tool((): Map<string, Public> => new Map([["a", row]]), { name }), { a: id }],
  ["a Map of objects", tool((): Map<Public, Public> => new Map([[row, row]]), { name }), [[id, id]]],
  ["a Map of mixed keys", tool((): Map<string | true, Public> => new Map([["a", row]]), { name }), { a: id }],
  ["a record", tool((): Record<string, Public> => ({ a: row }), { name }), { a: id }],
  ["a key pattern", tool((): Record<`x-${string}`, number> => ({ "x-a": 1, ...row }), { name }), { "x-a": 1 }],
  ["toJSON", tool((): Public => ({ id: 2, toJSON: () => row }) as Public, { name }), id],
  ["a declared toJSON", tool(() => ({ toJSON: (): Public => row }), { name }), id],
  [
    "an object where text is declared",
    tool((): { id: string } => ({ id: row as never }), { name }),
    { id: "[Not shown]" },
  ],
  ["a discriminated union", tool((): Shown => ({ ...row, kind: "shown" }), { name }), { ...id, kind: "shown" }],
  ["an unknown discriminant", tool((): Shown => ({ ...row, kind: "new" as never }), { name }), { ...id, kind: "new" }],
  [
    "a nested discriminant",
    tool(
      (): { is: { open: true }; id: number } | { is: { open: false }; hash: string } => ({
        ...row,
        is: { open: true },
      }),
      { name },
    ),
    { ...id, is: { open: true } },
  ],
  ["a union by a property's type", tool((): Public | { id: string; hash: string } => row, { name }), id],
  ["a union of tuples", tool((): ["a", Public] | ["b", Row] => ["a", row], { name }), ["a", id]],
  ["a union with a record", tool((): Public | Record<string, string> => row, { name }), id],
  ["a union with object", tool((): (Public | object)[] => [row, { a: 1 }], { name }), [id, { a: 1 }]],
  ["a declared key that the value lacks", tool((): { constructor?: string } => ({}) as never, { name }), {}],
])("cuts a result to %s", async (_, get, expected) => {
  expect(await told(get)).toStrictEqual(expected);
});

it("keeps private fields out of a toJSON that is typed as any", async () => {
  class Document extends User {
    toJSON(): ReturnType<typeof JSON.parse> {
      return { ...this, kind: "user" };
    }
  }
  const get = tool((): Document => new Document());
  expect(await reported(get)).toEqual([expect.stringMatching(/^result\.kind was not sent.*toJSON a return type/)]);
  expect(await told(get)).toEqual({ id: 1 });
});

it("reads getters by name, and leaves out an own property that is not enumerable", async () => {
  class Account {
    #balance = 5;
    get balance() {
      return this.#balance;
    }
  }
  const account = tool(() => new Account());
  const viewed = tool((): { balance: number } => new Account());
  const hidden = tool((): Row => Object.defineProperty({ ...row }, "hash", { enumerable: false }));
  expect([await told(account), await told(viewed), await told(hidden)]).toEqual([{ balance: 5 }, { balance: 5 }, id]);
});

it("sends everything that fs.stat declares", async () => {
  const inspect = tool(() => stat(import.meta.filename));
  expect(Object.keys(await told(inspect))).toEqual(expect.arrayContaining(inspect.returns.required));
  expect(inspect.returns.required).toContain("atime");
});

it("describes a value with toJSON as what that gives", async () => {
  const price = tool(() => ({ amount: new Decimal(), currency: "EUR" }));
  expect(await told(price)).toEqual({ amount: "1.5", currency: "EUR" });
  expect(price.returns.properties).toEqual({ amount: { type: "string" }, currency: { type: "string" } });
});

describe("records that point back to each other", () => {
  interface Team {
    name: string;
    members: Member[];
  }
  interface Member {
    name: string;
    team: Team;
  }
  const team: Team = { name: "core", members: [] };
  team.members.push({ name: "ann", team }, { name: "cy", team });

  it("keep every row of the list", async () => {
    const members = tool(() => team.members.slice());
    expect(await told(members)).toEqual([
      { name: "ann", team: { name: "core", members: ["[Circular]", "[Circular]"] } },
      { name: "cy", team: "[Circular]" },
    ]);
  });

  it("need no marker under a type that ends", async () => {
    const members = tool((): { team: { members: { name: string }[] } }[] => team.members);
    expect(await told(members)).toEqual(Array(2).fill({ team: { members: [{ name: "ann" }, { name: "cy" }] } }));
  });
});

it("drops in silence under a written type", async () => {
  expect(await reported(tool((): Public => row, { name }))).toEqual([]);
  expect(
    await reported(
      tool(
        retrying((): Public => row),
        { name },
      ),
    ),
  ).toEqual([]);
});

it("writes each result out before the next call can change it", async () => {
  const cart: string[] = [];
  const add = tool((item: string) => cart.push(item) && cart);
  const tool_calls = ["a", "b"].map((item) => ({ id: item, function: { name: "add", arguments: { item } } }));
  const answers = await forOpenAI(toolset(add)).run({ choices: [{ message: { tool_calls } }] });
  expect(answers.map(({ content }) => content)).toEqual(['["a"]', '["a","b"]']);
});

it("does not take a value that lacks some properties for a branch whose discriminant it lacks", async () => {
  type Found = { id: number; name: string; email: string; phone: string } | { id: number; deleted: true };
  expect(await told(tool((): Found => ({ ...row, name: "Ann" }) as never, { name }))).toEqual({ id: 1, name: "Ann" });
});

describe("a union with a Map", () => {
  const row = { id: 1, hash: "secret" };
  it("takes only a real one for that branch", async () => {
    const plain = tool((): Public | Map<string, unknown> => row);
    const numbered = tool((): Public | Map<string | number, unknown> => row);
    const real = tool((): Public | Map<string, unknown> => new Map(Object.entries({ id: 1, other: 2 })));
    expect([await told(plain), await told(numbered), await told(real)]).toEqual([
      { id: 1 },
      { id: 1 },
      { id: 1, other: 2 },
    ]);
  });
});

describe("toModel", () => {
  const find = (): Public => ({ id: 1, hash: "secret" }) as Row;

  it("is cut to its own type when it comes from a constant with a wider one", async () => {
    const options: ToolOptions<typeof find> = { toModel: (user) => ({ user }) };
    expect(await told(tool(find, { ...options }))).toEqual({ user: { id: 1 } });
    expect(
      await told(
        tool(find, {
          toModel(user) {
            return [user];
          },
        }),
      ),
    ).toEqual([{ id: 1 }]);
  });

  it("is refused where its type is not known", () => {
    const same = <T>(value: T) => value;
    const withOptions = (options: ToolOptions<typeof find>) => tool(find, options);
    expect(() => tool(find, { toModel: same })).toThrow("no known return type");
    expect(() => withOptions({ toModel: (user) => user })).toThrow("no known return type");
    expect(withOptions({}).schema.name).toBe("find");
  });
});

describe("a value that would stand for itself in another form", () => {
  class Entity {
    id = 1;
    hash = "secret";
    toJSON() {
      return { ...this };
    }
  }
  class Model {
    toJSON(): object {
      return { ...this };
    }
  }
  class Member extends Model {
    id = 1;
    hash = "secret";
  }
  class Message {
    content = "hi";
    toJSON() {
      return { lc: 1, kwargs: { content: this.content } };
    }
  }
  interface Extended extends Omit<Entity, "hash"> {
    note?: string;
  }
  const name = "get";
  it.for([
    [tool((): Omit<Entity, "hash"> => new Entity(), { name }), { id: 1 }],
    [tool((): Extended => new Entity(), { name }), { id: 1 }],
    [tool((): Omit<Member, "hash"> => new Member(), { name }), { id: 1 }],
    [tool((): Pick<URL, "host"> => new URL("postgres://u:secret@db/x"), { name }), { host: "db" }],
    [tool((): { byteLength: number } => Buffer.from("secret"), { name }), { byteLength: 6 }],
    [tool((): Pick<Message, "content"> => new Message(), { name }), { content: "hi" }],
    [tool((): Pick<Error, "message" | "stack"> => ({ message: "m" }), { name }), { message: "m" }],
  ] as const)("is sent as its type says: %#", async ([get, expected]) => {
    expect(await told(get)).toEqual(expected);
  });
});

it("a wrapper that is inferred to give `any` keeps the wrapped function's return type", async () => {
  const logged =
    <F extends (...args: never[]) => ReturnType<typeof JSON.parse>>(fn: F) =>
    async (...args: Parameters<F>) =>
      fn(...args);
  const find = tool(logged(async (): Promise<Public> => ({ id: 1, hash: "secret" }) as Row));
  expect(await told(find, { onError() {} })).toEqual({ id: 1 });
});

it("a record that is spread beside another object does not let that one's undeclared keys through", async () => {
  const find = (): Public => ({ id: 1, hash: "secret" }) as Row;
  const totals: Record<string, number> = { a: 1 };
  const both = tool(() => ({ ...find(), ...totals }));
  expect(await told(both, { onError() {} })).toEqual({ id: 1 });
});

it.for([
  { id: 1, note: null },
  { id: "1", note: "text for a number" },
  { type: "card", brand: "amex" },
  { ok: true, order: { status: "lost" } },
])("a stray value does not empty a union: %j", async (value) => {
  type Result =
    | { id: number; note?: string }
    | { type: "card"; brand: "visa" | "mc" }
    | { type: "bank"; iban: string }
    | { ok: true; order: { status: "open" | "shipped" } }
    | { error: string };
  const get = tool(() => ({ ...value, hash: "secret" }) as unknown as Result);
  expect(await told(get, { onError() {} })).toEqual(value);
});
