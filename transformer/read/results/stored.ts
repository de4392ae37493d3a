// A framework may store a result as JSON, and give that to `toModel` much later. An instance must then be made again.
import type * as ts from "typescript";
import { problems } from "../../diagnostics/catalogue.js";
import type { Engine, Signature, Type } from "../../engines/engine.js";
import type { Flaw } from "../../shape.js";
import { accessedKey, boundKey, findAll, isFunction, isTypeNode, ownerOfAccess } from "../../syntax.js";
import { codecOf, encoderOf } from "../types/codecs.js";
import { entryTypesOf, isCallable, listMembers, memberNamed } from "../types/members.js";
import { membersOf, type Reader } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import { isLive } from "./live.js";
import { isDataMember } from "./properties.js";
import { saysNothing, toJsonResultOf } from "./to-json.js";
import { findErrorFields, findValueClass, isErrorType } from "./value-classes.js";

/** How far a type is searched. */
const MOST_TYPES = 500;

/** What is stored for a type that does not come back as itself: another object, or `"opaque"` if it has none of the members. */
type StoredForm = Type | "opaque" | undefined;

function storedFormOf({ engine, codecs }: Reader, type: Type): StoredForm {
  if (encoderOf(engine, codecs, type)) return codecOf(engine, codecs, type)?.decoded ? undefined : "opaque";
  // The decoder makes these again by itself.
  if (/^(Date|URL|Buffer)$/.test(builtInName(engine, type) ?? "")) return undefined;
  const members = listMembers(engine, type, undefined);
  if (isErrorType(members)) return findErrorFields(engine, type, members) && "opaque";
  const json = toJsonResultOf(engine, type);
  if (!json) return !isLive(engine, type) && findValueClass(engine, type, members) ? "opaque" : undefined;
  // Where the type of `toJSON` says nothing, the type's own properties are stored.
  if (saysNothing(engine, json)) return type;
  return json.flags & (engine.TypeFlags.Object | engine.TypeFlags.Intersection) ? json : "opaque";
}

/** The object types that a stored value of this type holds, with what is stored for each. */
function storedFormsIn(reader: Reader, root: Type): Map<Type, StoredForm> {
  const { engine } = reader;
  const forms = new Map<Type, StoredForm>();
  const reached = new Set(membersOf(engine, root));
  for (const type of reached) {
    if (forms.size >= MOST_TYPES) break;
    if (!(type.flags & engine.TypeFlags.StructuredType) || isCallable(engine, type)) continue;
    const form = storedFormOf(reader, type);
    forms.set(type, form);
    if (form === "opaque" || encoderOf(engine, reader.codecs, type)) continue;
    const owner = form ?? type;
    const members = builtInName(engine, owner) || isLive(engine, owner) ? [] : listMembers(engine, owner, undefined);
    const held = [
      ...members
        .filter((each) => isDataMember(engine, each, members, owner))
        .map(({ symbol }) => engine.typeOfSymbol(symbol)),
      ...entryTypesOf(engine, owner),
      ...(builtInName(engine, owner) ? engine.typeArgumentsOf(owner) : []),
    ];
    for (const each of held) for (const member of membersOf(engine, each)) reached.add(member);
  }
  return forms;
}

/** Whether other code gets this expression's value, and so may read anything in it. */
function isHandedOn({ is }: Engine, node: ts.Node): boolean {
  const { parent } = node;
  // A stored value gives the same JSON.
  if (is(parent, "CallExpression", "NewExpression"))
    return parent.expression !== node && parent.expression.getText() !== "JSON.stringify";
  if (is(parent, "BinaryExpression")) return is(parent.operatorToken, "PlusToken") && node !== parent.operatorToken;
  return is(parent, "TemplateSpan") && parent.expression === node;
}

/** The first place where `toModel` reads something of the result that a stored one no longer has. */
export function findUnstoredRead(reader: Reader, result: Type, toModel: Signature, option: ts.Node): Flaw | undefined {
  const { engine } = reader;
  const forms = storedFormsIn(reader, result);
  if (![...forms.values()].some(Boolean)) return undefined;

  const opaqueIn = (type: Type): Type | undefined =>
    [...storedFormsIn(reader, type).keys()].find((each) => forms.get(each) === "opaque");
  /** A function that is not written here may read all that it is given. */
  const opaqueGivenTo = ({ parameters }: Signature): Type | undefined =>
    parameters.map((each) => opaqueIn(engine.typeOfSymbol(each))).find(Boolean);
  function lacks(type: Type, key: string | undefined): boolean {
    const form = forms.get(type);
    if (!form || form === "opaque") return !!form;
    const member = key === undefined ? undefined : memberNamed(engine, form, key);
    return key !== undefined && (!member || (form === type && !!(member.flags & engine.SymbolFlags.Method)));
  }
  function unstoredAt(node: ts.Node): Type | undefined {
    const isBound = engine.is(node, "BindingElement");
    const owner = isBound ? node.parent : ownerOfAccess(engine, node);
    const key = isBound ? boundKey(engine, node) : accessedKey(engine, node);
    const lacking = owner && membersOf(engine, engine.typeAt(owner)).find((type) => lacks(type, key));
    if (lacking || isFunction(engine, node) || !isHandedOn(engine, node)) return lacking;
    const type = engine.typeAt(node);
    const [signature] = isCallable(engine, type) ? engine.signaturesOf(type) : [];
    return signature ? opaqueGivenTo(signature) : opaqueIn(type);
  }

  const { declaration } = toModel;
  const isWritten = declaration && isFunction(engine, declaration) && declaration.body;
  const isValue = (node: ts.Node): boolean => !isTypeNode(engine, node);
  for (const place of isWritten ? findAll(declaration, isValue, isValue) : [option]) {
    const type = isWritten ? unstoredAt(place) : opaqueGivenTo(toModel);
    if (type) return { problem: problems.unstoredClass(engine.typeText(type)), place };
  }
  return undefined;
}
