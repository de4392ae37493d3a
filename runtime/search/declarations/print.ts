// Prints a graph of types, and declares each named or repeated one once.
import type { CommentStyle } from "./comments.js";
import type { Piece, TypeNode } from "./graph.js";

/** A repeated type with no name of its own gets one once its text is this long. */
const WORTH_NAMING = 80;

/** Names that a declaration must not take, since the text itself or the language uses them. */
const RESERVED = /^(Array|Record|Promise|Tools|Object|Function|String|Number|Boolean|Symbol|Date|Error|Map|Set)$/;

export interface Printer {
  print(pieces: Piece[]): string;
  /** The declarations of the names that have been printed. */
  declarations(): string[];
}

function toIdentifier(text: string): string {
  const words = text.split(/[^A-Za-z\d]+/).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  return words.join("").replace(/^(?=\d|$)/, "Type");
}

/** `prefix` goes before each declaration, as `export ` does. */
export function createPrinter(style: CommentStyle, prefix = ""): Printer {
  const comment = (pieces: string[]): string => (pieces.length > 0 ? style(pieces.join(" ")) : "");
  const names = new Map<TypeNode, string>();
  const texts = new Map<TypeNode, string>();
  const taken = new Set<string>();
  const declared: string[] = [];
  let hasIntegers = false;

  function nameFor(node: TypeNode): string {
    const base = node.name && /^[A-Z][\w$]*$/.test(node.name) ? node.name : toIdentifier(node.name ?? node.hint);
    let name = base;
    for (let suffix = 2; taken.has(name) || RESERVED.test(name); suffix++) name = `${base}${suffix}`;
    taken.add(name);
    names.set(node, name);
    return name;
  }

  const sharedDescription = (node: TypeNode): string | undefined =>
    names.has(node) && node.descriptions.size === 1 ? [...node.descriptions][0] : undefined;

  function printPiece(piece: Piece): string {
    if (typeof piece === "string") {
      hasIntegers ||= piece === "integer";
      return piece;
    }
    if ("element" in piece) {
      const text = print(piece.element);
      return piece.element.isUnion && !names.has(piece.element) ? `(${text})` : text;
    }
    if (!("about" in piece)) return print(piece);
    // This settles whether the type has a name.
    print(piece.about);
    const isOwn = piece.description && piece.description !== sharedDescription(piece.about);
    return comment(isOwn ? [piece.description as string, ...piece.tags] : piece.tags);
  }

  /** A line break separates two members as well as a semicolon does. */
  function printPieces(pieces: Piece[]): string {
    const printed = pieces.map(printPiece);
    return printed.filter((_, index) => pieces[index] !== ";" || !printed[index + 1]?.startsWith("\n")).join("");
  }

  function print(node: TypeNode): string {
    const known = names.get(node) ?? texts.get(node);
    if (known !== undefined) return known;
    if (node.name !== undefined) nameFor(node);
    const text = printPieces(node.pieces);
    const name = names.get(node) ?? (node.uses > 1 && text.length >= WORTH_NAMING ? nameFor(node) : undefined);
    texts.set(node, text);
    if (name === undefined) return text;
    const description = sharedDescription(node);
    const isInterface = node.pieces[0] === "{" && node.pieces.at(-1) === "}" && !node.isUnion;
    declared.push(
      `${comment(description ? [description] : [])}${prefix}${isInterface ? `interface ${name}${text}` : `type ${name}=${text}`}`,
    );
    return name;
  }

  return {
    print: printPieces,
    declarations: () => (hasIntegers ? ["type integer=number", ...declared] : declared),
  };
}
