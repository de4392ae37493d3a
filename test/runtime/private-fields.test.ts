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
class Job {
  private token = "secret";
  /** Has no JSON form. */
  done = Promise.resolve(this.token.length);
  owner = new Account(1);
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
  ["a subclass declared as its base", tool((): Account => new Admin(1), { name }), id],
  ["an instance declared as an interface", tool((): { id: number } => one, { name }), id],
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
  ["a result that has no schema", tool(() => new Job(), { name }), { done: {}, owner: id }],
])("keeps private fields from the model in %s", async (_, get, expected) => {
  expect(await told(get)).toStrictEqual(expected);
});

it("sends plain objects whole, and instances whose type allows any key", async () => {
  const wide = { id: 1, more: 2 };
  const plain = tool((): { id: number } => wide);
  const open = tool((): [unknown, object, Record<string, unknown>] => [
    new Ticket(),
    new Ticket(),
    new Ticket() as never,
  ]);
  expect(await told(plain)).toEqual(wide);
  expect(await told(open)).toEqual(Array(3).fill({ token: "public", seat: 7 }));
});

it("gives the caller of invoke the instance itself, and advertises no partial schema", async () => {
  const job = new Job();
  const get = tool(() => job);
  expect(await toolset(get).invoke("get", {})).toBe(job);
  expect(get.returns).toBeUndefined();
});
