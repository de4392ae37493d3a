// What a JSON Schema means, however it is spelled. References, `allOf`, unions and lists of types all come down to a set of
// single values and a list of branches, each of one type.
import { linkReferences, type Places } from "../../../runtime/from-schema/references.js";
import { respellNode } from "../../../runtime/from-schema/respell.js";
import { entryOf } from "../../../runtime/json/maps.js";
import { typeOfValue } from "../../../runtime/json/schema-queries.js";
import { isObject, isRecord, type PlainObject, sameJson } from "../../../runtime/json/values.js";
import { createNumbering } from "../../../transformer/memoise.js";
import { Branch, type BranchType, constrains, typesAllowedBy } from "./branch.js";

/** One way to satisfy a schema: a value must fit each of these nodes' own keywords. */
type Alternative = PlainObject[];

/** Unions inside `allOf` multiply, so a short schema can have any number of alternatives. */
const MOST_ALTERNATIVES = 10_000;

export const NOTES = ["description", "default", "deprecated", "examples"] as const;

const listAt = (node: PlainObject, keyword: string): unknown[] | undefined =>
  Array.isArray(node[keyword]) ? node[keyword] : undefined;

/** One schema document, which gives one `Meaning` for each of its places. */
export class SchemaDocument {
  readonly root: unknown;
  readonly places: Places;
  readonly numberOf = createNumbering();
  readonly branches = new Map<string, Branch>();
  readonly #meanings = new Map<string, Meaning>();
  readonly #alternatives = new Map<unknown, Alternative[]>();

  /** `isOurs` says that an object with `properties` is closed, as it is to toolsig. To JSON Schema it is open. */
  constructor(
    schema: unknown,
    readonly isOurs: boolean,
  ) {
    const text = JSON.stringify(schema);
    const hasReferences = text.includes('"$ref"');
    // Linking rewrites references in place.
    this.root = hasReferences ? JSON.parse(text) : schema;
    this.places = hasReferences ? linkReferences(this.root) : new Map();
  }

  /** The values that fit all of these nodes. */
  meaningOf(...nodes: unknown[]): Meaning {
    const unique = [...new Set(nodes)];
    return entryOf(this.#meanings, `${unique.map(this.numberOf)}`, () => new Meaning(this, unique));
  }

  alternativesOfAll(nodes: unknown[]): Alternative[] {
    return combine(nodes.map((node) => this.#alternativesOf(node)));
  }

  #alternativesOf(written: unknown): Alternative[] {
    if (!isRecord(written)) return written === false ? [] : [[]];
    const known = this.#alternatives.get(written);
    if (known) return known;
    // A reference that leads back here, with no property or item on the way, adds no values.
    this.#alternatives.set(written, []);
    const node = respellNode(written, true);
    const target = this.places.get(node.$ref as string);
    const required = [...(target === undefined ? [] : [target]), ...(listAt(node, "allOf") ?? [])];
    const unions = [listAt(node, "anyOf"), listAt(node, "oneOf")].filter((members) => members !== undefined);
    const takesNothing = node.not === true || (isRecord(node.not) && sameJson(node.not, {}));
    const alternatives = combine([
      takesNothing ? [] : [[node]],
      ...required.map((member) => this.#alternativesOf(member)),
      ...unions.map((members) => members.flatMap((member) => this.#alternativesOf(member))),
    ]);
    this.#alternatives.set(written, alternatives);
    return alternatives;
  }
}

/** Every way to take one alternative from each list. */
function combine(lists: Alternative[][]): Alternative[] {
  if (lists.length === 1) return lists[0] as Alternative[];
  if (lists.reduce((count, { length }) => count * length, 1) > MOST_ALTERNATIVES)
    throw new RangeError(`a schema has more than ${MOST_ALTERNATIVES} alternatives`);
  return lists.reduce((all, list) => all.flatMap((a) => list.map((b) => [...new Set([...a, ...b])])), [[]]);
}

/** The only values that these nodes allow, if they list any. */
function choicesIn(nodes: Alternative): unknown[] | undefined {
  const [first, ...others] = nodes.flatMap((node) => [
    ...("const" in node ? [[node.const]] : []),
    ...(Array.isArray(node.enum) ? [node.enum] : []),
  ]);
  return first?.filter((choice) => others.every((list) => list.some((other) => sameJson(choice, other))));
}

interface Content {
  /** The strings, numbers, booleans and null that are allowed one by one. */
  choices: Set<unknown>;
  branches: Branch[];
  /** Whether two alternatives allow the same choice. */
  repeatsChoice: boolean;
  /** The members of each `oneOf`. A value may fit only one of them. */
  oneOfs: Meaning[][];
  nodes: PlainObject[];
}

/** The values that one place of a schema takes. It is worked out on first use, since schemas may be recursive. */
export class Meaning {
  #content: Content | undefined;

  constructor(
    readonly document: SchemaDocument,
    private readonly written: unknown[],
  ) {}

  get content(): Content {
    this.#content ??= this.#read();
    return this.#content;
  }

  get isEmpty(): boolean {
    return this.content.choices.size + this.content.branches.length === 0;
  }

  get isAny(): boolean {
    const { choices, branches, oneOfs } = this.content;
    if (oneOfs.length > 0 || ![null, true, false].every((choice) => choices.has(choice))) return false;
    return new Set(branches.flatMap(({ isFree, type }) => (isFree ? type : []))).size === 4;
  }

  /** Whether both are written alike and refer to nothing. Most places are, and need not be worked out. */
  isCopyOf(other: Meaning): boolean {
    const text = JSON.stringify(this.written);
    return text === JSON.stringify(other.written) && !text.includes('"$ref"');
  }

  /** Each value of a keyword that only describes, from this node and those that it is made of. */
  notes(keyword: (typeof NOTES)[number]): unknown[] {
    return this.content.nodes.map((node) => node[keyword]).filter((value) => value !== undefined);
  }

  #read(): Content {
    const alternatives = this.document.alternativesOfAll(this.written);
    const choices: unknown[] = [];
    const branches: Branch[] = [];
    for (const alternative of alternatives) {
      const listed = choicesIn(alternative);
      const nodes = alternative.filter((node) => constrains(node, this.document));
      for (const type of typesAllowedBy(alternative)) {
        const finite = listed ?? (type === "null" ? [null] : type === "boolean" ? [true, false] : undefined);
        const own = finite?.filter((choice) => typeOfValue(choice) === type);
        if (own?.length === 0) continue;
        const branch = this.#branch(type, nodes, alternative);
        if (!own) branches.push(branch);
        for (const choice of own ?? []) {
          if (isObject(choice) || !branch.isCheckable) branches.push(branch.limitedTo(choice));
          else if (branch.takes(choice)) choices.push(choice);
        }
      }
    }
    const unique = new Set(choices);
    const nodes = alternatives.length === 1 ? (alternatives[0] as Alternative) : [...new Set(alternatives.flat())];
    const oneOfs = nodes
      .map((node) => listAt(node, node["x-exactlyOne"] ? "anyOf" : "oneOf") ?? [])
      .filter(({ length }) => length > 1)
      .map((members) => members.map((member) => this.document.meaningOf(member)));
    return { choices: unique, branches, repeatsChoice: unique.size < choices.length, oneOfs, nodes };
  }

  /** Places that refer to one definition share its branches, so that a change to it is met once. */
  #branch(type: BranchType, nodes: PlainObject[], alternative: Alternative): Branch {
    const { document } = this;
    const isInteger = type === "number" && alternative.some(onlyIntegers);
    const make = (): Branch => new Branch(document, type, nodes, isInteger);
    return entryOf(document.branches, `${type} ${isInteger} ${nodes.map(document.numberOf)}`, make);
  }
}

function onlyIntegers({ type, multipleOf }: PlainObject): boolean {
  const types = `${type}`.toLowerCase();
  return (types.includes("integer") && !types.includes("number")) || Number.isInteger(multipleOf);
}
