// A class with private fields mostly shows its data through getters, so those are sent in their place.
import type * as ts from "typescript";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import { memoise } from "../../memoise.js";
import { isName, isTypeNode, nameText } from "../../syntax.js";
import { declaredMembersOf, memberNamed } from "../types/members.js";
import type { Classes } from "./classes.js";
import type { Holdings } from "./holdings.js";

/** The public getters of a type that are safe to read for every result. */
export type Getters = (type: Type) => readonly TypeSymbol[];

export function createGetters(engine: Engine, classes: Classes, { objectsIn, reach }: Holdings): Getters {
  const { SymbolFlags, SyntaxKind } = engine;
  const CODE = SymbolFlags.Function | SymbolFlags.Method | SymbolFlags.Accessor | SymbolFlags.Class;
  const getterOf = (member: TypeSymbol): ts.Node | undefined =>
    engine.declarationsOf(member).find(({ kind }) => kind === SyntaxKind.GetAccessor);

  /** Whether some code may run any that is not the standard library's, and so may make an instance. */
  function runsOtherCode(node: ts.Node): boolean {
    if (isTypeNode(engine, node)) return false;
    const isCall = node.kind === SyntaxKind.CallExpression || node.kind === SyntaxKind.NewExpression;
    const name = isCall ? (node as ts.CallExpression).expression : node;
    const symbol = isCall || isName(engine, node) ? engine.symbolAt(name) : undefined;
    const isCode = isCall || (symbol?.flags ?? 0) & CODE;
    return (isCode && !(symbol && engine.isFromStandardLibrary(symbol))) || !!node.forEachChild(runsOtherCode);
  }

  /** A getter such as `negated` may make a new instance each time. Asked of the declaration, since a generic's instances never end. */
  const mayNeverEnd = memoise((getter: ts.Node): boolean => {
    const { body, name } = getter as ts.GetAccessorDeclaration;
    const hasIt = (type: Type): boolean =>
      declaredMembersOf(engine, type).some(
        (member) => member.name === (nameText(name) ?? member.name) && getterOf(member) === getter,
      );
    return (!body || runsOtherCode(body)) && reach(engine.typeAt(getter)).some(hasIt);
  });

  /** Reading it would start work that nothing waits for, and its failure would end the process. */
  const givesPromise = (member: TypeSymbol): boolean =>
    objectsIn(engine.typeOfSymbol(member)).some((type) => memberNamed(engine, type, "then"));

  return memoise((type: Type) => {
    const hidden = classes.hiddenOf(type);
    return (hidden.length > 0 ? engine.propertiesOf(type) : []).filter((member) => {
      const getter = getterOf(member);
      const isPublic = getter && classes.allMembersOf(type).includes(member) && !classes.isHidden(member);
      const hasOwnField = hidden.includes(`_${member.name}`) || hidden.includes(`${member.name}_`);
      return isPublic && (hasOwnField || !mayNeverEnd(getter)) && !givesPromise(member);
    });
  });
}
