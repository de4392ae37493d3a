import type * as ts from "typescript";
import { constraintsBefore } from "../../comments/locate.js";
import type { Tag } from "../../comments/parse.js";
import { annotationsOf } from "../../comments/tags.js";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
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
  const { share, isReading, withinLimits } = createSharing(results ? RESULT_LIMITS : LIMITS);
  const namedScalars = new Map<Resolved, { members: readonly Type[]; shape: Shape }>();

  function noted(shape: Shape): Shape {
    reader.hasMetInvalid ||= shape.kind === "invalid";
    return shape;
  }

  function readOne(type: Type, written: Resolved | undefined): Shape {
    if (results && isGeneric(engine, type)) {
      const constraint = engine.constraintOf(type);
      const body = constraint && !isGeneric(engine, constraint) ? read(constraint, undefined) : anyObject(reader);
      return { kind: "shared", name: undefined, body, isConstraint: true };
    }
    if (!(type.flags & engine.TypeFlags.StructuredType)) return noted(readScalar(reader, type, written));
    const symbol = engine.symbolOfType(type);
    const isNamed = symbol && symbol.flags & (engine.SymbolFlags.Interface | engine.SymbolFlags.Class);
    const ownName = isNamed && !engine.isFromStandardLibrary(symbol) ? symbol.name : undefined;
    // A result's object type is the same however it was reached, and should be written once.
    const isSameEverywhere = results && (written?.isHint ? !written.itemValues : ownName && !written?.scope);
    const spelling = isSameEverywhere ? undefined : written;
    return share([type], spelling, written?.name ?? ownName, () => noted(readStructure(reader, type, written)));
  }

  function findProblem(members: readonly Type[], written: Resolved | undefined): Problem | undefined {
    if (written?.missing && !(results && isThirdParty(written.missing)))
      return problems.unresolved(`\`${written.missing.getText()}\``);
    if (written?.isContext && direction === "input") return problems.misplacedContext("a `Context<T>`");
    if (written?.problem && direction === "input") return written.problem;
    const lost = written?.isOpaque && direction === "input" && findLostConstraint(engine, members, written);
    if (lost) return problems.constraintBehindOperator(lost);
    if (members.length === 0) return problems.noJsonForm("a type with no value, such as `never` or `undefined`,");
    return undefined;
  }

  function readResolved(members: readonly Type[], written: Resolved | undefined): Shape {
    const problem = findProblem(members, written);
    if (problem) return noted(invalid(problem));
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
        ? unionOf(
            branches.map((branch) => annotate(readMembers(branch.members, branch.written), branch.annotations)),
            written?.node,
          )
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

  /** Kept apart from the functions that recur, since their variables decide how deep a type the stack can hold. */
  function withComments(shape: Shape, written: Written, resolved: Resolved): Shape {
    const { docs, foreignRule, members } = resolved;
    const refinement = members && !results && refinementsFrom(members, () => shape);
    const refined = refinement ? refineMembers(shape, refinement) : shape;
    const described = docs.length > 0 ? annotate(refined, annotationsOf(docs)) : refined;
    if (results || written.isHint) return described;
    const tags = constraintsBefore(engine, written.node);
    if (resolved.node !== written.node) tags.push(...constraintsBefore(engine, resolved.node));
    return annotate(withRule(described, foreignRule), { tags });
  }

  function readMembers(members: readonly Type[], written: Written | undefined): Shape {
    const resolved = written && resolve(written);
    const shape = resolved?.name ? readNamed(members, resolved) : readResolved(members, resolved);
    return resolved ? withComments(shape, written, resolved) : shape;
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
    if (!isReading()) return withinLimits(() => read(type, given));
    const members = membersOf(engine, type);
    const sourceOf = (some: readonly Type[], written: Written | undefined): Written | undefined =>
      (written && !written.isHint) || some !== members ? written : (aliasOf(type) ?? written);
    if (results)
      return results.readMembers(members, given, (some, written) => readMembers(some, sourceOf(some, written)));
    return withRule(readMembers(members, sourceOf(members, given)), given && typiaRuleOf(engine, type, given.node));
  }

  const reader: Reader = {
    engine,
    direction,
    resolve,
    readObject: results?.readObject ?? readObject,
    hasMetInvalid: false,
    read,
  };
  return reader;
}
