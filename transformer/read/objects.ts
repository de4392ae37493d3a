import type * as ts from "typescript";
import { docOfDeclaration } from "../comments/locate.js";
import { annotationsOf } from "../comments/tags.js";
import { problems } from "../diagnostics/catalogue.js";
import type { Engine, Type, TypeSymbol } from "../engines/engine.js";
import { annotate, invalid, type Property, type Shape } from "../shape.js";
import { describeKey, mappedValueOf, readIndexSignatures } from "./index-signatures.js";
import { type Ordered, sortAsWritten } from "./order.js";
import { admitsUndefined, membersOf, type Reader, readSlot } from "./reader.js";
import type { Written } from "./written.js";

/** The property that `Context<T>` adds. */
export const CONTEXT_MARK = "~context";

const SYMBOL_KEY = /^(?:__|\uFFFD|þ)@/;
const BRAND_KEY = /^__(?:brand|flavou?r|kind|nominal|opaque|tag)_*$/i;

interface Member extends Ordered {
  symbol: TypeSymbol;
  declarations: readonly ts.Declaration[];
}

function isHidden({ SyntaxKind }: Engine, declaration: ts.Node): boolean {
  const { modifiers, name } = declaration as ts.PropertyDeclaration;
  const isPrivate = ({ kind }: ts.Node): boolean =>
    kind === SyntaxKind.PrivateKeyword || kind === SyntaxKind.ProtectedKeyword;
  return name?.kind === SyntaxKind.PrivateIdentifier || (modifiers?.some(isPrivate) ?? false);
}

/** Whether a member belongs to a class and is more than public data. */
function isClassBehaviour(engine: Engine, { symbol, declarations: [declaration] }: Member): boolean {
  const { SyntaxKind, SymbolFlags } = engine;
  const kind = declaration?.parent.kind;
  if (
    !declaration ||
    (kind !== SyntaxKind.ClassDeclaration && kind !== SyntaxKind.ClassExpression && kind !== SyntaxKind.Constructor)
  ) {
    return false;
  }
  return (symbol.flags & (SymbolFlags.Method | SymbolFlags.Accessor)) !== 0 || isHidden(engine, declaration);
}

function isCallable(engine: Engine, type: Type): boolean {
  const symbol = type.flags & engine.TypeFlags.Object ? engine.symbolOfType(type) : undefined;
  const { Function: FunctionFlag, Method } = engine.SymbolFlags;
  if (symbol && symbol.flags & (FunctionFlag | Method)) return true;
  const [declaration] = symbol && symbol.flags & engine.SymbolFlags.TypeLiteral ? engine.declarationsOf(symbol) : [];
  return (
    declaration?.kind === engine.SyntaxKind.FunctionType || declaration?.kind === engine.SyntaxKind.ConstructorType
  );
}

/** A mapped type keeps each property's declaration even where it changes the type, as in `{ [K in keyof T]: boolean }`. */
function keepsItsType(engine: Engine, type: Type, node: ts.Node): boolean {
  const declared = membersOf(engine, engine.typeAt(node));
  const isOpen = ({ flags }: Type): boolean =>
    (flags & (engine.TypeFlags.StructuredType | engine.TypeFlags.Instantiable)) !== 0;
  const members = membersOf(engine, type);
  const isWrapped = (part: Type): boolean => members.some((member) => engine.typeArgumentsOf(member).includes(part));
  return (
    members.some((member) => declared.includes(member) || (isOpen(member) && declared.some(isOpen))) &&
    !declared.some(isWrapped)
  );
}

/** The expression that an unannotated property's type came from. A result's variables are not worth tracing. */
function originOf({ direction }: Reader, declaration: ts.Node): ts.Node {
  const { initializer, name, parent } = declaration as ts.PropertyAssignment;
  return initializer ?? (direction === "input" && name ? name : parent);
}

function readProperty(
  reader: Reader,
  { symbol, declarations }: Member,
  owner: Type,
  written: Written | undefined,
): Property | undefined {
  const { engine, direction } = reader;
  const type = engine.typeOfSymbol(symbol);
  const members = membersOf(engine, type);
  const optional = (symbol.flags & engine.SymbolFlags.Optional) !== 0 || admitsUndefined(engine, type);
  if (members.length === 0 && optional) return undefined;
  if (direction === "output" && members.every((member) => isCallable(engine, member))) return undefined;

  const [declaration] = declarations;
  const node = declaration && engine.typeNodeOf(declaration);
  const isMapped = engine.isMapped(owner);
  const isChanged = node !== undefined && isMapped && !keepsItsType(engine, type, node);
  const origin = declaration && originOf(reader, declaration);
  const own = node ? { node, scope: written?.scope } : origin && { node: origin, isHint: true };
  const source = own && !isChanged ? own : mappedValueOf(reader, written);

  const isImplicit =
    direction === "input" && type.flags & engine.TypeFlags.Any && !node && !isMapped && !engine.isUnresolved(type);
  const shape = isImplicit ? invalid(problems.implicitAny()) : reader.read(type, source);
  const { description, tags } = annotationsOf(declarations.flatMap((each) => docOfDeclaration(engine, each)));
  const annotations = {
    description: description ?? (declaration ? undefined : describeKey(reader, symbol.name, written)),
    tags: isChanged ? tags.map((tag) => ({ ...tag, inherited: true })) : tags,
  };
  return { name: symbol.name, shape: annotate(shape, annotations), optional, place: declaration };
}

/** A result with `toJSON` is what that returns, and an `Error` shows only its name. */
function readSerialised(reader: Reader, symbols: readonly TypeSymbol[]): Shape | undefined {
  const { engine } = reader;
  if (symbols.some((symbol) => symbol.name === "stack" && engine.isFromStandardLibrary(symbol))) {
    return { kind: "object", properties: [{ name: "name", shape: { kind: "string" }, optional: false }] };
  }
  const toJson = symbols.find(({ name }) => name === "toJSON");
  const result = toJson && engine.signaturesOf(engine.typeOfSymbol(toJson))[0]?.resultType();
  return result && readSlot(reader, result, undefined);
}

/** `interface JsonArray extends Array<Json> {}` is the classic way to write a recursive array. */
function readArraySubtype(reader: Reader, type: Type, symbols: readonly TypeSymbol[]): Shape | undefined {
  const { engine } = reader;
  const isArray =
    symbols.some(({ name }) => name === "concat") && symbols.every((symbol) => engine.isFromStandardLibrary(symbol));
  const index = isArray && symbols.some(({ name }) => name === "join") ? engine.indexSignaturesOf(type)[0] : undefined;
  return index && { kind: "array", item: readSlot(reader, index.value, undefined) };
}

/** Why no JSON object could stand for this type, if that is so. */
function findObstacle(reader: Reader, type: Type, members: Member[]): Shape | undefined {
  const { engine, direction } = reader;
  const { SymbolFlags, TypeFlags } = engine;
  const text = (): string => `\`${engine.typeText(type)}\``;
  const parts = type.flags & TypeFlags.Intersection ? engine.partsOf(type) : [];
  if (parts.some(({ flags }) => flags & TypeFlags.InstantiableNonPrimitive))
    return invalid(problems.openTypeParameter(engine.typeText(type)));
  if (parts.some(({ flags }) => flags & TypeFlags.StringLike)) {
    return invalid(problems.inexpressible(`the string type ${text()}`, "Use `string` with a `@pattern` tag"));
  }

  const isPlatformObject = members.some(
    ({ symbol }) => symbol.flags & SymbolFlags.Method && engine.isFromStandardLibrary(symbol),
  );
  const isClassValue = members.some(({ symbol }) => symbol.flags & SymbolFlags.Prototype);
  const hasSignatures = isCallable(engine, type) || (members.length === 0 && engine.signaturesOf(type).length > 0);
  if (isPlatformObject || isClassValue || hasSignatures) return invalid(problems.noJsonForm(text()));
  if (direction === "output") return undefined;

  if (members.some(({ symbol }) => symbol.name === CONTEXT_MARK))
    return invalid(problems.misplacedContext("a `Context<T>`"));
  const behaviour = members.find((member) => isClassBehaviour(engine, member))?.declarations[0] as
    | ts.NamedDeclaration
    | undefined;
  if (behaviour) return invalid(problems.classWithBehaviour(engine.typeText(type), behaviour.name?.getText() ?? ""));
  return members.some(({ symbol }) => symbol.flags & SymbolFlags.Method)
    ? invalid(problems.noJsonForm(text()))
    : undefined;
}

function listMembers(engine: Engine, symbols: readonly TypeSymbol[], written: Written | undefined): Member[] {
  const members = symbols.map((symbol): Member => {
    const declarations = engine.declarationsOf(symbol);
    const [declaration] = declarations;
    if (!declaration) return { symbol, declarations, mention: symbol.name, tiebreak: symbol.name };
    const { parent, pos } = declaration;
    return {
      symbol,
      declarations,
      mention: parent.kind === engine.SyntaxKind.Constructor ? parent.parent : parent,
      tiebreak: pos,
    };
  });
  return sortAsWritten(engine, members, written);
}

/** Reads an interface, class, object literal, mapped type or intersection. */
export function readObject(reader: Reader, type: Type, given: Written | undefined): Shape {
  const { engine, direction } = reader;
  const { SyntaxKind, SymbolFlags } = engine;
  const symbols = engine.propertiesOf(type);
  const special =
    readArraySubtype(reader, type, symbols) ?? (direction === "output" ? readSerialised(reader, symbols) : undefined);
  if (special) return special;

  const symbol = engine.symbolOfType(type);
  const declarations = symbol ? engine.declarationsOf(symbol) : [];
  const named = declarations.filter(
    ({ kind }) => kind === SyntaxKind.InterfaceDeclaration || kind === SyntaxKind.ClassDeclaration,
  );
  const written = given ?? (declarations[0] && { node: declarations[0], isHint: true });
  const members = listMembers(engine, symbols, written);
  const obstacle = findObstacle(reader, type, members);
  if (obstacle) return obstacle;

  const isIntersection = type.flags & engine.TypeFlags.Intersection;
  const isData = (member: Member): boolean => {
    const { name, flags } = member.symbol;
    if (SYMBOL_KEY.test(name) || name === CONTEXT_MARK || (isIntersection && BRAND_KEY.test(name))) return false;
    // A field that is only private to the compiler is serialised like any other.
    const isUnserialised = flags & (SymbolFlags.Method | SymbolFlags.Accessor) || /^(?:__)?#/.test(name);
    return !(isUnserialised && isClassBehaviour(engine, member));
  };
  const properties = members
    .filter(isData)
    .map((member) => readProperty(reader, member, type, written))
    .filter((property) => property !== undefined);
  const shape: Shape = { kind: "object", properties, rest: readIndexSignatures(reader, type, written) };
  return annotate(shape, annotationsOf(named.flatMap((declaration) => docOfDeclaration(engine, declaration))));
}
