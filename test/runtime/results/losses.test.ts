// Errors, and the ways in which a value can have less than its type.
import { tool } from "toolsig";
import { describe, expect, it } from "vitest";
import { reported, told } from "./told.js";

const name = "get";

describe("an error", () => {
  class NoFunds extends Error {
    code = "no_funds";
    amount = 5;
    config = { token: "secret" };
  }
  type Failure = { code: string; message: string };
  const error = new NoFunds("Too little.");
  const failure = { code: "no_funds", message: "Too little." };

  it.each([
    [
      "a plain type",
      tool((): { ok: false; error: Failure } => ({ ok: false, error }), { name }),
      { ok: false, error: failure },
    ],
    ["a plain type in a union", tool((): Failure | { id: number } => error, { name }), failure],
    ["Pick", tool((): Pick<NoFunds, "name" | "amount"> => error, { name }), { name: "Error", amount: 5 }],
    ["Error", tool((): Error => error, { name }), { name: "Error" }],
    ["Error, beside a type that it fits", tool((): Error | Failure => error, { name }), { name: "Error" }],
    ["a record", tool((): Record<string, unknown> => error as never, { name }), { name: "Error" }],
    ["unknown", tool((): unknown => error, { name }), { name: "Error" }],
  ])("is sent as %s says", async (_, get, expected) => {
    expect([await told(get), await reported(get)]).toEqual([expected, []]);
  });
});

describe("a value with less than its type requires", () => {
  type User = { id: number; password: string; note?: string };
  const hiding = { id: 1, password: "secret", note: "secret", toJSON: () => ({ id: 1 }) };
  const throwing = Object.defineProperty({ id: 1 }, "password", { get: () => JSON.parse("{") });
  const wide = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`k${index}`, index]));
  type Wide = Record<`k${"" | 1 | 2 | 3}${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}`, number>;

  it.each([
    ["a toJSON", tool((): User => hiding, { name }), { id: 1 }, /^result\.password is missing.*toJSON/],
    ["a toJSON that gives none of it", tool((): Pick<User, "password"> => hiding, { name }), {}, /^result\.password/],
    [
      "rows",
      tool((): User[] => [{ id: 1 }, { id: 2 }] as never, { name }),
      [{ id: 1 }, { id: 2 }],
      /^result\[\]\.password/,
    ],
    [
      "undefined",
      tool((): User => ({ id: 1, password: undefined as never }), { name }),
      { id: 1 },
      /password is missing/,
    ],
    ["a getter that throws", tool((): Partial<User> => throwing, { name }), { id: 1 }, /password .* threw/],
    ["an error", tool((): { code: string } => new Error() as never, { name }), {}, /^result\.code is missing/],
    ["a union", tool((): User | { code: 1; id: number } | { at: Date } => ({}) as never, { name }), {}, /is missing/],
    ["a tuple", tool((): [number, string] => [1] as never, { name }), [1], /^result\[1\] is missing/],
    ["an item", tool((): number[] => [undefined] as never, { name }), [null], /^result\[\] is missing/],
    ["no value", tool((): User => undefined as never, { name }), null, /^result is missing/],
    [
      "many keys",
      tool((): Wide => ({ ...wide, k39: undefined }) as never, { name }),
      { ...wide, k39: undefined },
      /k39/,
    ],
  ])("is reported on each call, for %s", async (_, get, expected, problem) => {
    expect(await told(get)).toEqual(expected);
    expect(await reported(get)).toEqual([expect.stringMatching(problem)]);
  });

  it("is reported once where the value hides a field on purpose", async () => {
    const get = tool(
      (): User => Object.defineProperty({ ...hiding, toJSON: undefined }, "password", { enumerable: false }),
    );
    expect([await reported(get), await reported(get)]).toEqual([[expect.stringContaining("result.password")], []]);
  });

  it("is not reported where the type allows it", async () => {
    const get = tool((): (Partial<User> | undefined)[] => [hiding, undefined, {}]);
    expect([await told(get), await reported(get)]).toEqual([[{ id: 1 }, null, {}], []]);
  });
});

describe("a toJSON whose type says nothing", () => {
  const row = { id: 1, hash: "secret" };
  class Post {
    author: { id: number } = row;
    balance = 0;
    toJSON(): Record<string, unknown> {
      return { author: this.author, editor: row };
    }
  }

  it("is cut to the properties of its class, and what differs is reported", async () => {
    const get = tool((): Post => new Post());
    expect((await reported(get)).map((problem) => problem.split(" ")[0])).toEqual(["result.editor", "result.balance"]);
    expect(await told(get)).toEqual({ author: { id: 1 } });
  });

  it("is still its own branch of a union", async () => {
    class Note {
      id = 1;
      toJSON(): object {
        return { ...this };
      }
    }
    const get = tool((): Note | { error: string } => new Note());
    expect([await told(get), await reported(get)]).toEqual([{ id: 1 }, []]);
  });
});
