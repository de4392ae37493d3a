// The way back through a union must know which branch a value belongs to. Branches that a shallow look cannot tell
// apart are therefore boxed, each under a key of its own. The look is shallow so that nested unions take linear time.
import type { JsonSchema, JsonType } from "../../json/schema.js";
import { othersOf, resolve, typeOfValue, typesOf } from "../../json/schema-queries.js";
import { getOwn, isRecord } from "../../json/values.js";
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

  /** Zero for a value that looks like the leaf. Properties that are only missing count for less than any fault. */
  function distance(leaf: Leaf, value: unknown): number {
    if (!admits(leaf, value)) return Infinity;
    if (!isRecord(value)) return 0;
    let sum = leaf.schema.required?.some((name) => !Object.hasOwn(value, name)) ? 1 : 0;
    for (const name of Object.keys(value)) {
      const property = getOwn(leaf.schema.properties, name);
      if (property ? !leavesOf(property).some((inner) => admits(inner, value[name])) : !othersOf(leaf.schema)) sum += 2;
    }
    return sum;
  }

  /** The branch that a value fits, or else the one that it is nearest to, so that the decoder names the real fault. */
  function branchFor(value: unknown, branches: Lowered[]): Lowered | undefined {
    let nearest: Lowered | undefined;
    let least = Infinity;
    for (const branch of branches) {
      for (const leaf of leavesOf(branch.schema)) {
        const found = distance(leaf, value);
        if (found === 0) return branch;
        if (found < least) nearest = branch;
        else if (found === least && nearest !== branch) nearest = undefined;
        least = Math.min(least, found);
      }
    }
    if (least < Infinity) return nearest;
    // A container sent as text, or a lone item: which form it has is plain only where there is one container.
    const containers = branches.filter(({ schema }) =>
      leavesOf(schema).some((leaf) => hasType(leaf, "object") || hasType(leaf, "array")),
    );
    return containers.length === 1 ? containers[0] : undefined;
  }

  return {
    lower(original) {
      const branches = (original.anyOf ?? []).map(lowering.lower);
      const anyOf = branches.map((branch) => branch.schema);
      const schema = { ...original, anyOf };
      if (!branches.some((branch) => branch.restore)) return { schema };
      unboxed.set(anyOf, branches);
      return {
        schema,
        restore(value, trail) {
          const restore = branchFor(value, branches)?.restore;
          return restore ? restore(value, trail) : value;
        },
      };
    },
    settle(loweredRoot) {
      root = loweredRoot;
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
