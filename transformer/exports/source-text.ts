// Writes down a computed value as text that changes when its source does, but not when that is only moved or laid out anew.
import type * as ts from "typescript";
import type { Engine } from "../engines/engine.js";
import { isInstalled } from "../installed.js";
import { memoise } from "../memoise.js";
import {
  accessedKey,
  declarationsAt,
  findAll,
  isFunction,
  isName,
  isTypeNode,
  nameOf,
  nameText,
  originOf,
} from "../syntax.js";
import { changeAt } from "./mutation.js";

/** Code with no literal in it, on one line and without its comments or what a formatter adds when it wraps a line. */
const tidy = (code: string): string =>
  code
    .replace(/\/\*.*?\*\/|\/\/[^\r\n]*/gs, " ")
    .replace(/\s+/g, " ")
    .replace(/,(?= ?[)\]}])/g, "")
    .replace(/(?<=[([]) | (?=[)\],;]|\??\.(?!\.))/g, "");

function textOf({ is }: Engine, node: ts.Node): string {
  const isLiteral = (each: ts.Node): boolean =>
    is(each, "StringLiteral", "RegularExpressionLiteral", "NoSubstitutionTemplateLiteral") ||
    is(each, "TemplateHead", "TemplateMiddle", "TemplateTail");
  const { text } = node.getSourceFile();
  let [written, from] = ["", node.getStart()];
  for (const literal of isLiteral(node) ? [node] : findAll(node, isLiteral)) {
    const spelling = is(literal, "StringLiteral") ? JSON.stringify(literal.text) : literal.getText();
    written += tidy(text.slice(from, literal.getStart())) + spelling.replaceAll("\r\n", "\n");
    from = literal.end;
  }
  return (written + tidy(text.slice(from, node.end))).replace(/^export (?:default )?/, "").trim();
}

/** The code that gives a declared name its value. A parameter's is its default, or the list that it runs through. */
function sourcesOf(engine: Engine, declaration: ts.Node): ts.Node[] {
  const { is } = engine;
  const { parent } = declaration;
  if (is(declaration, "SourceFile")) return declaration.fileName.endsWith(".json") ? [declaration] : [];
  const { initializer, body } = declaration as { initializer?: ts.Node; body?: ts.Node };
  const own = initializer || body ? [declaration] : [];
  if (is(declaration, "BindingElement")) return [declaration, ...sourcesOf(engine, parent.parent)];
  if (is(declaration, "EnumMember", "ExportAssignment", "ShorthandPropertyAssignment")) return [declaration];
  if (is(declaration, "EnumDeclaration", "ClassDeclaration")) return [declaration];
  if (is(declaration, "Parameter")) {
    const callee = is(parent.parent, "CallExpression") ? parent.parent.expression : undefined;
    return is(callee, "PropertyAccessExpression") ? [...own, callee.expression] : own;
  }
  if (!is(declaration, "VariableDeclaration")) return is(declaration, "ModuleDeclaration") ? [] : own;
  return is(parent.parent, "ForOfStatement") ? [parent.parent.expression] : own;
}

/** Gives the text of some expressions, followed by that of the user's constants and functions which they name at any remove. */
export function createSourceWriter(engine: Engine): (nodes: ts.Node[]) => string[] {
  const { is } = engine;

  const changedIn = memoise((file: ts.SourceFile) =>
    findAll(file, (node) => isName(engine, node) && changeAt(engine, node) !== undefined),
  );
  /** The assignments, and calls such as `push`, that change a variable or a property later in its file. */
  const changesOf = (variable: ts.Node): ts.Node[] =>
    changedIn(variable.getSourceFile())
      .filter(
        (use) => (nameOf(use) ?? nameText(use)) === nameOf(variable) && declarationsAt(engine, use)[0] === variable,
      )
      .flatMap((use) => changeAt(engine, use) ?? []);

  /** In `limits.refund`, the other limits do not matter. */
  function namesOneMember(node: ts.Node): boolean {
    if (!is(node, "PropertyAccessExpression")) return false;
    const owner = originOf(engine, node.expression);
    const [member] = declarationsAt(engine, node);
    if (is(member, "EnumMember")) return member.initializer !== undefined;
    if (member?.parent !== owner || isFunction(engine, member)) return false;
    const [variable] = declarationsAt(engine, node.expression);
    return variable !== undefined && changesOf(variable).length === 0;
  }

  const sourcesOfOwn = memoise((declaration: ts.Node) =>
    isInstalled(declaration.getSourceFile().fileName)
      ? []
      : [...sourcesOf(engine, declaration), ...changesOf(declaration)],
  );
  const written = memoise((node: ts.Node) => textOf(engine, node));
  const namedIn = memoise((root: ts.Node): ts.Node[] => {
    if (is(root, "ClassDeclaration")) {
      const bases = root.heritageClauses?.flatMap(({ types }) => types.flatMap((base) => namedIn(base.expression)));
      const isSuperCall = (node: ts.Node): boolean => is(node, "CallExpression") && is(node.expression, "SuperKeyword");
      return [...(bases ?? []), ...findAll(root, isSuperCall)];
    }
    const enters = (node: ts.Node): boolean => !isTypeNode(engine, node) && !namesOneMember(node);
    const isUse = (node: ts.Node): boolean =>
      isName(engine, node) &&
      ((node.parent as ts.NamedDeclaration).name !== node || is(node.parent, "ShorthandPropertyAssignment"));
    const uses = [...(isName(engine, root) ? [root] : []), ...(enters(root) ? findAll(root, isUse, enters) : [])];
    const isOutside = (node: ts.Node): boolean =>
      node.getSourceFile() !== root.getSourceFile() || node.pos < root.pos || node.end > root.end;
    return uses.flatMap((use) => declarationsAt(engine, use).filter(isOutside).flatMap(sourcesOfOwn));
  });

  const keysIn = memoise((root: ts.Node) =>
    [root, ...findAll(root, () => true)].flatMap((node) => accessedKey(engine, node) ?? []),
  );

  return (nodes) => {
    const reached = new Set(nodes);
    // Of a class, only the members count whose names are used. The use may be through an interface or a base class.
    const [keys, members] = [new Set<string | undefined>(), [] as ts.Node[]];
    for (const node of reached) {
      for (const source of namedIn(node)) reached.add(source);
      if (is(node, "ClassDeclaration")) members.push(...node.members);
      else for (const key of keysIn(node)) keys.add(key);
      for (const source of members.filter((each) => keys.has(nameOf(each))).flatMap(sourcesOfOwn)) reached.add(source);
    }
    const named = [...reached]
      .slice(nodes.length)
      .flatMap((node) => (is(node, "ClassDeclaration") ? [] : written(node)));
    return [nodes.map(written).join(", "), ...[...new Set(named)].sort()];
  };
}
