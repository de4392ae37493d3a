// To undo a dialect's changes to a union, we must know which branch a value belongs to, and the decoder tells that from
// the value's top level alone. Branches that look alike there are boxed: each goes under a key of its own, as in
// `{ "option1": … }`.
import { nearestBranches } from "../../decode/branches.js";
import { CONTAINER } from "../../decode/kinds.js";
import type { Node } from "../../decode/node.js";
import { preparerFor } from "../../decode/prepare.js";
import { indexUnion } from "../../decode/union-index.js";
import type { JsonSchema, JsonType } from "../../json/schema.js";
import { othersOf, resolve, typeOfValue, typesOf } from "../../json/schema-queries.js";
import { getOwn } from "../../json/values.js";
import { boxed } from "./members.js";
import type { Lowered, Lowering } from "./types.js";

/** A node that is neither a union nor a reference. */
interface Leaf {
  schema: JsonSchema;
  types: JsonType[];
}

interface Unions {
  lower(original: JsonSchema): Lowered;
  /** Boxes what needs it. It comes last, since a branch may refer to a definition that was still being lowered. */
  settle(loweredRoot: JsonSchema): void;
}

export function createUnions(lowering: Lowering): Unions {
  const unboxed = new Map<JsonSchema[], Lowered[]>();
  const knownLeaves = new Map<JsonSchema, Leaf[]>();
  let root: JsonSchema = {};
  let prepare: (schema: JsonSchema) => Node;

  function boxIfAmbiguous(branches: Lowered[], anyOf: JsonSchema[]): void {
    if (!branches.some((a) => a.restore && branches.some((b) => a !== b && overlap(a.schema, b.schema, true)))) return;
    branches.forEach((branch, index) => {
      if (!branch.restore && !leavesOf(branch.schema).some((leaf) => hasType(leaf, "object"))) return;
      branches[index] = boxed(`option${index + 1}`, branch, lowering);
      anyOf[index] = branches[index].schema;
    });
    unboxed.delete(anyOf);
    knownLeaves.clear();
  }

  function leavesOf(schema: JsonSchema): Leaf[] {
    let leaves = knownLeaves.get(schema);
    if (leaves) return leaves;
    leaves = schema.$ref
      ? leavesOf(resolve(schema.$ref, root))
      : (schema.anyOf?.flatMap(leavesOf) ?? [
          { schema, types: typesOf(schema).map((type) => (type === "integer" ? "number" : type)) },
        ]);
    knownLeaves.set(schema, leaves);
    return leaves;
  }

  function overlap(first: JsonSchema, second: JsonSchema, byProperties: boolean): boolean {
    return leavesOf(first).some((a) =>
      leavesOf(second).some((b) => {
        if (a.schema.enum) return a.schema.enum.some((choice) => admits(b, choice));
        if (b.schema.enum) return b.schema.enum.some((choice) => admits(a, choice));
        const apart = byProperties && (setsApart(a.schema, b.schema) || setsApart(b.schema, a.schema));
        const shared = a.types.length > 0 ? a.types.filter((type) => hasType(b, type)) : undefined;
        return shared?.some((type) => type !== "object" || !apart) ?? true;
      }),
    );
  }

  /** Whether object `a` requires a property that `b` cannot have with the same value. */
  function setsApart(a: JsonSchema, b: JsonSchema): boolean {
    return (a.required ?? []).some((name) => {
      const [own, other] = [getOwn(a.properties, name), getOwn(b.properties, name)];
      return own && (other ? !overlap(own, other, false) : !othersOf(b));
    });
  }

  /** The branch that a value fits, or else the one that it is nearest to, so that the decoder names the real fault. */
  function branchFor(value: unknown, union: Node, branches: Lowered[]): Lowered | undefined {
    const nearest = nearestBranches(union, value);
    // A value of a kind that no branch takes may be a container sent as text, or a lone item of a list.
    const isMeant = (leaf: Node): unknown => (nearest.length > 0 ? nearest.includes(leaf) : leaf.kinds & CONTAINER);
    const meant = branches.filter((_, index) => indexUnion(union.anyOf?.[index] as Node).branches.some(isMeant));
    return meant.length === 1 ? meant[0] : undefined;
  }

  return {
    lower(original) {
      const branches = (original.anyOf ?? []).map(lowering.lower);
      const anyOf = branches.map((branch) => branch.schema);
      const schema = { ...original, anyOf };
      if (!branches.some((branch) => branch.restore)) return { schema };
      unboxed.set(anyOf, branches);
      let union: Node | undefined;
      return {
        schema,
        restore(value, trail) {
          union ??= prepare({ anyOf });
          const restore = branchFor(value, union, branches)?.restore;
          return restore ? restore(value, trail) : value;
        },
      };
    },
    settle(loweredRoot) {
      root = loweredRoot;
      prepare = preparerFor(root);
      // Boxing one union changes the look of those that hold it.
      for (let before = 0; before !== unboxed.size; ) {
        before = unboxed.size;
        unboxed.forEach(boxIfAmbiguous);
      }
    },
  };
}

const hasType = ({ types }: Leaf, type: JsonType): boolean => types.length === 0 || types.includes(type);

const admits = (leaf: Leaf, value: unknown): boolean =>
  hasType(leaf, typeOfValue(value)) && (leaf.schema.enum?.includes(value as string) ?? true);
