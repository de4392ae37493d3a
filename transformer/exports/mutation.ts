import type * as ts from "typescript";
import type { Engine } from "../engines/engine.js";
import { findAll, isAssignment, isTransparent, nameOf, nameText, ownerOfAccess } from "../syntax.js";

const CHANGING_METHODS = /^(?:push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin)$/;
/** Functions that are known to leave their arguments alone. */
const READERS = /^(?:\w+\.)?(?:tool|toolset|fromSchema)$|^(?:console|JSON)\.|^Object\.(?:keys|values|entries|freeze)$/;

function mayChange(engine: Engine, use: ts.Node): boolean {
  const { is } = engine;
  const { parent } = use;
  if (isTransparent(engine, parent)) return mayChange(engine, parent);
  if (ownerOfAccess(engine, parent) === use)
    return CHANGING_METHODS.test(nameOf(parent) ?? "") || mayChange(engine, parent);
  if (isAssignment(engine, parent)) return parent.left === use;
  if (!is(parent, "CallExpression")) return is(parent, "DeleteExpression");
  return parent.expression !== use && is(use, "Identifier") && !READERS.test(parent.expression.getText());
}

/** The names in a file whose arrays or objects may be changed after they are made. It errs towards too many. */
export function changedNamesIn(engine: Engine, file: ts.SourceFile): Set<string | undefined> {
  const isChanged = (node: ts.Node): boolean => engine.is(node, "Identifier") && mayChange(engine, node);
  return new Set(findAll(file, isChanged).map(nameText));
}
