import type * as ts from "typescript";
import type { KindTest } from "./kinds.js";

/**
 * Both compilers name their syntax and flags alike, so the classic declarations describe both.
 * Their numeric values differ, which is why they are always read from the engine.
 */
export type Enums = Pick<typeof ts, "SyntaxKind" | "NodeFlags" | "TypeFlags" | "SymbolFlags" | "ElementFlags">;

export interface Type {
  readonly flags: number;
}

export interface TypeSymbol {
  readonly name: string;
  readonly flags: number;
}

export interface Signature {
  readonly declaration: ts.SignatureDeclaration | undefined;
  readonly parameters: readonly TypeSymbol[];
  readonly hasRestParameter: boolean;
  thisType(): Type | undefined;
  /** The return type, with any promise unwrapped. */
  resultType(): Type | undefined;
}

export interface IndexSignature {
  key: Type;
  value: Type;
  declaration: ts.Node | undefined;
}

export interface TupleElement {
  type: Type;
  /** `ElementFlags`. */
  flags: number;
  label: ts.NamedTupleMember | ts.ParameterDeclaration | undefined;
}

export type LiteralValue = string | number | boolean | bigint;

/** Hints of what is about to be read. They only fill caches, and cannot change a result. */
export interface Prefetcher<Node = ts.Node, ObjectType = Type> {
  names(names: readonly Node[]): void;
  /** The types of these nodes, but nothing within them. */
  types(nodes: readonly Node[]): void;
  /** The whole of these nodes' types, and for a function, of its parameters and result. */
  signatures(nodes: readonly Node[]): void;
  properties(objects: readonly ObjectType[]): void;
}

/** The questions that the reader asks of a compiler, about one program with `strictNullChecks` on. */
export interface Engine extends Enums {
  readonly is: KindTest;

  fileNames(): readonly string[];
  sourceFile(fileName: string): ts.SourceFile | undefined;
  /** A file's text, where its syntax is not needed. */
  textOf(fileName: string): string;
  /** The files that this one imports or re-exports from, by their real paths. */
  importedFiles(file: ts.SourceFile): string[];
  exportsOf(file: ts.SourceFile): readonly TypeSymbol[];
  /** A declaration's annotation, which in JavaScript is in its JSDoc. */
  typeNodeOf(declaration: ts.Node): ts.TypeNode | undefined;

  /** Only on an engine that gains by batching its work. */
  readonly prefetch?: Prefetcher;

  /** What a name refers to, through every import and re-export; `undefined` if it cannot be resolved. */
  symbolAt(name: ts.Node): TypeSymbol | undefined;
  resolveAlias(symbol: TypeSymbol): TypeSymbol | undefined;
  /** Leaves out the standard library's declarations, from which nothing is ever read. */
  declarationsOf(symbol: TypeSymbol | undefined): readonly ts.Declaration[];
  isFromStandardLibrary(symbol: TypeSymbol): boolean;
  typeOfSymbol(symbol: TypeSymbol): Type;

  typeAt(node: ts.Node): Type;
  /** The type that is expected where an expression stands, as an argument, say. */
  expectedTypeAt(node: ts.Expression): Type | undefined;
  /** The type that a plain name would mean at some place in the source. */
  typeNamed(name: string, location: ts.Node): { symbol: TypeSymbol; type: Type } | undefined;
  symbolOfType(type: Type): TypeSymbol | undefined;
  aliasOfType(type: Type): TypeSymbol | undefined;
  /** The type that a mapped type takes its members from, as `Pick<T, K>` does from `T`. */
  sourceOfMapped(type: Type): Type | undefined;
  /** The `T` of each `T[K]` in a mapped type's value, wherever its keys come from. */
  typesIndexedBy(mapped: Type): readonly Type[];
  /** The type of the instances of a class declaration or expression. */
  instanceTypeOf(node: ts.Node): Type;
  /** The most that is known of a type which depends on a type parameter or on `this`. */
  constraintOf(type: Type): Type | undefined;
  /** What `await` gives for a value of this type. */
  awaitedTypeOf(type: Type): Type;
  /** The members of a union or intersection, or the placeholders of a template literal or string mapping. */
  partsOf(type: Type): readonly Type[];
  propertiesOf(type: Type): readonly TypeSymbol[];
  indexSignaturesOf(type: Type): readonly IndexSignature[];
  signaturesOf(type: Type): readonly Signature[];
  /** The overload that a call chooses, with its type arguments filled in. */
  signatureOfCall(call: ts.CallExpression | ts.NewExpression): Signature | undefined;
  typeArgumentsOf(type: Type): readonly Type[];
  /** `undefined` unless the type is a tuple. */
  elementsOf(type: Type): readonly TupleElement[] | undefined;
  literalValueOf(type: Type): LiteralValue | undefined;
  templateTextsOf(type: Type): readonly string[];
  isAssignable(source: Type, target: Type): boolean;
  isMapped(type: Type): boolean;
  /** Whether an intersection's members contradict each other. */
  isImpossible(type: Type): boolean;
  /** Whether this is the `any` that stands for a type which could not be found. */
  isUnresolved(type: Type): boolean;
  typeText(type: Type): string;
}
