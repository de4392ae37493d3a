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
  byKind: Node[][];
  /** The property that tells the object branches apart, with every value that it may have. */
  tag?: { key: string; node: Node; branches: Map<unknown, Node[]> };
}

/** Most lists of most nodes are empty, and sharing one keeps more nodes in the processor's cache. */
export const NONE: readonly never[] = [];

/** One schema and its notes. All nodes have one shape, so the decoder reads them faster than the schema itself. */
export class Node implements Range {
  /** The kinds of value that need only be in range, and arrive as they are. */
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
  /** What other keys may hold: none are allowed without it. */
  others: Node | undefined = this;
  otherKeys: Node | undefined;

  /** Other spellings of the choices, each with the choice that it means. */
  spellings: readonly [spelling: unknown, choice: unknown][] = NONE;
  anyOf: Node[] | undefined;
  union: UnionIndex | undefined;
  /** Reached through `$ref`, so the branches of a union may meet here. */
  shared = false;

  constructor(visit: Node["visit"], plain = 0) {
    this.plain = plain;
    this.visit = visit;
  }
}
