import { tool, toolsOf } from "toolsig";
import { expect, it } from "vitest";
import { reported, told } from "./told.js";

interface Pet {
  name: string;
}
interface Dog extends Pet {
  breed: string;
}
class User {
  id = 1;
  private hash = "secret";
  check = () => this.hash;
}

const pet = { name: "Tom" };
const dog: Dog = { name: "Rex", breed: "pug" };
const disguised: Pet = dog;
const totals: Record<string, number> = { eur: 1, usd: 2 };
const yes = Date.now() > 0;
const name = "get";
const find = <T>(value: T): T | undefined => value;
const helper = () => (yes ? dog : pet);
const retrying =
  <A extends unknown[], R>(fn: (...args: A) => R) =>
  async (...args: A): Promise<R> =>
    fn(...args);

async function twoReturns() {
  try {
    for (const each of [dog]) if (yes) return each;
  } catch {
    return Promise.resolve(pet);
  }
  return pet;
}

function throughVariable() {
  const found = yes ? dog : pet;
  return { found };
}

it.each([
  ["a spread record", tool(() => ({ ...totals, total: 3 }), { name }), { eur: 1, usd: 2, total: 3 }],
  ["a nested spread", tool(() => [{ ...{ ...totals, a: 0 }, ...(yes && totals) }], { name }), [{ ...totals, a: 0 }]],
  ["a spread object", tool(() => ({ ...(dog as object), more: 1 }), { name }), { ...dog, more: 1 }],
  ["two returns", tool(twoReturns, { name }), dog],
  ["two returns behind a wrapper", tool(retrying(twoReturns), { name }), dog],
  ["a conditional", tool(() => (yes ? dog : pet), { name }), dog],
  ["a fallback", tool(() => find(dog) ?? pet, { name }), dog],
  ["literals that hold each", tool(() => (yes ? { best: dog } : { best: pet }), { name }), { best: dog }],
  ["a variable", tool(throughVariable, { name }), { found: dog }],
  ["a helper", tool(() => ({ found: helper() }), { name }), { found: dog }],
  ["a list", tool(() => [pet, ...[dog]], { name }), [pet, dog]],
  ["a map callback", tool(() => [0, 1].map((n) => (n ? dog : pet)).filter(Boolean), { name }), [pet, dog]],
  ["awaited callbacks", tool(() => Promise.all([1].map(async (n) => (n ? dog : pet))), { name }), [dog]],
  ["an instance or nothing", tool(() => find(new User()) ?? {}, { name }), { id: 1 }],
  ["text or nothing", tool(() => ({ found: find("a" as string) ?? {} }), { name }), { found: "a" }],
  [
    "an object that is filled later",
    tool(() => Object.assign({}, JSON.parse('{"a":1}')) as {} & {}, { name }),
    { a: 1 },
  ],
])("keeps what the body says in %s", async (_, get, expected) => {
  expect(await told(get)).toStrictEqual(expected);
});

it.each([
  ["a written type", tool((): Pet => (yes ? dog : pet), { name })],
  ["a cast", tool(() => (yes ? dog : pet) as Pet, { name })],
  ["an annotated variable", tool(() => disguised, { name })],
  ["a fallback of nothing", tool(() => find(disguised) ?? {}, { name })],
  ["a helper's written type", tool(() => ((): Pet => (yes ? dog : pet))(), { name })],
])("does not look behind %s", async (_, get) => {
  expect(await told(get)).toStrictEqual({ name: "Rex" });
});

it("reports any other dropped key, once for each tool and path", async () => {
  const byName: Record<string, Pet> = { a: dog, b: dog };
  const kennel = tool(() => ({ pets: [disguised, disguised], byName, best: disguised }));
  expect((await reported(kennel)).map((message) => message.split(" ")[0])).toEqual([
    "result.pets[].breed",
    "result.byName[key].breed",
    "result.best.breed",
  ]);
  expect(await reported(kennel)).toEqual([]);
});

it("reports a key that a type parameter's constraint drops", async () => {
  const listing = <T extends Pet>(rows: T[]) => tool((): T[] => rows, { name });
  expect(await reported(listing([dog]))).toEqual([expect.stringContaining("result[].breed")]);
});

it("does not report a private field", async () => {
  expect(await reported(tool(() => [new User()], { name }))).toEqual([]);
});

it("cuts to a generic's type argument, whichever of its values is returned", async () => {
  type Page<T> = { items: T[] };
  const either =
    <T>(first: Page<T>, second: Page<T>) =>
    () =>
      yes ? first : second;
  class Pages<T> {
    constructor(private readonly pages: Page<T>[]) {}
    get() {
      return yes ? this.pages[0] : this.pages[1];
    }
  }
  const page: Page<Pet> = { items: [dog] };
  const tools = [tool(either(page, page), { name }), toolsOf(new Pages([page]), ["get"]).get];
  for (const each of tools) {
    expect(await told(each)).toEqual({ items: [{ name: "Rex" }] });
    expect(JSON.stringify(each.returns)).not.toContain('"items":{}');
  }
  const adopt =
    <T>(_shelter: T) =>
    () =>
      yes ? dog : pet;
  expect(await told(tool(adopt(1), { name }))).toEqual(dog);
});
