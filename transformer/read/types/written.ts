// The checker says what a type is, but forgets how it was written: its aliases, their comments and the order of a union.
// A `Written` travels beside each type to supply those, and nothing else.
import type * as ts from "typescript";
import type { Doc, Tag } from "../../comments/parse.js";
import type { MemberDoc } from "../../comments/tags.js";
import type { Problem } from "../../diagnostics/catalogue.js";
import type { Engine } from "../../engines/engine.js";

export interface Written {
  node: ts.Node;
  scope?: Scope;
  /** Set where the node is not the type itself but what it was inferred from, as `z.enum([…])` is. It gives only order. */
  isHint?: boolean;
  /** In an inferred result: the expressions whose value has this type, or for a list, those that give its items. */
  values?: readonly ts.Node[] | undefined;
  itemValues?: readonly ts.Node[] | undefined;
}

/** The argument that was written for each type parameter, by the parameter's declaration. */
export type Scope = ReadonlyMap<ts.Node, Written>;

/** A written type, after following its aliases and utility types to the node that spells it out. */
export interface Resolved extends Written {
  /** The comments of the aliases on the way, the nearest first. */
  docs: Doc[];
  /** The first alias on the way. */
  name?: string;
  /** A name that could not be resolved, and that the checker passed over in silence. */
  missing?: ts.Node;
  /** Whether `Partial` or `Context` was on the way. Neither leaves a sure trace in the type. */
  isPartial?: boolean;
  isContext?: boolean;
  /** Why the type cannot be an argument, though the checker has no complaint. */
  problem?: Problem;
  /** A rule of the zod or valibot schema that the type was inferred from. */
  foreignRule?: Tag;
  /** Set where the way ends at something that cannot be followed, such as a conditional type. */
  isDeadEnd?: boolean;
  /** For a function's parameter, the `@param` tags of its properties. */
  propertyDocs?: MemberDoc[];
}

export type Resolve = (written: Written) => Resolved;

export const hint = ({ node, scope }: Written): Written => ({ node, scope, isHint: true });

/** A written type that cannot be followed any further. */
export const deadEnd = ({ node, scope, isHint }: Written): Resolved => ({
  node,
  scope,
  isHint,
  docs: [],
  isDeadEnd: true,
});

/** The argument at `index` of a written `Array<…>`, `Map<…>`, `Record<…>` or the like. */
export function typeArgumentOf(written: Written | undefined, index: number): Written | undefined {
  const node = written?.isHint
    ? undefined
    : (written?.node as ts.TypeReferenceNode | undefined)?.typeArguments?.[index];
  return node ? { node, scope: written?.scope } : written && hint(written);
}

export function itemOf(engine: Engine, written: Written | undefined): Written | undefined {
  const [first] = written?.itemValues ?? [];
  if (first) return { node: first, isHint: true, values: written?.itemValues };
  if (written?.node.kind !== engine.SyntaxKind.ArrayType || written.isHint) return typeArgumentOf(written, 0);
  return { node: (written.node as ts.ArrayTypeNode).elementType, scope: written.scope };
}
