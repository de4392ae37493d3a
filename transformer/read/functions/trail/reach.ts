// A file's reach is that file and all of the user's files that it imports, at any remove. A tool takes guards from no other.
import type * as ts from "typescript";
import { entryOf } from "../../../../runtime/json/maps.js";
import type { Mentions } from "../../../comments/mentions.js";
import type { Engine, Type } from "../../../engines/engine.js";
import { isEntryCall } from "../../../find/calls.js";
import { isInstalled, isPackageFile } from "../../../installed.js";
import { memoise, once } from "../../../memoise.js";
import {
  accessedKey,
  declarationsAt,
  findAll,
  isAssignment,
  nameOf,
  originOf,
  ownerOfAccess,
} from "../../../syntax.js";
import { declarationsOfKey, isMember, isSignature, overriddenBy } from "../../inheritance.js";
import { membersOf } from "../../types/reader.js";

export interface Reach extends Mentions {
  /** The methods and properties of this name, in any class, object or type. */
  membersNamed(name: string): readonly ts.Node[];
  /** The members that say that they override or implement this one. */
  implementationsOf(member: ts.Node): readonly ts.Node[];
  /** The `api.run` of each `export default api.run` that stands for this member. */
  defaultExportsOf(member: ts.Node): readonly ts.Node[];
  /** The code that may give a member another value: `a.key = …`, `a[key] = …` and `Object.assign(a, …)`. */
  assignmentsTo(member: ts.Node): readonly ts.Node[];
  /** Whether the file itself passes or lists an object with this member, where a value of that `type` is expected. */
  isGivenAs(member: ts.Node, type: Type): boolean;
}

/** An assignment to a property of `owner`. It has no `key` where that is computed. */
interface Assignment {
  node: ts.Node;
  owner: ts.Node;
  key?: string;
}

interface Index {
  members: ts.Node[];
  assignments: Assignment[];
}

const SETTERS = ["assign", "defineProperty", "defineProperties", "set"];

/** Every file with tools searches the same files, so each of those is walked only once. */
const indexes = new WeakMap<ts.SourceFile, Index>();

function assignmentsAt(engine: Engine, node: ts.Node): Assignment[] {
  if (engine.is(node, "CallExpression")) {
    const [owner] = node.arguments;
    const isSetter = SETTERS.includes(nameOf(node.expression) ?? "") && /^(?:Object|Reflect)\./.test(node.getText());
    return owner && isSetter ? [{ node, owner }] : [];
  }
  if (!isAssignment(engine, node)) return [];
  const isPattern = engine.is(node.left, "ArrayLiteralExpression", "ObjectLiteralExpression");
  return (isPattern ? findAll(node.left, () => true) : [node.left]).flatMap((target) => {
    const owner = ownerOfAccess(engine, target);
    return owner ? { node, owner, key: accessedKey(engine, target) } : [];
  });
}

function indexOf(engine: Engine, file: ts.SourceFile): Index {
  return entryOf(indexes, file, () => {
    const found = findAll(
      file,
      (node) => isMember(engine, node) || engine.is(node, "CallExpression", "BinaryExpression"),
    );
    return {
      members: found.filter((node) => isMember(engine, node)),
      assignments: found.flatMap((node) => assignmentsAt(engine, node)),
    };
  });
}

/** The methods and properties of one name that a file declares. */
export const membersIn = (engine: Engine, file: ts.SourceFile, name: string): ts.Node[] =>
  file.text.includes(name) ? indexOf(engine, file).members.filter((each) => nameOf(each) === name) : [];

/** `withImports` gives the names of some files and of all that they import, at any remove. */
export function createReach(
  engine: Engine,
  start: ts.SourceFile,
  withImports: (files: ts.SourceFile[]) => Set<string>,
  mentions: Mentions,
): Reach {
  const files = once(() =>
    [...withImports([start])].flatMap((name) => (!isInstalled(name) && engine.sourceFile(name)) || []),
  );
  const filesNaming = memoise((name: string) => files().filter(({ text }) => text.includes(name)));

  function assignmentsTo(member: ts.Node): ts.Node[] {
    const name = nameOf(member) ?? "";
    // To know what `a[key] = …` sets, the compiler must check `a`, which is too slow to do in every file.
    const isNear = (file: ts.SourceFile): boolean => file === start || file === member.getSourceFile();
    function mayHaveIt(owner: ts.Node): boolean {
      const [type, { parent }] = [engine.typeAt(owner), member];
      const declarations = declarationsOfKey(engine, type, name);
      // An object literal can be given to a function that knows it by an interface, and changes it.
      const isByInterface =
        engine.is(parent, "ObjectLiteralExpression") && declarations.some((each) => isSignature(engine, each));
      return declarations.includes(member) || (isByInterface && engine.isAssignable(engine.typeAt(parent), type));
    }
    return filesNaming(name).flatMap((file) =>
      indexOf(engine, file)
        .assignments.filter(({ key }) => key === name || (key === undefined && isNear(file)))
        .filter(({ owner }) => mayHaveIt(owner) || mayHaveIt(originOf(engine, owner)))
        .map(({ node }) => node),
    );
  }

  // A generated client has many thousands of members, and mostly no guard.
  const searched = once(() => files().filter((file) => !isPackageFile(file) || mentions.hasGuardsIn(file)));
  const membersNamed = memoise((name: string) => searched().flatMap((file) => membersIn(engine, file, name)));
  const implementationsByBase = memoise((name: string) => {
    const byBase = memoise<ts.Node[], ts.Node>(() => []);
    for (const member of membersNamed(name)) for (const base of overriddenBy(engine, member)) byBase(base).push(member);
    return byBase;
  });

  function defaultExportsOf(member: ts.Node): ts.Node[] {
    const exported = files().flatMap(({ statements }) =>
      statements.flatMap((each) => (engine.is(each, "ExportAssignment") ? each.expression : [])),
    );
    return exported.filter((each) => ownerOfAccess(engine, each) && declarationsAt(engine, each)[0] === member);
  }

  /** By each member of an object that the file passes or lists, the types that are expected of that object. */
  const expectedTypes = memoise((name: string) => {
    const byMember = memoise<Type[], ts.Node>(() => []);
    const isGiven = (node: ts.Node): boolean =>
      engine.is(node, "Identifier", "PropertyAccessExpression", "NewExpression", "CallExpression") &&
      engine.is(node.parent, "CallExpression", "NewExpression", "ArrayLiteralExpression") &&
      (node.parent as ts.CallExpression).expression !== node &&
      !isEntryCall(engine, node);
    for (const node of findAll(start, isGiven)) {
      const members = declarationsOfKey(engine, engine.typeAt(node), name);
      const expected = members.length > 0 && engine.expectedTypeAt(node as ts.Expression);
      if (expected) for (const member of members) byMember(member).push(...membersOf(engine, expected));
    }
    return byMember;
  });

  return {
    ...mentions,
    membersNamed,
    implementationsOf: (member) => implementationsByBase(nameOf(member) ?? "")(member),
    defaultExportsOf,
    assignmentsTo: memoise(assignmentsTo),
    isGivenAs: (member, type) => expectedTypes(nameOf(member) ?? "")(member).includes(type),
  };
}
