import type * as ts from "typescript";
import { constraintsBefore } from "../../comments/locate.js";
import type { Tag } from "../../comments/parse.js";
import { annotationsOf } from "../../comments/tags.js";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Type } from "../../engines/engine.js";
import { annotate, invalid, type Shape, unionOf } from "../../shape.js";
import { refineMembers, refinementsFrom } from "../functions/refinements.js";
import { type Codec, codecOf, isMadeExactly } from "./codecs.js";
import { withoutInternalMembers, withoutIntMark } from "./enums.js";
import { typiaRuleOf } from "./foreign-rules.js";
import { findLostConstraint } from "./lost-constraints.js";
import { readObject } from "./objects.js";
import { anyObject, isGeneric, membersOf, type Reader } from "./reader.js";
import { readScalar } from "./scalars.js";
import { createSharing } from "./sharing.js";
import { hasTooManyProperties, MOST_PROPERTIES } from "./size.js";
import { readStructure } from "./structures.js";
import { type Branch, readUnwrittenUnion, splitAsWritten } from "./unions.js";
import { hint, type Resolve, type Resolved, type Written } from "./written.js";

const LIMITS = { depth: 500, types: 50_000, repeats: Infinity };
/** A result's properties are read lazily, so the depth never shows that `List<T | undefined>` keeps expanding. */
const RESULT_LIMITS = { ...LIMITS, repeats: 8 };

const withTags = (shape: Shape, tags: Tag[]): Shape => (tags.length > 0 ? annotate(shape, { tags }) : shape);

type ReadMembers = (members: readonly Type[], written: Written | undefined) => Shape;

/** What differs where types are read as results. */
interface ResultRules extends Pick<Reader, "readObject"> {
  /** Reads a type that a codec serves. */
  readCoded(reader: Reader, type: Type): Shape | undefined;
  /** Reads the members of a type, by way of the usual `read`. */
  readMembers(members: readonly Type[], written: Written | undefined, read: ReadMembers): Shape;
}

function readDecoded({ engine, codecs }: Reader, type: Type): Shape | undefined {
  const codec = codecOf(engine, codecs, type);
  if (!codec?.decoded || !codec.makes) return undefined;
  if (!isMadeExactly(engine, codec.makes, type))
    return invalid(problems.otherTypeArguments(engine.typeText(type), engine.typeText(codec.makes)));
  return { kind: "codec", index: codec.index, shape: codec.decoded(), decodes: true };
}

export function createReader(
  engine: Engine,
  resolve: Resolve,
  codecs: readonly Codec[] = [],
  results?: ResultRules,
): Reader {
  const readCoded = results?.readCoded ?? readDecoded;
  const { StructuredType, BooleanLiteral } = engine.TypeFlags;
  const { FirstNode, LiteralType } = engine.SyntaxKind;
  const plainFlags = engine.TypeFlags.String | engine.TypeFlags.Number | engine.TypeFlags.StringLiteral;
  const findExcess = (members: readonly Type[]): Problem | undefined =>
    hasTooManyProperties(engine, members)
      ? problems.oversized(`its type leads to more than ${MOST_PROPERTIES.toLocaleString("en-US")} properties`)
      : undefined;
  const { share, isReading, withinLimits, skim, isSkimming, postpone } = createSharing(
    results ? RESULT_LIMITS : { ...LIMITS, findExcess },
  );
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
    if (!(type.flags & StructuredType)) return noted(readScalar(reader, type, written));
    const symbol = engine.symbolOfType(type);
    const isNamed = symbol && symbol.flags & (engine.SymbolFlags.Interface | engine.SymbolFlags.Class);
    const ownName = isNamed && !engine.isFromStandardLibrary(symbol) ? symbol.name : undefined;
    // A result's object type is the same however it was reached, and should be written once.
    const isSameEverywhere = results && (written?.isHint ? !written.itemValues : ownName && !written?.scope);
    const spelling = isSameEverywhere ? undefined : written;
    return share([type], spelling, written?.name ?? ownName, () =>
      noted(readCoded(reader, type) ?? readStructure(reader, type, written)),
    );
  }

  function findProblem(members: readonly Type[], written: Resolved | undefined): Problem | undefined {
    if (written?.missing && !(results && isThirdParty(written.missing)))
      return problems.unresolved(`\`${written.missing.getText()}\``);
    if (written && !results) {
      if (written.isContext) return problems.misplacedContext("a `Context<T>`");
      if (written.problem) return written.problem;
      const lost = written.isDeadEnd && findLostConstraint(engine, members, written);
      if (lost) return problems.constraintBehindOperator(lost);
    }
    if (members.length === 0) return problems.noJsonForm("a type with no value, such as `never` or `undefined`,");
    return undefined;
  }

  function readResolved(all: readonly Type[], written: Resolved | undefined): Shape {
    // Arithmetic keeps the type `Int`, so a result is promised to be an integer only where its author says so.
    const members = results && (!written || written.isHint) ? withoutIntMark(engine, all) : all;
    const problem = findProblem(members, written);
    if (problem) return noted(invalid(problem));
    const branches = written && splitAsWritten(engine, members, written);
    if (!branches && members.length === 1) return readOne(members[0] as Type, written);
    const isBoolean = !branches && members.length === 2 && members.every(({ flags }) => flags & BooleanLiteral);
    return isBoolean ? { kind: "boolean" } : readUnion(members, branches, written);
  }

  function readBranch({ members, written, doc }: Branch): Shape {
    const shape = readMembers(members, written);
    return doc ? annotate(shape, annotationsOf([doc])) : shape;
  }

  function readUnion(members: readonly Type[], branches: Branch[] | undefined, written: Resolved | undefined): Shape {
    function readParts(): Shape {
      if (branches) return unionOf(branches.map(readBranch), written?.node);
      const offered = results ? members : withoutInternalMembers(engine, members);
      const source = written && { ...hint(written), itemValues: written.itemValues, docs: [] };
      return readUnwrittenUnion(reader, offered, written, (member) => readOne(member, source));
    }
    // A branch that is the whole union, as in `Rule | undefined`, would be taken for a cycle.
    const isWhole = branches?.some((branch) => branch.members.length === members.length);
    return isWhole ? readParts() : share(members, written, written?.name, readParts);
  }

  /** Reads `Int`, an enum or an alias of literals only once. They are met often, and cannot be part of a cycle. */
  function readNamed(members: readonly Type[], written: Resolved): Shape {
    const last = namedScalars.get(written);
    if (last?.members === members) return last.shape;
    const shape = readResolved(members, written);
    if (shape.kind === "shared" && !shape.isSkimmed && !members.some(({ flags }) => flags & StructuredType))
      namedScalars.set(written, { members, shape });
    return shape;
  }

  /** Kept out of `readMembers`, which is recursive: the fewer variables that has, the deeper a type can be. */
  function withComments(shape: Shape, written: Written, resolved: Resolved): Shape {
    const { docs, foreignRule, propertyDocs } = resolved;
    const refinement = propertyDocs && !results && refinementsFrom(propertyDocs, () => shape);
    const refined = refinement ? refineMembers(shape, refinement) : shape;
    const described = docs.length > 0 ? annotate(refined, annotationsOf(docs)) : refined;
    if (results || written.isHint) return described;
    const tags = constraintsBefore(engine, written.node);
    if (resolved.node !== written.node) tags.push(...constraintsBefore(engine, resolved.node));
    return withTags(described, foreignRule ? [...tags, foreignRule] : tags);
  }

  const isBare = ({ node: { kind }, isHint }: Written): boolean => isHint || kind < FirstNode || kind === LiteralType;

  /** Most types are a `string`, `number` or `"text"` with no alias to follow, and so can skip the steps above. */
  function readBare(type: Type, written: Written): Shape {
    const shape = readScalar(reader, type, written);
    return results || written.isHint ? shape : withTags(shape, constraintsBefore(engine, written.node));
  }

  function readMembers(members: readonly Type[], written: Written | undefined): Shape {
    const only = members.length === 1 ? members[0] : undefined;
    if (only && only.flags & plainFlags && written && isBare(written)) return readBare(only, written);
    const resolved = written && resolve(written);
    const shape = resolved?.name ? readNamed(members, resolved) : readResolved(members, resolved);
    return resolved ? withComments(shape, written, resolved) : shape;
  }

  /** An inferred type was not written, but the checker may remember its alias. */
  function aliasOf(type: Type): Written | undefined {
    const alias = type.flags & StructuredType && engine.aliasOfType(type);
    if (!alias) return undefined;
    const node = engine.declarationsOf(alias).find(({ kind }) => kind === engine.SyntaxKind.TypeAliasDeclaration);
    return node && !(node as ts.TypeAliasDeclaration).typeParameters && alias.name !== "Int" ? { node } : undefined;
  }

  function read(type: Type, given: Written | undefined): Shape {
    if (!isReading()) return withinLimits(() => read(type, given));
    const members = membersOf(engine, type);
    const sourceOf = (some: readonly Type[], written: Written | undefined): Written | undefined =>
      (written && !written.isHint) || some !== members ? written : (aliasOf(type) ?? written);
    if (results)
      return results.readMembers(members, given, (some, written) => readMembers(some, sourceOf(some, written)));
    const shape = readMembers(members, sourceOf(members, given));
    const rule = given && !isSkimming() && type.flags & StructuredType && typiaRuleOf(engine, type, given.node);
    return rule ? withTags(shape, [rule]) : shape;
  }

  const reader: Reader = {
    engine,
    direction: results ? "output" : "input",
    resolve,
    codecs,
    readObject: results?.readObject ?? readObject,
    hasMetInvalid: false,
    read,
    skim,
    isSkimming,
    postpone,
  };
  return reader;
}
