// The values of one type that a schema takes.
import { typeOfValue } from "../../../runtime/json/schema-queries.js";
import { getOwn, isRecord, type PlainObject } from "../../../runtime/json/values.js";
import { once } from "../../../transformer/memoise.js";
import type { Meaning, SchemaDocument } from "./meaning.js";
import { RULE_KEYWORDS, type Rule, rulesIn, testOf, toRule } from "./rules.js";

export type BranchType = (typeof TYPES)[number];

/** The least or greatest number, length or count. With no such bound, `value` is as far as it could go. */
export interface Bound {
  keyword: string;
  value: number;
  isExclusive: boolean;
}

/** What an object takes under one key. */
export interface Member {
  meaning: Meaning;
  isNamed: boolean;
  isRequired: boolean;
}

const TYPES = ["null", "boolean", "number", "string", "array", "object"] as const;
/** The endings of each type's bounds, after "min" and "max". */
const MEASURES: Record<string, string> = { number: "imum", string: "Length", array: "Items", object: "Properties" };
const BOUND = /^(?:m|exclusiveM)(?:in|ax)(?:imum|Length|Items|Properties)$/;
const MEMBERS = ["properties", "required", "additionalProperties", "propertyNames", "items", "prefixItems"];
const ANY_STRING = { type: "string" };
const CONSTRAINTS = new Set([...MEMBERS, ...RULE_KEYWORDS]);

/** Whether a node says more than its types, its choices and what it is made of. */
export const constrains = (node: PlainObject, { places }: SchemaDocument): boolean =>
  Object.keys(node).some((key) => CONSTRAINTS.has(key) || BOUND.test(key)) ||
  (node.$ref !== undefined && !places.has(node.$ref as string));

export function typesAllowedBy(nodes: PlainObject[]): BranchType[] {
  // Gemini writes types in capitals.
  const stated = nodes
    .filter(({ type }) => type)
    .map(({ type }) => `${type}`.toLowerCase().replace("integer", "number"));
  const unknown = stated.find((names) => !TYPES.some((type) => names.includes(type)));
  if (unknown) throw new RangeError(`"${unknown}" is no type of JSON Schema`);
  return TYPES.filter((type) => stated.every((names) => names.includes(type)));
}

/** Whether bound `a` refuses a value that `b` takes. `side` is -1 for lower bounds, and 1 for upper ones. */
export const isTighter = (a: Bound, b: Bound, side: number): boolean =>
  a.value === b.value ? a.isExclusive && !b.isExclusive : side * a.value < side * b.value;

function boundOf(nodes: PlainObject[], type: BranchType, isInteger: boolean, side: -1 | 1): Bound {
  const keyword = (side < 0 ? "min" : "max") + MEASURES[type];
  const exclusive = side < 0 ? "exclusiveMinimum" : "exclusiveMaximum";
  let tightest: Bound = { keyword, value: side < 0 && type !== "number" ? 0 : side * Infinity, isExclusive: false };
  function consider(bound: Bound): void {
    // For integers, `> 0` is `>= 1`. zod writes the limits of safe integers, which hold anyway.
    const inward = side * (bound.isExclusive ? Math.ceil(side * bound.value) - 1 : Math.floor(side * bound.value));
    const exact = isInteger ? { keyword, value: inward, isExclusive: false } : bound;
    if (isInteger && side * bound.value >= Number.MAX_SAFE_INTEGER) return;
    if (isTighter(exact, tightest, side)) tightest = exact;
  }
  for (const node of nodes) {
    if (typeof node[keyword] === "number") consider({ keyword, value: node[keyword], isExclusive: false });
    if (type === "number" && typeof node[exclusive] === "number")
      consider({ keyword: exclusive, value: node[exclusive], isExclusive: true });
    if (keyword === "maxItems" && node.items === false)
      consider({ keyword, value: prefixOf(node).length, isExclusive: false });
  }
  return tightest;
}

const prefixOf = ({ prefixItems }: PlainObject): unknown[] => (Array.isArray(prefixItems) ? prefixItems : []);
const propertiesOf = ({ properties }: PlainObject): PlainObject => (isRecord(properties) ? properties : {});

/** A string's length in code points, the number of items or keys, or a number itself. */
const measureOf = (value: unknown): number =>
  typeof value === "number" ? value : typeof value === "string" ? [...value].length : Object.keys(value ?? 0).length;

export class Branch {
  readonly min: Bound;
  readonly max: Bound;
  readonly rules: Rule[];

  constructor(
    private readonly document: SchemaDocument,
    readonly type: BranchType,
    private readonly nodes: PlainObject[],
    readonly isInteger: boolean,
  ) {
    this.min = boundOf(nodes, type, isInteger, -1);
    this.max = boundOf(nodes, type, isInteger, 1);
    this.rules = nodes.flatMap((node) => rulesIn(node, type, document.places));
  }

  /** The same, for only one value. */
  limitedTo(choice: unknown): Branch {
    const limited = new Branch(this.document, this.type, this.nodes, this.isInteger);
    limited.rules.push(toRule("const", choice));
    return limited;
  }

  /** Whether it takes every value of its type. */
  get isFree(): boolean {
    return this.nodes.length + this.rules.length === 0 && !this.isInteger;
  }

  get isCheckable(): boolean {
    return this.rules.every(testOf);
  }

  /** Whether a value fits, leaving aside its items and properties. `inDoubt` is the answer of a rule that has no test. */
  takes(value: unknown, inDoubt = false): boolean {
    const at = { keyword: "", value: measureOf(value), isExclusive: false };
    return (
      typeOfValue(value) === this.type &&
      (!this.isInteger || Number.isInteger(value)) &&
      !isTighter(this.min, at, -1) &&
      !isTighter(this.max, at, 1) &&
      this.rules.every((rule) => testOf(rule)?.(value) ?? inDoubt)
    );
  }

  /** How many of an array's items have a schema of their own. */
  get prefixLength(): number {
    return Math.max(0, ...this.nodes.map((node) => prefixOf(node).length));
  }

  item(index: number): Meaning {
    return this.#meaningOf((node) => prefixOf(node)[index] ?? node.items);
  }

  readonly required = once(
    () => new Set<string>(this.nodes.flatMap(({ required }) => (Array.isArray(required) ? required : []))),
  );

  /** The keys that an object names. */
  readonly properties = once((): Map<string, Meaning> => {
    const keys = new Set([...this.nodes.flatMap((node) => Object.keys(propertiesOf(node))), ...this.required()]);
    const meaningAt = (key: string): Meaning =>
      this.#meaningOf((node) => getOwn(propertiesOf(node), key) ?? node.additionalProperties);
    return new Map([...keys].map((key) => [key, meaningAt(key)]));
  });

  member(key: string): Member {
    const named = this.properties().get(key);
    return { meaning: named ?? this.others(), isNamed: named !== undefined, isRequired: this.required().has(key) };
  }

  /** What an object's other keys may hold. One with `properties` has no others unless it says so. */
  readonly others = once(
    (): Meaning =>
      this.#leavesOthersOut ? this.document.meaningOf(false) : this.#meaningOf((node) => node.additionalProperties),
  );

  /** Whether other keys are allowed by JSON Schema's default, though nobody has asked for them. */
  get isOpenByDefault(): boolean {
    return !this.document.isOurs && this.#leavesOthersOut;
  }

  readonly keys = once(
    (): Meaning =>
      this.document.meaningOf(ANY_STRING, ...this.nodes.flatMap(({ propertyNames }) => propertyNames ?? [])),
  );

  get #leavesOthersOut(): boolean {
    const { nodes } = this;
    return nodes.some(({ properties }) => properties) && nodes.every((node) => node.additionalProperties === undefined);
  }

  #meaningOf(pick: (node: PlainObject) => unknown): Meaning {
    return this.document.meaningOf(...this.nodes.map(pick).filter((node) => node !== undefined));
  }
}
