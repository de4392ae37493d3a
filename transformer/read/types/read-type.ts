import type * as ts from "typescript";
import type { Tag } from "../../comments/parse.js";
import { annotationsOf } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Type } from "../../engines/engine.js";
import { annotate, invalid, type Shape, unionOf } from "../../shape.js";
import { refineMembers, refinementsFrom } from "../functions/refinements.js";
import { isIntMark, withoutInternalMembers } from "./enums.js";
import { typiaRuleOf } from "./foreign-rules.js";
import { readObject } from "./objects.js";
import { findLostConstraint } from "./opaque.js";
import { anyObject, isGeneric, membersOf, type Reader } from "./reader.js";
import { readScalar } from "./scalars.js";
import { createSharing } from "./sharing.js";
import { readStructure } from "./structures.js";
import { type Branch, readUnwrittenUnion, splitAsWritten } from "./unions.js";
import { hint, type Resolve, type Resolved, type Written } from "./written.js";

const LIMITS = { depth: 500, types: 50_000, repeats: Infinity };
/** A result's properties are read later, so a type such as `List<T | undefined>` is never met while it is unfinished. */
const RESULT_LIMITS = { ...LIMITS, repeats: 8 };

const withRule = (shape: Shape, rule: Tag | undefined): Shape => (rule ? annotate(shape, { tags: [rule] }) : shape);

type ReadMembers = (members: readonly Type[], written: Written | undefined) => Shape;

/** What differs where types are read as results. */
export interface ResultRules extends Pick<Reader, "readObject"> {
  /** Reads the members of a type, by way of the usual `read`. */
  readMembers(members: readonly Type[], written: Written | undefined, read: ReadMembers): Shape;
}

export function createReader(engine: Engine, resolve: Resolve, results?: ResultRules): Reader {
  const direction = results ? "output" : "input";
  const { share, withinLimits } = createSharing(results ? RESULT_LIMITS : LIMITS);
  const namedScalars = new Map<Resolved, { members: readonly Type[]; shape: Shape }>();

  function readOne(type: Type, written: Resolved | undefined): Shape {
    if (results && isGeneric(engine, type)) {
      const constraint = engine.constraintOf(type);
      const body = constraint && !isGeneric(engine, constraint) ? read(constraint, undefined) : anyObject(reader);
      return { kind: "shared", name: undefined, body, isConstraint: true };
    }
    if (!(type.flags & engine.TypeFlags.StructuredType)) return readScalar(reader, type, written);
    const symbol = engine.symbolOfType(type);
    const isNamed = symbol && symbol.flags & (engine.SymbolFlags.Interface | engine.SymbolFlags.Class);
    const ownName = isNamed && !engine.isFromStandardLibrary(symbol) ? symbol.name : undefined;
    // A result's object type is the same however it was reached, and should be written once.
    const isSameEverywhere = results && (written?.isHint ? !written.itemValues : ownName && !written?.scope);
    const spelling = isSameEverywhere ? undefined : written;
    return share([type], spelling, written?.name ?? ownName, () => readStructure(reader, type, written));
  }

  function readResolved(members: readonly Type[], written: Resolved | undefined): Shape {
    if (written?.missing && !(results && isThirdParty(written.missing)))
      return invalid(problems.unresolved(`\`${written.missing.getText()}\``));
    if (written?.isContext && direction === "input") return invalid(problems.misplacedContext("a `Context<T>`"));
    if (written?.problem && direction === "input") return invalid(written.problem);
    const lost = written?.isOpaque && direction === "input" && findLostConstraint(engine, members, written);
    if (lost) return invalid(problems.constraintBehindOperator(lost));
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
    return !branches && members.length === 1
      ? readOne(members[0] as Type, written)
      : readUnion(members, branches, written);
  }

  function readUnion(members: readonly Type[], branches: Branch[] | undefined, written: Resolved | undefined): Shape {
    const readParts = (): Shape =>
      branches
        ? unionOf(branches.map((branch) => annotate(readMembers(branch.members, branch.written), branch.annotations)))
        : readUnwrittenUnion(engine, results ? members : withoutInternalMembers(engine, members), written, (member) =>
            readOne(member, written && { ...hint(written), itemValues: written.itemValues, docs: [] }),
          );
    // A branch that is the whole union, as in `Rule | undefined`, would be taken for a cycle.
    const isWhole = branches?.some((branch) => branch.members.length === members.length);
    return isWhole ? readParts() : share(members, written, written?.name, readParts);
  }

  /** `Int`, an enum or an alias of literals is met many times, and can be part of no cycle. */
  function readNamed(members: readonly Type[], written: Resolved): Shape {
    const last = namedScalars.get(written);
    if (last?.members === members) return last.shape;
    const shape = readResolved(members, written);
    if (shape.kind === "shared" && !members.some(({ flags }) => flags & engine.TypeFlags.StructuredType))
      namedScalars.set(written, { members, shape });
    return shape;
  }

  function readMembers(members: readonly Type[], written: Written | undefined): Shape {
    const resolved = written && resolve(written);
    const shape = resolved?.name ? readNamed(members, resolved) : readResolved(members, resolved);
    if (!resolved) return shape;
    const { docs, foreignRule, members: memberDocs } = resolved;
    const refined =
      memberDocs && !results
        ? refineMembers(
            shape,
            refinementsFrom(memberDocs, () => shape),
          )
        : shape;
    return withRule(docs.length > 0 ? annotate(refined, annotationsOf(docs)) : refined, foreignRule);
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
    const readAs: ReadMembers = (some, written) =>
      readMembers(some, (written && !written.isHint) || some !== members ? written : (aliasOf(type) ?? written));
    if (results) return withinLimits(() => results.readMembers(members, given, readAs));
    return withRule(
      withinLimits(() => readAs(members, given)),
      given && typiaRuleOf(engine, type, given.node),
    );
  }

  const reader: Reader = { engine, direction, resolve, readObject: results?.readObject ?? readObject, read };
  return reader;
}
