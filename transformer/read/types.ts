import type * as ts from "typescript";
import { annotationsOf } from "../comments/tags.js";
import { problems } from "../diagnostics/catalogue.js";
import type { Engine, Type } from "../engines/engine.js";
import { annotate, invalid, type Shape, type SharedShape, unionOf } from "../shape.js";
import { isIntMark } from "./enums.js";
import { membersOf, type Reader } from "./reader.js";
import { readScalar } from "./scalars.js";
import { readStructure } from "./structures.js";
import { readUnwrittenUnion, splitAsWritten } from "./unions.js";
import { hint, type Resolve, type Resolved, type Scope, type Written } from "./written.js";

/** How deeply one type may nest, and how many types it may reach. A result is only worth describing while it is small. */
const LIMITS = { input: { depth: 200, types: 50_000 }, output: { depth: 50, types: 2_000 } };

/** A type, or the numbers of a union's members, which stay the same when `undefined` is added. */
type Identity = Type | string;

interface Reading {
  identity: Identity;
  scope: Scope | undefined;
  shape: SharedShape;
}

/** Unwinds a whole read, since a type that expands in two directions would otherwise be explored exponentially. */
class LimitReached extends Error {}

export function createReader(engine: Engine, resolve: Resolve, direction: Reader["direction"]): Reader {
  const limits = LIMITS[direction];
  const ids = new Map<Type, number>();
  const finished = new Map<ts.Node | Identity, Reading[]>();
  const active = new Map<Identity, SharedShape>();
  let typesRead = 0;

  function idOf(type: Type): number {
    if (!ids.has(type)) ids.set(type, ids.size);
    return ids.get(type) as number;
  }

  /** Reads a type once for each way that it is written. Meeting it again on the way down closes a cycle. */
  function share(
    members: readonly Type[],
    written: Resolved | undefined,
    name: string | undefined,
    read: () => Shape,
  ): Shape {
    const identity = members.length === 1 ? (members[0] as Type) : members.map(idOf).sort().join();
    const anchor = written?.node ?? identity;
    const readings = finished.get(anchor) ?? [];
    const known =
      active.get(identity) ??
      readings.find((reading) => reading.identity === identity && reading.scope === written?.scope)?.shape;
    if (known) return known;
    finished.set(anchor, readings);
    if (active.size >= limits.depth || ++typesRead > limits.types) throw new LimitReached();
    const shared: SharedShape = { kind: "shared", name, body: { kind: "any" } };
    active.set(identity, shared);
    shared.body = read();
    active.delete(identity);
    readings.push({ identity, scope: written?.scope, shape: shared });
    return shared;
  }

  function readOne(type: Type, written: Resolved | undefined): Shape {
    if (!(type.flags & engine.TypeFlags.StructuredType)) return readScalar(reader, type, written);
    const symbol = engine.symbolOfType(type);
    const isNamed = symbol && symbol.flags & (engine.SymbolFlags.Interface | engine.SymbolFlags.Class);
    const ownName = isNamed && !engine.isFromStandardLibrary(symbol) ? symbol.name : undefined;
    return share([type], written, written?.name ?? ownName, () => readStructure(reader, type, written));
  }

  function readResolved(members: readonly Type[], written: Resolved | undefined): Shape {
    if (written?.missing) return invalid(problems.unresolved(`\`${written.missing.getText()}\``));
    if (members.length === 0)
      return invalid(problems.noJsonForm("a type with no value, such as `never` or `undefined`,"));
    // Arithmetic keeps the type `Int`, so a result is promised to be an integer only where its author says so.
    const isInferredResult = direction === "output" && (!written || written.isHint);
    if (isInferredResult && members.some((member) => isIntMark(engine, member))) {
      return readResolved(
        members.filter((member) => !isIntMark(engine, member)),
        written,
      );
    }
    const branches = written && splitAsWritten(engine, members, written);
    if (!branches && members.length === 1) return readOne(members[0] as Type, written);

    const readUnion = (): Shape =>
      branches
        ? unionOf(branches.map((branch) => annotate(readMembers(branch.members, branch.written), branch.annotations)))
        : readUnwrittenUnion(engine, members, written, (member) =>
            readOne(member, written && { ...hint(written), docs: [] }),
          );
    // A branch that is the whole union, as in `Rule | undefined`, would be taken for a cycle.
    const isWhole = branches?.some((branch) => branch.members.length === members.length);
    return isWhole ? readUnion() : share(members, written, written?.name, readUnion);
  }

  function readMembers(members: readonly Type[], written: Written | undefined): Shape {
    const resolved = written && resolve(written);
    const shape = readResolved(members, resolved);
    return resolved?.docs.length ? annotate(shape, annotationsOf(resolved.docs)) : shape;
  }

  /** An inferred type was not written, but the checker may remember its alias. */
  function aliasOf(type: Type): Written | undefined {
    const alias = type.flags & engine.TypeFlags.StructuredType ? engine.aliasOfType(type) : undefined;
    const node = (alias ? engine.declarationsOf(alias) : []).find(
      ({ kind }) => kind === engine.SyntaxKind.TypeAliasDeclaration,
    );
    return node && !(node as ts.TypeAliasDeclaration).typeParameters && alias?.name !== "Int" ? { node } : undefined;
  }

  function read(type: Type, given: Written | undefined): Shape {
    const members = membersOf(engine, type);
    const written = given && !given.isHint ? given : (aliasOf(type) ?? given);
    if (active.size > 0) return readMembers(members, written);
    typesRead = 0;
    try {
      return readMembers(members, written);
    } catch (error) {
      if (!(error instanceof LimitReached)) throw error;
      // Finished shapes may lead back to the unfinished ones.
      finished.clear();
      active.clear();
      return invalid(problems.endless());
    }
  }

  const reader: Reader = { engine, direction, resolve, read };
  return reader;
}
