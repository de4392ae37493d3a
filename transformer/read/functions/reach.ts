// A file's reach is that file and all of the user's files that it imports, at any remove. No other file is searched.
import type * as ts from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import { mentionsApproval, mentionsGuard } from "../../comments/mentions.js";
import type { Engine } from "../../engines/engine.js";
import { isInstalled } from "../../installed.js";
import { memoise, once } from "../../memoise.js";
import { accessedKey, findAll, isAssignment, nameOf, originOf, ownerOfAccess } from "../../syntax.js";
import { declarationsOfKey, isMember } from "../inheritance.js";

export interface Reach {
  /** The methods and properties of this name, in any class, object or type. */
  membersNamed(name: string): readonly ts.Node[];
  /** The code that may give a member another value: `a.key = …`, `a[key] = …` and `Object.assign(a, …)`. */
  assignmentsTo(member: ts.Node): readonly ts.Node[];
  /** Whether any function may need approval, or have a `check`. It goes by the text alone. */
  hasApprovals(): boolean;
  /** Whether any of the user's functions may have a guard of any kind. It goes by the text alone. */
  hasGuards(): boolean;
}

/** An assignment to a property of `owner`. It has no `key` where that is computed. */
interface Assignment {
  node: ts.Node;
  owner: ts.Node;
  key?: string;
}

const STANDARD_LIBRARY = /\/lib(?:\.[\w.]+)?\.d\.ts$/;

/** Every file with tools searches the same files, so each of those is walked only once. */
const indexes = new WeakMap<ts.SourceFile, { members: ts.Node[]; assignments: Assignment[] }>();

function assignmentAt(engine: Engine, node: ts.Node): Assignment | undefined {
  if (engine.is(node, "CallExpression")) {
    const [owner] = node.arguments;
    const isAssign = nameOf(node.expression) === "assign" && node.expression.getText() === "Object.assign";
    return owner && isAssign ? { node, owner } : undefined;
  }
  if (!isAssignment(engine, node)) return undefined;
  const owner = ownerOfAccess(engine, node.left);
  return owner && { node, owner, key: accessedKey(engine, node.left) };
}

function indexOf(engine: Engine, file: ts.SourceFile) {
  return entryOf(indexes, file, () => {
    const found = findAll(file, (node) => isMember(engine, node) || assignmentAt(engine, node) !== undefined);
    return {
      members: found.filter((node) => isMember(engine, node)),
      assignments: found.flatMap((node) => assignmentAt(engine, node) ?? []),
    };
  });
}

/** What the text of a whole program mentions. */
const programs = new WeakMap<Engine, { hasApprovals: () => boolean; hasGuards: () => boolean }>();

export function mentionsOf(engine: Engine): Pick<Reach, "hasApprovals" | "hasGuards"> {
  return entryOf(programs, engine, () => {
    const fileNames = once(() => engine.fileNames().filter((name) => !STANDARD_LIBRARY.test(name)));
    const hasApprovals = once(() => fileNames().some((name) => mentionsApproval(name, engine.textOf(name))));
    const hasOwnGuards = (): boolean =>
      fileNames().some((name) => !isInstalled(name) && mentionsGuard(engine.textOf(name)));
    return { hasApprovals, hasGuards: once(() => hasOwnGuards() || hasApprovals()) };
  });
}

/** `withImports` gives the names of some files and of all that they import, at any remove. */
export function createReach(
  engine: Engine,
  start: ts.SourceFile,
  withImports: (files: ts.SourceFile[]) => Set<string>,
  mentions: Pick<Reach, "hasApprovals" | "hasGuards">,
): Reach {
  const files = once(() =>
    [...withImports([start])].flatMap((name) => (!isInstalled(name) && engine.sourceFile(name)) || []),
  );
  const filesNaming = memoise((name: string) => files().filter(({ text }) => text.includes(name)));

  function assignmentsTo(member: ts.Node): ts.Node[] {
    const name = nameOf(member) ?? "";
    // To know what `a[key] = …` sets, the compiler must check `a`, which is too slow to do in every file.
    const isNear = (file: ts.SourceFile): boolean => file === start || file === member.getSourceFile();
    const hasIt = (owner: ts.Node): boolean => declarationsOfKey(engine, engine.typeAt(owner), name).includes(member);
    return filesNaming(name).flatMap((file) =>
      indexOf(engine, file)
        .assignments.filter(({ key }) => key === name || (key === undefined && isNear(file)))
        .filter(({ owner }) => hasIt(owner) || hasIt(originOf(engine, owner)))
        .map(({ node }) => node),
    );
  }

  return {
    ...mentions,
    membersNamed: memoise((name: string) =>
      filesNaming(name).flatMap((file) => indexOf(engine, file).members.filter((each) => nameOf(each) === name)),
    ),
    assignmentsTo: memoise(assignmentsTo),
  };
}
