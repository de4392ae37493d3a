import { ANY, OBJECT } from "./kinds.js";
import type { Node, UnionIndex } from "./types.js";

/** The required property that tells the branches apart with the most literal values. */
function findTag(objects: Node[]): UnionIndex["tag"] {
  let best: UnionIndex["tag"];
  for (const { key, node: first } of objects[0]?.fields.values() ?? []) {
    const spellings: [unknown, unknown][] = [];
    const branches = new Map<unknown, Node[]>();
    const isTag = objects.every((branch) => {
      const field = branch.fields.get(key);
      for (const spelling of field?.node.spellings ?? []) {
        spellings.push(spelling);
        branches.set(spelling[1], [...(branches.get(spelling[1]) ?? []), branch]);
      }
      return field?.required && field.node.choices;
    });
    if (isTag && [...branches.values()].some((sharing) => sharing.length < objects.length)) {
      const node = { ...first, kinds: ANY, rules: [], revive: undefined, spellings, choices: new Set(branches.keys()) };
      if (!best || branches.size > best.branches.size) best = { key, node, branches };
    }
  }
  return best;
}

export const declares = (branches: Node[], key: string): boolean => branches.some((branch) => branch.fields.has(key));

/** Whether a branch would turn ordinary text, at any depth, into something else: "test" is valid base64, "a:b" a URL. */
function mayMisreadText(branch: Node): boolean {
  const reached = new Set<Node | undefined>([branch]);
  for (const node of reached) {
    if (!node) continue;
    if (["Uint8Array", "Buffer", "bigint", "URL"].includes(node.as as string)) return true;
    const { anyOf = [], prefix, items, others, fields } = node;
    for (const child of [...anyOf, ...prefix, items, others, ...[...fields.values()].map((field) => field.node)])
      reached.add(child);
  }
  return false;
}

/**
 * A node that is not a union is its own only branch. The index is made on first use, since a recursive union's branches
 * are not ready while it is being prepared.
 */
export function indexUnion(node: Node): UnionIndex {
  if (node.union) return node.union;
  const reached = new Set([node]);
  for (const each of reached) for (const branch of each.anyOf ?? []) reached.add(branch);
  const branches = [...reached].filter((branch) => !branch.anyOf);
  // The first branch that fits wins, so text stays text if any branch takes it as that.
  const ordered = new Set([...branches.filter((branch) => !mayMisreadText(branch)), ...branches]);
  const byKind: Node[][] = [[]];
  for (let kind = 1; kind < ANY; kind *= 2) byKind[kind] = [...ordered].filter((branch) => branch.kinds & kind);
  const kinds = branches.reduce((all, branch) => all | branch.kinds, 0);
  const exclusive = [...reached].filter((each) => each.exactlyOne);
  node.union = { branches, kinds, byKind, exclusive, tag: findTag(byKind[OBJECT] ?? []) };
  return node.union;
}
