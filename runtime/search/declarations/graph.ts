// Holds the types of many schemas as one graph, in which a type that several tools use is one node.
import { entryOf } from "../../json/maps.js";

/** A type's text, with the types within it left as nodes, since whether those get a name is known only at the end. */
export class TypeNode {
  readonly id: number;
  /** What to call it if it has no name but turns out to be repeated. */
  readonly hint: string;
  /** The name that the source gave it. */
  name: string | undefined;
  pieces: Piece[] = [];
  /** How many other types and tools refer to it. */
  uses = 0;
  /** Whether it needs parentheses before `[]`. */
  isUnion = false;
  /** The comment of each use. Where they all agree, it is said once, above the type. */
  readonly descriptions = new Set<string | undefined>();

  constructor(id: number, hint: string) {
    this.id = id;
    this.hint = hint;
  }
}

/** The comment on one use of a type. */
export interface About {
  about: TypeNode;
  description: string | undefined;
  tags: string[];
}

/** Text, a comment, a type, or a type that `[]` or `?` follows. */
export type Piece = string | About | TypeNode | { element: TypeNode };

/** Each node under a key that equal types share. */
export type TypeGraph = Map<string, TypeNode>;

/** Notes that each type in these pieces is used once more. */
export function noteUses(pieces: Piece[]): Piece[] {
  for (const piece of pieces) {
    if (typeof piece === "string") continue;
    if ("about" in piece) piece.about.descriptions.add(piece.description);
    else ("element" in piece ? piece.element : piece).uses++;
  }
  return pieces;
}

/** The one node that stands for this text. */
export function nodeFor(graph: TypeGraph, pieces: Piece[], hint: string, isUnion: boolean): TypeNode {
  const key = JSON.stringify(pieces, (_, piece) => (piece instanceof TypeNode ? piece.id : piece));
  return entryOf(graph, key, () =>
    Object.assign(new TypeNode(graph.size, hint), { pieces: noteUses(pieces), isUnion }),
  );
}
