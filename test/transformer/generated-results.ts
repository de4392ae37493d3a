// Return types, each with its own JSON Schemas and a way to make values for it. Nothing here comes from toolsig.
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** How a value differs from its type. Every value may also be wider. */
export type Damage = "none" | "narrower" | "drifted";

interface Made {
  value: unknown;
  /** The declared part of it, as JSON. */
  declared: unknown;
}

export interface ResultCase {
  text: string;
  /** Refuses only a key that the type lacks. */
  keys: object;
  /** Refuses only the lack of a key that the type requires. */
  needs: object;
  make(damage: Damage): Made;
}

/** An installed package, whose two classes have the same methods as neverthrow's do. */
export const PACKAGE = `export declare class Ok<T> { readonly value: T; isOk(): boolean }
export declare class Err<E> { readonly error: E; isOk(): boolean }`;

const SCALAR = { not: { type: ["object", "array"] } };
const NAMES = ["id", "code", "size", "a b", "owner", "token"];
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, each]) => [key, change(each, key)]));

/** The ways in which an object can hold its fields. */
const CARRIERS: ((fields: object) => object)[] = [
  (fields) => fields,
  (fields) => Object.assign(Object.create(null), fields),
  (fields) => Object.assign(new (class Row {})(), fields),
  (fields) =>
    Object.create(
      Object.defineProperties(
        {},
        mapValues(fields, (value) => ({ get: () => value })),
      ),
    ),
  (fields) => Object.assign(new Error("secret"), fields),
  (fields) => new Proxy(fields, {}),
  (fields) => new Proxy({}, { get: (_, key) => fields[key] }),
  (fields) => ({ secret: "secret", toJSON: () => fields }),
  (fields) => Object.assign(Object.create({ toJSON: () => ({ ...fields }) }), fields),
];

export function generateResults(seed: number, count: number): { declarations: string[]; cases: ResultCase[] } {
  const random = xoroshiro128plus(seed);
  const upTo = (most: number): number => uniformInt(random, 0, most);
  const pick = <T>(choices: T[]): T => choices[upTo(choices.length - 1)];
  const some = <T>(make: () => T): T[] => Array.from({ length: upTo(3) }, make);
  const declarations: string[] = [];

  /** Now and then, a drifted value is of another type altogether. An object there has nothing that is declared. */
  const drifting = (type: ResultCase): ResultCase => ({
    ...type,
    make(damage) {
      if (damage !== "drifted" || upTo(5) > 0) return type.make(damage);
      const value = pick([null, 7, "other", { secret: "secret" }, [{ secret: "secret" }]]);
      return { value, declared: typeof value === "object" && value ? undefined : value };
    },
  });

  const scalar = (text: string, value: unknown, declared = value): ResultCase => ({
    text,
    keys: SCALAR,
    needs: {},
    make: () => ({ value, declared }),
  });
  const leaf = (): ResultCase =>
    pick([
      scalar("string", 'a "b"\n'),
      scalar("number", -2.5),
      scalar("boolean", false),
      scalar('("x" | "y")', "y"),
      scalar("bigint", 5n, "5"),
      scalar("Date", new Date(0), "1970-01-01T00:00:00.000Z"),
    ]);

  function object(depth: number, fixed: Record<string, ResultCase> = {}) {
    const names = [...new Set([pick(NAMES), ...some(() => pick(NAMES))])];
    const members = { ...Object.fromEntries(names.map((name) => [name, typeOf(depth - 1)])), ...fixed };
    const required = Object.keys(members).filter((name) => name in fixed || upTo(2) > 0);
    const body = Object.entries(members).map(
      ([name, { text }]) => `"${name}"${required.includes(name) ? "" : "?"}: ${text};`,
    );
    const name = `T${declarations.length}`;
    const isClass = Object.keys(fixed).length === 0 && upTo(3) === 0;
    declarations.push(
      `declare ${isClass ? "class" : "interface"} ${name} { ${body.join(" ")} ${isClass ? "private secret: string" : ""} }`,
    );
    return {
      text: pick([name, `Readonly<${name}>`, `Omit<{ ${body.join(" ")} secret: string }, "secret">`]),
      members,
      keys: { properties: mapValues(members, ({ keys }) => keys), additionalProperties: false, items: false },
      needs: { properties: mapValues(members, ({ needs }) => needs), required },
      make(damage: Damage, strays = NAMES): Made {
        const isKept = (key: string): boolean => (required.includes(key) && damage !== "narrower") || upTo(3) > 0;
        const made = Object.fromEntries(
          Object.keys(members)
            .filter(isKept)
            .map((key) => [key, members[key].make(damage)]),
        );
        const undeclared = ["secret", ...strays].filter((key) => !(key in members) && upTo(1) > 0);
        const entries = [
          ...Object.entries(mapValues(made, ({ value }) => value)),
          ...undeclared.map((key) => [key, pick(["secret", { secret: "secret" }])]),
        ];
        const fields = Object.fromEntries(upTo(1) ? entries : entries.reverse());
        return { value: pick(CARRIERS)(fields), declared: mapValues(made, ({ declared }) => declared) };
      },
    };
  }

  /** With a discriminant, a value may carry the other branch's keys. Without one, those would make it fit that too. */
  function union(depth: number, isTagged: boolean): ResultCase {
    const branches = ["a", "b"].map((tag) =>
      object(depth, isTagged ? { kind: scalar(`"${tag}"`, tag) } : { [tag]: scalar("number", 1) }),
    );
    const typesAt = (key: string) => branches.flatMap(({ members }) => members[key]?.keys ?? []);
    const either = mapValues({ ...branches[0].members, ...branches[1].members }, (_, key) => ({ anyOf: typesAt(key) }));
    const isTag = (tag: string) => ({ type: "object", required: ["kind"], properties: { kind: { const: tag } } });
    return {
      text: `(${branches.map(({ text }) => text).join(" | ")})`,
      keys: {
        properties: either,
        additionalProperties: false,
        items: false,
        allOf: ["a", "b"].map((tag, index) => ({ anyOf: [{ not: isTag(tag) }, branches[index].keys] })),
      },
      needs: { anyOf: branches.map(({ needs }) => needs) },
      make: (damage) => pick(branches).make(damage, isTagged ? NAMES : []),
    };
  }

  /** An `Err` fits an `Ok` too, where its value may be nothing. */
  function either(depth: number): ResultCase {
    const sides = { value: typeOf(depth - 1), error: typeOf(depth - 1) };
    return {
      text: `(Ok<${sides.value.text} | undefined> | Err<${sides.error.text}>)`,
      keys: { properties: mapValues(sides, ({ keys }) => keys), additionalProperties: false, items: false },
      needs: { properties: mapValues(sides, ({ needs }) => needs) },
      make(damage) {
        const key = pick(Object.keys(sides));
        const { value, declared } = sides[key].make(damage === "drifted" ? "none" : damage);
        const instance = Object.create({ isOk: () => key === "value" });
        return { value: Object.assign(instance, { [key]: value, secret: "secret" }), declared: { [key]: declared } };
      },
    };
  }

  function collection(item: ResultCase): ResultCase {
    const list = (text: string, hold: (items: unknown[]) => unknown): ResultCase => ({
      text,
      keys: { items: item.keys, additionalProperties: false },
      needs: { items: item.needs },
      make(damage) {
        const made = some(() => item.make(damage));
        return { value: hold(made.map(({ value }) => value)), declared: made.map(({ declared }) => declared) };
      },
    });
    const record = (text: string, hold: (entries: [string, unknown][]) => unknown): ResultCase => ({
      text,
      keys: { additionalProperties: item.keys, items: false },
      needs: { additionalProperties: item.needs },
      make(damage) {
        const made = Object.fromEntries(some(() => [pick(NAMES), item.make(damage === "drifted" ? "none" : damage)]));
        return {
          value: hold(Object.entries(mapValues(made, ({ value }) => value))),
          declared: mapValues(made, ({ declared }) => declared),
        };
      },
    });
    const records = [
      record(`Record<string, ${item.text}>`, Object.fromEntries),
      record(`Map<string, ${item.text}>`, (entries) => new Map(entries)),
    ];
    // Any key is declared in a record, so nothing drifts in its place.
    if (upTo(2) === 0) return pick(records);
    return drifting(
      pick([list(`${item.text}[]`, (items) => items), list(`Iterable<${item.text}>`, (items) => items.values())]),
    );
  }

  function typeOf(depth: number): ResultCase {
    if (depth <= 0) return drifting(leaf());
    return pick([
      () => drifting(leaf()),
      () => drifting(object(depth)),
      () => drifting(object(depth)),
      () => drifting(union(depth, upTo(1) > 0)),
      () => collection(typeOf(depth - 1)),
      () => either(depth),
    ])();
  }

  return {
    declarations,
    cases: Array.from({ length: count }, () => pick([object(3), union(3, true), collection(object(2))])),
  };
}
