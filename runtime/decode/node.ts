import type { WireClass } from "../compiled/format.js";
import type { Json } from "../json/schema.js";
import { ANY } from "./kinds.js";
import type { Pass } from "./pass.js";
import type { Range } from "./range.js";
import type { Rule } from "./rules.js";

export interface Field {
  key: string;
  node: Node;
  next: Field | undefined;
  index: number;
  required: boolean;
  /** The default that the decoder supplies. */
  fallback: Json | undefined;
}

/** The branches of a union, sorted so that most values leave only one to try. */
export interface UnionIndex {
  branches: Node[];
  /** The kinds of value that some branch takes. */
  kinds: number;
  byKind: Node[][];
  /** The unions within this one, itself included, of which exactly one branch may fit. */
  exclusive: Node[];
  /** The property that tells the object branches apart, with every value that it may have. */
  tag?: { key: string; node: Node; branches: Map<unknown, Node[]> };
}

/** Most lists of most nodes are empty, and sharing one keeps more nodes in the processor's cache. */
export const NONE: readonly never[] = [];

/** One schema and its notes. All nodes have one shape, so the decoder reads them faster than the schema itself. */
export class Node implements Range {
  /** A string or safe number of these kinds needs only to be in range, so `decode` takes it without calling `visit`. */
  plain: number;
  minLength = 0;
  maxLength = Infinity;
  minimum = -Infinity;
  maximum = Infinity;
  /** Decodes any other value. */
  visit: (node: Node, value: unknown, pass: Pass) => unknown;
  kinds = ANY;
  /** The kinds of value that some rule has a test for. */
  tested = 0;
  rules: readonly Rule[] = NONE;
  /** Each allowed value, with what the function receives for it. */
  choices: Map<unknown, unknown> | undefined;
  /** The class that the function receives, and the function that makes one from JSON. */
  as: WireClass | undefined;
  revive: ((value: never) => unknown) | undefined;

  minItems = 0;
  maxItems = Infinity;
  prefix: readonly Node[] = NONE;
  items: Node = this;

  fields: readonly Field[] = NONE;
  fieldsByKey: Map<string, Field> | undefined;
  /** How many fields are required. */
  required = 0;
  defaulted: readonly Field[] = NONE;
  /** What the keys that are not fields may hold. Without it, such keys are refused. */
  others: Node | undefined = this;
  otherKeys: Node | undefined;

  /** Other spellings of the choices, each with the choice that it means. */
  spellings: readonly [spelling: unknown, choice: unknown][] = NONE;
  anyOf: Node[] | undefined;
  /** Whether a value must not fit two of `anyOf`. */
  exactlyOne: true | undefined;
  union: UnionIndex | undefined;
  /** Reached through `$ref`, so the branches of a union may meet here. */
  shared = false;
  /** Set on a root that takes even the strings of garbled.ts. */
  takesGarbled: true | undefined;

  constructor(visit: Node["visit"], plain = 0) {
    this.plain = plain;
    this.visit = visit;
  }
}
