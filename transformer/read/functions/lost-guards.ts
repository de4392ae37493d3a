// A wrapper hides the function behind it. Where that function has a guard which cannot be carried over, the build stops.
import type { ArgumentSource } from "../../../runtime/compiled/format.js";
import { docsBeside } from "../../comments/locate.js";
import type { Tag } from "../../comments/parse.js";
import { isConstraint, type MemberDoc } from "../../comments/tags.js";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import { isThirdParty, type Place } from "../../diagnostics/report.js";
import type { Engine, Type } from "../../engines/engine.js";
import { CONTEXT_MARK, declaredMembersOf } from "../types/members.js";
import { membersOf, type Reader } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import type { Traced, TracedParameter, Unreached } from "./counterparts.js";
import { isContext, isSupplied } from "./hidden.js";
import type { FunctionTrail } from "./layers.js";
import { type Options, readOptions } from "./options.js";
import type { Parameter } from "./parameters.js";

/** The options that a tool keeps only where it is itself the argument of `tool()`. */
const GUARD_OPTIONS = ["needsApproval", "check", "timeoutMs", "parameters", "toModel"];

type Fail = (problem: Problem, place?: Place) => void;

interface Subject {
  traced: Traced;
  trail: FunctionTrail;
  sources: ArgumentSource[];
  options: Options;
}

function checkHiddenTools(engine: Engine, { trail, options }: Subject, fail: Fail): void {
  for (const { call } of trail.tools.filter(({ isHidden }) => isHidden)) {
    const inner = call && readOptions(engine, call.arguments[1]);
    const isUnknown = !inner || (inner.isOpen && inner.values.size === 0);
    const lost = GUARD_OPTIONS.filter((key) => inner?.values.has(key) && !options.values.has(key));
    if (isUnknown) fail(problems.guardsLostInWrapper("options, which cannot be read from here"));
    else if (lost.length > 0) fail(problems.guardsLostInWrapper(lost.map((key) => `\`${key}\``).join(", ")));
  }
}

/** Whether a value of this type, or one of its properties, could be passed on as the context. */
export function couldHold(engine: Engine, type: Type, context: Type, looksInside = true): boolean {
  const { TypeFlags, SymbolFlags } = engine;
  const wanted = membersOf(engine, context)
    .flatMap((member) => declaredMembersOf(engine, member))
    .filter(({ name }) => name !== CONTEXT_MARK);
  const required = wanted.filter(({ flags }) => !(flags & SymbolFlags.Optional));
  return membersOf(engine, type).some((member) => {
    if (member.flags & (TypeFlags.Any | TypeFlags.Unknown | TypeFlags.NonPrimitive)) return looksInside;
    if (!(member.flags & TypeFlags.StructuredType) || builtInName(engine, member)) return false;
    const own = engine.propertiesOf(member);
    const has = ({ name }: { name: string }): boolean => own.some((property) => property.name === name);
    if (required.length > 0 ? required.every(has) : wanted.length === 0 || wanted.some(has)) return true;
    return looksInside && own.some((property) => couldHold(engine, engine.typeOfSymbol(property), context, false));
  });
}

function checkContexts(reader: Reader, { parameters }: Unreached, visible: TracedParameter[], fail: Fail): void {
  const ordinary = parameters.filter((each) => !isContext(reader, each));
  for (const context of parameters.filter((each) => !ordinary.includes(each))) {
    const fits = ({ type }: Parameter): boolean => couldHold(reader.engine, type, context.type);
    // In `(target: User, me: Context<User>)`, one `User` from the model is accounted for.
    const extra = visible.filter(fits)[ordinary.filter(fits).length];
    if (extra) fail(problems.exposedContext(extra.name ?? "input"));
  }
}

export function constraintsOn(
  { engine, resolve }: Reader,
  declared: Parameter[],
  members: Pick<MemberDoc, "tags">[],
): Tag[] {
  const docs = declared.flatMap(({ declaration }) => {
    const node = declaration && engine.typeNodeOf(declaration);
    return declaration ? [...docsBeside(declaration), ...(node ? resolve({ node }).docs : [])] : [];
  });
  return [...members, ...docs].flatMap(({ tags }) => tags).filter((tag) => isConstraint(tag) && !isThirdParty(tag));
}

/** The constraints that the tool has for one of its parameters. */
export function ownConstraintsOn(reader: Reader, { members }: Traced, { name, counterparts }: TracedParameter): Tag[] {
  return constraintsOn(
    reader,
    counterparts,
    members.filter(({ path }) => path[0] === name || name === undefined),
  );
}

function checkConstraints(
  reader: Reader,
  subject: Subject,
  { parameters }: Unreached,
  visible: TracedParameter[],
  fail: Fail,
): void {
  const { engine } = reader;
  const hasItsOwn = (own: TracedParameter): boolean => ownConstraintsOn(reader, subject.traced, own).length > 0;
  for (const inner of parameters) {
    const [tag] = constraintsOn(reader, [inner], inner.members);
    const values = membersOf(engine, inner.type);
    const alike = tag
      ? visible.filter(({ type }) => membersOf(engine, type).some((each) => values.includes(each)))
      : [];
    if (tag && alike.length > 0 && !alike.some(hasItsOwn))
      fail(problems.unplacedConstraint(tag.name, inner.name ?? "input"), tag);
  }
}

export function reportLostGuards(reader: Reader, subject: Subject, fail: Fail): void {
  const { traced, sources } = subject;
  const { parameters } = traced;
  checkHiddenTools(reader.engine, subject, fail);
  for (const unreached of traced.unreached) {
    const visible = unreached.suspects.flatMap((at) => (isSupplied(sources[at]) ? [] : (parameters[at] ?? [])));
    const takesContext = unreached.suspects.some((at) => String(sources[at]).startsWith("@context"));
    if (!takesContext) checkContexts(reader, unreached, visible, fail);
    checkConstraints(reader, subject, unreached, visible, fail);
  }
}
