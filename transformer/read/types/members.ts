import type * as ts from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import { type Ordered, sortAsWritten } from "./order.js";
import type { Written } from "./written.js";

/** The property that `Context<T>` adds. */
export const CONTEXT_MARK = "~context";
/** The property by which a `Caller` is known. */
export const CALLER_MARK = "~caller";

const SYMBOL_KEY = /^(?:__|\uFFFD|þ)@/;
const BRAND_KEY = /^__(?:brand|flavou?r|nominal|opaque)_*$/i;

export const isSymbolKey = ({ name }: TypeSymbol): boolean => SYMBOL_KEY.test(name);

/** A property or method of an object type. */
export interface Member extends Ordered {
  symbol: TypeSymbol;
  declarations: readonly ts.Declaration[];
  /** Whether only the standard library declares it. */
  isBuiltIn: boolean;
  /** Whether some of its declarations are those of a mapped type's source, which the checker does not link to it. */
  isTraced?: boolean;
}

/** The compilers list a merged property's declarations in the order of their unions, which differs. */
export function bySourceOrder(a: ts.Node, b: ts.Node): number {
  const [first, second] = [a.getSourceFile().fileName, b.getSourceFile().fileName];
  return first === second ? a.pos - b.pos : first < second ? -1 : 1;
}

/** An object type's members, in the order that they were written. */
export function listMembers(engine: Engine, type: Type, written: Written | undefined): Member[] {
  const isIntersection = type.flags & engine.TypeFlags.Intersection;
  const members = engine.propertiesOf(type).map((symbol): Member => {
    const found = engine.declarationsOf(symbol);
    const declarations = found.length > 1 && !isIntersection ? found.toSorted(bySourceOrder) : found;
    const [declaration] = declarations;
    const parent = declaration?.parent;
    return {
      symbol,
      declarations,
      isBuiltIn: !declaration && engine.isFromStandardLibrary(symbol),
      mention: (parent?.kind === engine.SyntaxKind.Constructor ? parent.parent : parent) ?? symbol.name,
      tiebreak: declaration?.pos ?? symbol.name,
    };
  });
  return sortAsWritten(engine, members, written);
}

function isMarkedPrivate(engine: Engine, declaration: ts.Node): boolean {
  const { SyntaxKind, NodeFlags } = engine;
  const { modifiers, name } = declaration as ts.PropertyDeclaration;
  const hides = ({ kind }: ts.Node): boolean =>
    kind === SyntaxKind.PrivateKeyword || kind === SyntaxKind.ProtectedKeyword;
  if (name?.kind === SyntaxKind.PrivateIdentifier || modifiers?.some(hides)) return true;
  if (!(declaration.flags & NodeFlags.JavaScriptFile && classOf(engine, declaration))) return false;
  return /@(private|protected)\b/.test(declaration.getSourceFile().text.slice(declaration.pos, declaration.getStart()));
}

/** Whether the member with these declarations is private. A public getter may have a private setter. */
export const isPrivate = (engine: Engine, declarations: readonly ts.Node[]): boolean =>
  declarations.some((each) => each.kind !== engine.SyntaxKind.SetAccessor && isMarkedPrivate(engine, each));

/** The class that declares a member, if one does. In JavaScript, `this.name = …` declares one. */
export function classOf({ SyntaxKind }: Engine, declaration: ts.Node): ts.Node | undefined {
  if (declaration.kind === SyntaxKind.PropertySignature) return undefined;
  const isClass = ({ kind }: ts.Node): boolean =>
    kind === SyntaxKind.ClassDeclaration || kind === SyntaxKind.ClassExpression;
  const target =
    declaration.kind === SyntaxKind.BinaryExpression ? (declaration as ts.BinaryExpression).left : declaration;
  const isAccess =
    target.kind === SyntaxKind.PropertyAccessExpression || target.kind === SyntaxKind.ElementAccessExpression;
  const isAssigned = isAccess && (target as ts.AccessExpression).expression.kind === SyntaxKind.ThisKeyword;
  let owner = declaration.parent;
  while (owner.parent && !isClass(owner) && (isAssigned || owner.kind === SyntaxKind.Constructor)) owner = owner.parent;
  return isClass(owner) ? owner : undefined;
}

/** Whether a member belongs to a class and is more than public data. */
export function isClassBehaviour(engine: Engine, { symbol, declarations }: Member): boolean {
  const { Method, Accessor } = engine.SymbolFlags;
  const [declaration] = declarations;
  if (!declaration || !classOf(engine, declaration)) return false;
  return (symbol.flags & (Method | Accessor)) !== 0 || isPrivate(engine, declarations);
}

/** Whether a member only marks its type, as a brand does, and holds nothing that JSON carries. */
export function isMarker(engine: Engine, { symbol }: Member, owner: Type): boolean {
  const isBrand = (owner.flags & engine.TypeFlags.Intersection) !== 0 && BRAND_KEY.test(symbol.name);
  return isBrand || isSymbolKey(symbol) || symbol.name === CONTEXT_MARK;
}

/** None for `any` or a type parameter. */
export const declaredMembersOf = (engine: Engine, type: Type): readonly TypeSymbol[] =>
  type.flags & engine.TypeFlags.StructuredType ? engine.propertiesOf(type) : [];

/** The value types of a type's index signatures. */
export const entryTypesOf = (engine: Engine, type: Type): Type[] =>
  engine.indexSignaturesOf(type).map(({ value }) => value);

const membersByName = new WeakMap<Type, Map<string, TypeSymbol>>();

export const memberNamed = (engine: Engine, type: Type, name: string): TypeSymbol | undefined =>
  entryOf(membersByName, type, () => new Map(declaredMembersOf(engine, type).map((each) => [each.name, each]))).get(
    name,
  );

/** What calling a member gives, if it can be called. */
export const resultOfMethod = (engine: Engine, method: TypeSymbol): Type | undefined =>
  engine.signaturesOf(engine.typeOfSymbol(method))[0]?.resultType();

/** Whether the type is a function. It goes by the declaration, which spares the native engine a request for every object type. */
export function isCallable(engine: Engine, type: Type): boolean {
  const symbol = type.flags & engine.TypeFlags.Object && engine.symbolOfType(type);
  if (!symbol) return false;
  const { SyntaxKind, SymbolFlags } = engine;
  // A class may share its name with a function, as decimal.js's does, and its instances are no functions.
  if (symbol.flags & (SymbolFlags.Function | SymbolFlags.Method))
    return !(symbol.flags & (SymbolFlags.Class | SymbolFlags.Interface)) || engine.signaturesOf(type).length > 0;
  const [declaration] =
    symbol.flags & (SymbolFlags.TypeLiteral | SymbolFlags.Interface) ? engine.declarationsOf(symbol) : [];
  if (declaration?.kind === SyntaxKind.FunctionType || declaration?.kind === SyntaxKind.ConstructorType) return true;
  const { members } = (declaration ?? {}) as Partial<ts.TypeLiteralNode>;
  return (
    members?.some(({ kind }) => kind === SyntaxKind.CallSignature || kind === SyntaxKind.ConstructSignature) ?? false
  );
}
