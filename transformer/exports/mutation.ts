import type * as ts from "typescript";
import type { Engine } from "../engines/engine.js";
import { findAll, isAssignment, isTransparent, nameOf, nameText, ownerOfAccess } from "../syntax.js";

const CHANGING_METHODS = /^(?:push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin)$/;
/** These are common names, so they count only on a `Set` or a `Map`. */
const COLLECTION_METHODS = /^(?:add|set|delete|clear)$/;
/** Functions that are known to leave their arguments alone. */
const READERS = /^(?:\w+\.)?(?:tool|toolset|fromSchema)$|^(?:console|JSON)\.|^Object\.(?:keys|values|entries|freeze)$/;

function changesItsOwner(engine: Engine, owner: ts.Node, method = ""): boolean {
  if (!COLLECTION_METHODS.test(method)) return CHANGING_METHODS.test(method);
  return /^(?:Set|Map)$/.test(engine.symbolOfType(engine.typeAt(owner))?.name ?? "");
}

/** The assignment, `delete` or call such as `push` that changes a name's value here, if any. */
export function changeAt(engine: Engine, use: ts.Node): ts.Node | undefined {
  const { parent } = use;
  const isOwner = ownerOfAccess(engine, parent) === use;
  if (isOwner && changesItsOwner(engine, use, nameOf(parent))) return parent.parent;
  if (isOwner || isTransparent(engine, parent)) return changeAt(engine, parent);
  if (engine.is(parent, "CallExpression"))
    return parent.arguments[0] === use && parent.expression.getText() === "Object.assign" ? parent : undefined;
  if (engine.is(parent, "PrefixUnaryExpression", "PostfixUnaryExpression"))
    return /^(?:\+\+|--)|(?:\+\+|--)$/.test(parent.getText()) ? parent : undefined;
  const isChange = isAssignment(engine, parent) ? parent.left === use : engine.is(parent, "DeleteExpression");
  return isChange ? parent : undefined;
}

/** Whether a name's value is handed to a function that may change it. */
const isHandedOver = ({ is }: Engine, use: ts.Node): boolean =>
  is(use.parent, "CallExpression") && use.parent.expression !== use && !READERS.test(use.parent.expression.getText());

/** The names in a file whose arrays or objects may be changed after they are made. It errs towards too many. */
export function changedNamesIn(engine: Engine, file: ts.SourceFile): Set<string | undefined> {
  const isChanged = (node: ts.Node): boolean =>
    engine.is(node, "Identifier") && (changeAt(engine, node) !== undefined || isHandedOver(engine, node));
  return new Set(findAll(file, isChanged).map(nameText));
}
