// The type model between the compiler and JSON Schema: the reader builds it, and the emitter renders it.
import type { CompiledTool, ToJsonOwner } from "../runtime/compiled/format.js";
import type { Tag } from "./comments/parse.js";
import type { Problem } from "./diagnostics/catalogue.js";
import type { Place } from "./diagnostics/report.js";
import { once } from "./memoise.js";

export type Shape =
  | { kind: "any" | "null" | "boolean" | "number" | "integer" }
  | { kind: "string"; pattern?: string }
  | { kind: "bigint"; literal?: bigint }
  | { kind: "instance"; of: "Date" | "URL" | "Uint8Array" | "Buffer" }
  | { kind: "choice"; choices: Choice[] }
  | { kind: "array"; item: Shape; as?: "Set" | "Map" }
  | { kind: "tuple"; elements: Shape[]; required: number; rest?: Shape }
  | ObjectShape
  /** `place` is where the union is written, if that is known. */
  | { kind: "union"; members: Shape[]; place?: Place }
  | CodecShape
  | SharedShape
  | AnnotatedShape
  /** In a result only: no type of object is known to be safe here, so none is sent. */
  | { kind: "opaque" }
  | { kind: "invalid"; problem: Problem };

export type ShapeOf<Kind> = Extract<Shape, { kind: Kind }>;

export const OPAQUE: Shape = { kind: "opaque" };
export const ANY_SHAPE: Shape = { kind: "any" };

/** A literal or an enum member. */
export interface Choice {
  value: string | number | boolean;
  name?: string;
  /** Whether the model writes the member's name instead of its value. */
  byName?: boolean;
  description?: string;
}

export interface ObjectShape {
  kind: "object";
  properties: Property[];
  /** The index signature. Without `key`, it takes any string. */
  rest?: { key?: Shape; value: Shape };
  as?: "Map";
  /** The `@internal` properties, which have been left out. */
  internals?: string[];
  /** In a result only. Few results need these, so they are read on request. */
  classFacts?(): ClassFacts;
  /** In a result only: whether its values may well have properties that could not be compiled. */
  isIncomplete?(): boolean;
  /** In a result only: says that the properties will be read soon, so that many objects can be fetched together. */
  announce?(): void;
}

export interface ClassFacts {
  /** The class's own. Absent where the type was only made from one, as `Readonly<User>` is. */
  symbol?: { name: string };
  isInstalled?: boolean;
  isMap?: true;
  /** The private and protected fields that its values have. */
  hidden: string[];
  methods: string[];
}

/** A class that travels as `shape`, by way of an entry of the `codecs` option. */
export interface CodecShape {
  kind: "codec";
  index: number;
  shape: Shape;
  /** Whether the codec can make an instance of this very class. */
  decodes: boolean;
  /** In a result only: what tells an instance from the other values of a union. */
  outline?: ObjectShape;
  /** In a result only: whether `encode` has a return type. */
  isStated?: boolean | undefined;
}

/** A problem with what a function's body says, which no type shows. */
export interface Flaw {
  problem: Problem;
  place: Place;
}

export interface Property {
  name: string;
  shape: Shape;
  optional: boolean;
  place?: Place;
  /** Whether it is tagged `@internal`, and so is not for a model to set. */
  isInternal?: boolean;
  /** In a result only: it is inferred to be `any`, which is an error unless a return type says so too. */
  unstated?: { problem: Problem; place: Place | undefined } | undefined;
}

/** A type that may be met again. These are the only shapes through which the graph has cycles. */
export interface SharedShape {
  kind: "shared";
  name: string | undefined;
  body: Shape;
  /** The body is read on request, and is never rendered. */
  isSkimmed?: true;
  /** In a result only: the body is the constraint of a type parameter. */
  isConstraint?: boolean;
  /** In a result only: the body is what this type's `toJSON` gives, and may have any key. */
  toJsonOf?: ToJsonOwner;
  /** In a result only: the body is what this class's `toJSON` gives. A codec's class must not be mistaken for it. */
  classFacts?(): ClassFacts;
}

export type Constant = string | number | boolean | bigint | null | Constant[] | { [key: string]: Constant };

export interface Annotations {
  description?: string;
  /** Whether the description comes from an installed package. */
  isInstalled?: boolean;
  /** Constraints, defaults, examples and deprecations, the nearest first. */
  tags: readonly Tag[];
  /**
   * The function's own default, which overrules any tag. It has no `value` where that is known only at run time,
   * and `isSupplied` where JavaScript would not apply it.
   */
  initializer?: { value?: Constant; place: Place; isSupplied?: boolean };
}

export interface AnnotatedShape extends Annotations {
  kind: "annotated";
  shape: Shape;
}

export interface ToolShape extends Pick<CompiledTool, "args" | "hints" | "lateDefaults" | "codecs"> {
  name: string;
  description: string | undefined;
  parameters: Shape;
  /** Text from `@example` tags, some of which may be arguments. */
  examples: readonly Tag[];
  result: ResultShape;
}

export interface ResultShape {
  /** `undefined` for `void`. */
  shape: Shape | undefined;
  isInferred: boolean;
  /** Whether a return type was written for it. A wrapper may still make it `isInferred`. */
  isStated: boolean;
  flaw?: Flaw | undefined;
  /** Where to report its problems: the last of these that the user can edit. */
  places: [Place, ...Place[]];
}

export const invalid = (problem: Problem): Shape => ({ kind: "invalid", problem });

export function unionOf(members: Shape[], place?: Place): Shape {
  return members.length === 1 ? (members[0] as Shape) : { kind: "union", members, place };
}

/** A copy with other properties. Those of a result are read late, so these are too. */
export function withProperties(object: ObjectShape, change: (properties: Property[]) => Property[]): ObjectShape {
  const get = once(() => change(object.properties));
  return Object.defineProperties({} as ObjectShape, {
    ...Object.getOwnPropertyDescriptors(object),
    properties: { get, enumerable: true },
  });
}

/** Adds annotations that are nearer than any the shape has already. */
export function annotate(shape: Shape, { description, isInstalled, tags, initializer }: Annotations): Shape {
  if (!description && tags.length === 0 && !initializer) return shape;
  if (shape.kind !== "annotated") return { kind: "annotated", shape, description, isInstalled, tags, initializer };
  return {
    ...shape,
    description: description || shape.description,
    isInstalled: description ? isInstalled : shape.isInstalled,
    tags: [...tags, ...shape.tags],
    initializer: initializer ?? shape.initializer,
  };
}

/** The shape under any annotations and sharing. */
export function unwrap(shape: Shape): Shape {
  if (shape.kind === "annotated") return unwrap(shape.shape);
  return shape.kind === "shared" ? unwrap(shape.body) : shape;
}

/** Each member of a union, or else the shape itself, unwrapped. */
export function alternativesOf(shape: Shape): Shape[] {
  const core = unwrap(shape);
  return core.kind === "union" ? core.members.flatMap(alternativesOf) : [core];
}
