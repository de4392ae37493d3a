import { ANY, OBJECT } from "./kinds.js";
import { Node, type UnionIndex } from "./node.js";

/** The required property whose literal values split the branches most finely. */
function findTag(objects: Node[]): UnionIndex["tag"] {
  let best: UnionIndex["tag"];
  for (const { key, node: first } of objects[0]?.fields ?? []) {
    const spellings: [unknown, unknown][] = [];
    const branches = new Map<unknown, Node[]>();
    const isTag = objects.every((branch) => {
      const field = branch.fieldsByKey?.get(key);
      for (const spelling of field?.node.spellings ?? []) {
        spellings.push(spelling);
        branches.set(spelling[1], [...(branches.get(spelling[1]) ?? []), branch]);
      }
      return field?.required && field.node.choices;
    });
    if (isTag && [...branches.values()].some((sharing) => sharing.length < objects.length)) {
      const node = new Node(first.visit);
      node.spellings = spellings;
      node.choices = new Map([...branches.keys()].map((choice) => [choice, choice]));
      if (!best || largest(branches) < largest(best.branches)) best = { key, node, branches };
    }
  }
  return best;
}

const largest = (groups: Map<unknown, Node[]>): number => Math.max(...[...groups.values()].map(({ length }) => length));

/** Made on first use, since a recursive union's branches are not ready while it is being prepared. */
export function indexUnion(node: Node): UnionIndex {
  if (node.union) return node.union;
  const reached = new Set([node]);
  for (const each of reached) for (const branch of each.anyOf ?? []) reached.add(branch);
  const branches = [...reached].filter((branch) => !branch.anyOf);
  const byKind: Node[][] = [[]];
  for (let kind = 1; kind < ANY; kind *= 2) byKind[kind] = branches.filter((branch) => branch.kinds & kind);
  node.union = { branches, byKind, tag: findTag(byKind[OBJECT] ?? []) };
  return node.union;
}
