// What the decoder reads, and what it keeps track of on the way.
import type { WireClass } from "../compiled/format.js";
import type { ResolvedLimits } from "../errors/limits.js";
import type { Path, ToolIssue } from "../errors/tool-error.js";
import type { Json } from "../json/schema.js";
import type { Repair } from "./repair-kinds.js";
import type { Restorer } from "./restorer.js";
import type { Rule } from "./rules.js";

/** One schema and its notes, made ready for checking values. */
export interface Node {
  visit(node: Node, value: unknown, pass: Pass): unknown;
  kinds: number;
  rules: Rule[];
  choices?: Set<unknown> | undefined;
  /** Other spellings of the choices, each with the choice that it means. */
  spellings: [spelling: unknown, choice: unknown][];
  /** The class that the function receives. */
  as?: WireClass | undefined;
  /** Makes what the function receives from JSON: an instance, or an enum's member. */
  revive?: ((json: never) => unknown) | undefined;
  /** Set where `revive` ends with a codec's `decode`, which may refuse a value. */
  hasCodec?: true;

  prefix: Node[];
  items: Node;

  fields: Map<string, Field>;
  required: string[];
  /** The fields that get a value when they are left out. */
  defaulted: Field[];
  /** What the keys that are not fields may hold. Without it, such keys are refused. */
  others: Node | undefined;
  otherKeys?: Node | undefined;

  anyOf?: Node[];
  /** Whether a value must not fit two of `anyOf`. */
  exactlyOne?: true | undefined;
  union?: UnionIndex;
  /** Reached through `$ref`, so the branches of a union may meet here. */
  shared?: true;
  /** Set on a root that takes even the strings of garbled.ts. */
  takesGarbled?: true | undefined;
}

export interface Field {
  key: string;
  node: Node;
  required: boolean;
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
  tag?: { key: string; node: Node; branches: Map<unknown, Node[]> } | undefined;
}

/** What was repaired and what is wrong. */
export interface PassLog {
  issues: ToolIssue[];
  repairs: Repair[];
  restorer?: Restorer | undefined;
}

/** The state of one walk over a value. */
export interface Pass {
  readonly limits: ResolvedLimits;
  /** Leads to the current value. */
  readonly path: Path;
  readonly dropsKeys?: boolean;
  /** Whether to refuse the strings of garbled.ts. They fit the schema, so this is only for what a model wrote. */
  readonly refusesGarbled?: boolean;
  /** Whether to repair what does not fit. */
  repairs?: boolean | undefined;
  /** There is none while a union tries its branches. The pass then stops at the first misfit. */
  log?: PassLog | undefined;
  /** What shared nodes made of each object in those trials, without and with repairs. */
  tried?: Map<Node, Map<unknown, unknown>>[];
  /** The arrays and objects that were sent as text. Each is parsed once, so that `tried` recognises it. */
  parsed?: Map<string, unknown>;
  /** About how many values those hold. */
  parsedValues?: number;
}
