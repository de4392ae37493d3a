// A tool has one schema, but its arguments may reach many functions: those behind a wrapper, and the overrides of a
// method. Where one of those has a guard that the tool lacks, the build stops.
import { type MemberDoc, memberDocsOf } from "../../comments/tags.js";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import type { Place } from "../../diagnostics/report.js";
import type { Engine, Type } from "../../engines/engine.js";
import { type Shape, unwrap } from "../../shape.js";
import { findLostGuard, type Guard } from "../guards.js";
import { CONTEXT_MARK, declaredMembersOf } from "../types/members.js";
import { membersOf, type Reader } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import { type Argument, readArguments } from "./arguments.js";
import { declaredOnce } from "./counterparts.js";
import { ALWAYS_ABSENT, isContext } from "./hidden.js";
import { asksByOption, hintsDestructive, type Options, readOptions } from "./options.js";
import { isSameParameter, type Parameter } from "./parameters.js";
import { refinementsFrom } from "./refinements.js";
import type { FunctionLayer, ParameterList, Trail } from "./trail/layers.js";

/** The options that a tool keeps only where it is itself the argument of `tool()`. */
const GUARD_OPTIONS = ["needsApproval", "check", "input", "timeoutMs", "parameters", "toModel"];

interface Loss {
  problem: Problem;
  place?: Place;
}

/** An argument that the model gives. */
type Visible = Argument & { shape: Shape };

export const takesContext = ({ source }: Argument): boolean => String(source).startsWith("@context");

const isVisible = (argument: Argument): argument is Visible => argument.shape !== undefined;

const lossOf = (guard: Guard, problem: Problem): Loss => ({
  problem,
  place: "file" in guard ? guard : undefined,
});

const exposed = ({ name = "input" }: Argument): Loss => ({
  problem: problems.exposedContext(name),
});

/** Whether a value of this type, or one of its properties, could be passed on as the `target`. */
function couldHold(engine: Engine, type: Type, target: Type, looksInside = true): boolean {
  const { TypeFlags, SymbolFlags } = engine;
  const wanted = membersOf(engine, target)
    .flatMap((member) => declaredMembersOf(engine, member))
    .filter(({ name }) => name !== CONTEXT_MARK);
  const required = wanted.filter(({ flags }) => !(flags & SymbolFlags.Optional));
  return membersOf(engine, type).some((member) => {
    if (member.flags & (TypeFlags.Any | TypeFlags.Unknown | TypeFlags.NonPrimitive)) return looksInside;
    if (!(member.flags & TypeFlags.StructuredType) || builtInName(engine, member)) return false;
    const own = engine.propertiesOf(member);
    const has = ({ name }: { name: string }): boolean => own.some((property) => property.name === name);
    if (required.length > 0 ? required.every(has) : wanted.length === 0 || wanted.some(has)) return true;
    return looksInside && own.some((property) => couldHold(engine, engine.typeOfSymbol(property), target, false));
  });
}

/** Reads one of another function's parameters as if that function were the tool. */
type ReadArgument = (parameter: Parameter) => Argument;

/** What is lost where `own` is proved to be passed as `other`. */
function compareProved(engine: Engine, own: Visible, other: Argument): Loss | [] {
  const itemOf = (shape: Shape, core = unwrap(shape)): Shape => (core.kind === "array" ? core.item : shape);
  const isSpread = own.isRest && !other.isRest;
  if (takesContext(other)) return isSpread || couldHold(engine, own.type, other.type) ? exposed(own) : [];
  const wanted = other.shape && other.isRest && !own.isRest ? itemOf(other.shape) : other.shape;
  const held = isSpread ? itemOf(own.shape) : own.shape;
  const guard = wanted ? findLostGuard(wanted, held) : other.source === ALWAYS_ABSENT && { name: "internal" };
  return guard ? lossOf(guard, problems.redeclaredGuard(guard.name, other.name ?? "input")) : [];
}

/** What may be lost where a wrapper takes the `suspects`, and gives the `missed` parameters values that cannot be traced. */
function compareUnproved(reader: Reader, suspects: Argument[], missed: Parameter[], read: ReadArgument): Loss[] {
  const { engine } = reader;
  const visible = suspects.filter(isVisible);
  const ordinary = missed.filter((each) => !isContext(reader, each));
  const unfilled = suspects.some(takesContext) ? [] : missed.filter((each) => !ordinary.includes(each));
  const contexts = unfilled.flatMap((context) => {
    const fits = ({ type }: Parameter): boolean => couldHold(engine, type, context.type);
    // In `(target: User, me: Context<User>)`, one `User` from the model is accounted for.
    const extra = visible.filter(fits)[ordinary.filter(fits).length];
    return extra ? exposed(extra) : [];
  });
  const constraints = ordinary.flatMap((parameter) => {
    const isAlike = ({ type }: Parameter): boolean =>
      membersOf(engine, parameter.type).some(
        (value) =>
          membersOf(engine, type).includes(value) ||
          (value.flags & engine.TypeFlags.StructuredType && couldHold(engine, type, value, false)),
      );
    const alike = visible.filter(isAlike);
    const wanted = alike.length > 0 && read(parameter).shape;
    const [guard, ...others] = wanted ? alike.map(({ shape }) => findLostGuard(wanted, shape, true)) : [];
    if (!guard || !others.every(Boolean)) return [];
    return lossOf(guard, problems.unplacedConstraint(guard.name, parameter.name ?? "input"));
  });
  return [...contexts, ...constraints];
}

/** The guards of one declaration's parameters that the tool lacks. */
function findLosses(reader: Reader, given: Argument[], layer: FunctionLayer, all: Parameter[]): Loss[] {
  const read: ReadArgument = (parameter) => {
    // The tags of a destructured parameter go by any name that no other parameter has.
    const isAboutIt = ({ path: [name] }: MemberDoc): boolean =>
      parameter.name ? name === parameter.name : !all.some((each) => each.name === name);
    const members = layer.docs.flatMap((doc) => memberDocsOf(doc, ["param"]).members).filter(isAboutIt);
    const refinements = refinementsFrom(members, () => ({ kind: "any" }));
    const { given } = reader.skim(() =>
      readArguments(reader, [declaredOnce(parameter)], undefined, refinements, () => {}),
    );
    return given[0] as Argument;
  };
  const missed = new Set(all);
  const proved = given.flatMap((own, at) => {
    const position = layer.positions[at];
    if (position === undefined) return [];
    const others = all.filter(({ isRest }, index) => index === position || (index > position ? own.isRest : isRest));
    for (const other of others) missed.delete(other);
    return isVisible(own) ? others.flatMap((other) => compareProved(reader.engine, own, read(other))) : [];
  });
  const suspects = given.filter((_, at) => layer.positions[at] === undefined);
  return suspects.length > 0 ? [...proved, ...compareUnproved(reader, suspects, [...missed], read)] : proved;
}

/** The options that the tools behind a wrapper have, and that the outer tool lacks. */
export function findLostOptions(engine: Engine, outer: Options, { tools }: Trail): Problem[] {
  const hidden = tools.filter(({ isHidden }) => isHidden);
  return hidden.flatMap(({ isSeen, options }) => {
    const inner = isSeen && readOptions(engine, options);
    if (!inner || (inner.isOpen && inner.values.size === 0))
      return problems.guardsLostInWrapper("options, which cannot be read from here");
    const lost = GUARD_OPTIONS.filter((key) => inner.values.has(key) && !outer.values.has(key));
    if (hintsDestructive(engine, inner) && !asksByOption(engine, outer)) lost.push("hints");
    return lost.length > 0 ? problems.guardsLostInWrapper(lost.map((key) => `\`${key}\``).join(", ")) : [];
  });
}

/** The guards that are lost on the way to the tool's own function. */
export function findLostGuards(reader: Reader, given: Argument[], { layers }: Trail): Loss[] {
  // The tool has these layers' comments already, so only another type can add a guard. A type parameter has none.
  const addsNothing = ({ positions }: FunctionLayer, { all, reached }: ParameterList): boolean =>
    given.every((own, at) => reached[at] && isSameParameter(reached[at], own)) ||
    (!positions.includes(undefined) && all.every(({ type }) => type.flags & reader.engine.TypeFlags.TypeParameter));
  return layers.flatMap((layer) =>
    layer.lists.flatMap((list) => (addsNothing(layer, list) ? [] : findLosses(reader, given, layer, list.all))),
  );
}
