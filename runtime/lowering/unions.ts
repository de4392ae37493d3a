// To undo a dialect's changes to a union, we must know which branch a value belongs to, and the decoder tells that from
// the value's top level alone. Branches that look alike there are boxed: each goes under a key of its own, as in
// `{ "option1": … }`.
import { nearestBranches } from "../decode/branches.js";
import { CONTAINER } from "../decode/kinds.js";
import { preparerFor } from "../decode/prepare.js";
import type { Node } from "../decode/types.js";
import { indexUnion } from "../decode/union-index.js";
import { leavesOf, mayBe, mayOverlap } from "../json/overlap.js";
import type { JsonSchema } from "../json/schema.js";
import { boxed } from "./members.js";
import type { Lowered, Lowering } from "./types.js";

interface Unions {
  lower(original: JsonSchema): Lowered;
  /** Boxes what needs it. It comes last, since a branch may refer to a definition that was still being lowered. */
  settle(loweredRoot: JsonSchema): void;
}

export function createUnions(lowering: Lowering): Unions {
  const unboxed = new Map<JsonSchema[], Lowered[]>();
  let root: JsonSchema = {};
  let prepare: (schema: JsonSchema) => Node;

  function boxIfAmbiguous(branches: Lowered[], anyOf: JsonSchema[]): void {
    if (!branches.some((a) => a.restore && branches.some((b) => a !== b && mayOverlap(a.schema, b.schema, root))))
      return;
    branches.forEach((branch, index) => {
      if (!branch.restore && !leavesOf(branch.schema, root).some((leaf) => mayBe(leaf, "object"))) return;
      branches[index] = boxed(`option${index + 1}`, branch);
      anyOf[index] = branches[index].schema;
    });
    unboxed.delete(anyOf);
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
