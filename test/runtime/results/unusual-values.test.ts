// Values that do not hold their data as an object literal does.
import { tool } from "toolsig";
import { describe, expect, it } from "vitest";
import { reported, told, toldText } from "./told.js";

type Any = ReturnType<typeof JSON.parse>;
type Pet = { id: number; name: string };

const name = "get";
const pet = { id: 1, name: "Rex" };
const row = { ...pet, hash: "secret" };
const proxyOf = <T extends object>(data: T) => new Proxy({}, { get: (_, key) => data[key] }) as T;
const withAccessor = Object.defineProperty({ id: 1 }, "name", { get: () => "Rex" }) as Pet;

class Bag<T> {
  #items: T[];
  constructor(...items: T[]) {
    this.#items = items;
  }
  *[Symbol.iterator]() {
    yield* this.#items;
  }
}

it.each([
  ["a proxy with only a get trap", tool((): Pet => proxyOf(row), { name }), pet],
  ["such a proxy in a union", tool((): Pet | { hash: string; code: number } => proxyOf(row), { name }), pet],
  ["an own accessor that is not enumerable", tool((): Pet[] => [withAccessor], { name }), [pet]],
  ["an intersection of arrays", tool((): { id: number }[] & { name: string }[] => [row], { name }), [pet]],
  ["a collection as an Iterable", tool((): Iterable<Pet> => new Bag(row), { name }), [pet]],
  [
    "a literal as an Iterable",
    tool((): Iterable<Pet> => ({ [Symbol.iterator]: () => [row].values() }), { name }),
    [pet],
  ],
  ["a list without its fields", tool((): Pet[] => Object.assign([row], { total: 1 }), { name }), [pet]],
])("sends all that the type declares of %s", async (_, get, expected) => {
  expect([await told(get), await reported(get)]).toStrictEqual([expected, []]);
});

it("stops early in a collection that never ends", async () => {
  const endless = { [Symbol.iterator]: () => ({ next: () => ({ value: "x".repeat(100) }) }) };
  expect(await toldText(tool((): Iterable<string> => endless, { name }))).toMatch(
    /"\]\n\[Cut off: this shows \d+ of many items of result\]$/,
  );
});

describe("a toJSON that copies the instance", () => {
  class Base {
    id = 1;
    toJSON(): Any {
      return { ...this, kind: "base" };
    }
  }
  class Sub extends Base {
    hash = "secret";
  }
  class Overriding extends Sub {
    override toJSON() {
      return { ...super.toJSON(), kind: "base" };
    }
  }
  class Texts {
    id = "1";
    private pin = "secret";
    toJSON(): Record<string, string> {
      return { ...(this as Any), kind: this.pin && "texts" };
    }
  }
  class MoreTexts extends Texts {
    hash = "secret";
  }
  const base = { id: 1 };

  it.each([
    ["a base class", tool((): Base => new Sub(), { name }), base],
    ["a base class that it calls", tool((): Base[] => [new Overriding()], { name }), [base]],
    ["an interface", tool((): { id: number; toJSON(): unknown } => new Sub(), { name }), base],
    ["the subclass", tool((): Sub => new Sub(), { name }), { ...base, hash: "secret" }],
    ["a class that gives a record", tool((): Texts => new MoreTexts(), { name }), { id: "1", kind: "texts" }],
    ["such a class, for a clone", tool(() => structuredClone(new Texts()), { name }), { id: "1" }],
    ["a union with a plain object", tool((): Base | Pet => row, { name }), pet],
  ])("is held to %s", async (_, get, expected) => {
    expect(await told(get)).toStrictEqual(expected);
  });

  it("has what it loses reported under an inferred type", async () => {
    const find = (): Base => new Sub();
    expect(await reported(tool(() => find(), { name }))).toContainEqual(expect.stringContaining("result.hash"));
  });
});

describe("a union", () => {
  it("reports what a value loses by fitting no branch, once", async () => {
    type Shape = { kind: "square"; side: number } | { kind: "circle"; radius: number };
    const missing = expect.stringContaining("is missing");
    const get = tool((): Shape[] => [{ kind: "oval", radius: 1 } as never]);
    expect(await reported(get)).toEqual([expect.stringMatching(/^result\[\]\.radius was not sent.*union/), missing]);
    expect([await told(get), await reported(get)]).toEqual([[{ kind: "oval" }], [missing]]);
  });

  it("sends only what its branches have in common, at any depth, for an unknown discriminant", async () => {
    type View = { role: "guest"; pets: Pet[]; more: Pet } | { role: "admin"; pets: (typeof row)[]; more: unknown };
    const get = tool((): View => ({ role: "viewer" as never, pets: [row], more: row }));
    expect(await reported(get)).toEqual([expect.stringContaining("result.pets[].hash was not sent")]);
    expect(await told(get)).toEqual({ role: "viewer", pets: [pet], more: pet });
  });

  it("reads a discriminant that is a getter", async () => {
    class Open {
      id = 1;
      get kind() {
        return "open" as const;
      }
    }
    const value = Object.assign(new (class extends Open {})(), { hash: "secret" });
    const get = tool((): Open | { kind: "full"; id: number; hash: string } => value);
    expect(await told(get)).toEqual({ id: 1, kind: "open" });
  });
});
