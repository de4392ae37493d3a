// An argument that is passed straight on to a callee's parameter takes on what that parameter has, and it lacks.
import type * as ts from "typescript";
import type { ArgumentSource } from "../../../../runtime/compiled/format.js";
import { isSameTag } from "../../../comments/tags.js";
import { type Problem, problems } from "../../../diagnostics/catalogue.js";
import type { Report } from "../../../diagnostics/report.js";
import { once } from "../../../memoise.js";
import { alternativesOf, type Shape } from "../../../shape.js";
import { constraintsIn, findLostGuard, integerTagAt, partsAt, viewsOf } from "../../guards.js";
import type { Reader } from "../../types/reader.js";
import type { Scope } from "../../types/written.js";
import { type Argument, type Arguments, readArguments } from "../arguments.js";
import type { TracedParameter } from "../counterparts.js";
import { ALWAYS_ABSENT } from "../hidden.js";
import { findLostGuards, takesContext } from "../lost-guards.js";
import { emptyRefinement, mergeRefinement, type Refinement } from "../refinements.js";
import type { Callee } from "./callees.js";
import { findCalleeDefaults, type Omission } from "./defaults.js";
import { type Delivery, deliveriesTo, shapesAt } from "./deliveries.js";
import type { Receiver } from "./receivers.js";

/** What `wanted` says of a value, and of its properties, that `held` does not. */
function lackedBy(held: Shape[], wanted: Shape[], callee: Callee, passed: Shape[] = []): Refinement | undefined {
  const [theirs, ours] = [viewsOf(wanted), viewsOf(held)];
  const [core, another] = wanted.flatMap(alternativesOf).filter(({ kind }) => kind !== "null");
  if (!core || held.length === 0 || passed.includes(core) || wanted.every((each) => held.includes(each)))
    return undefined;
  // A constraint on one member of a union is no rule for the whole value.
  const outer = another ? viewsOf(wanted, false) : theirs;
  const isUnchecked = ours.some(({ kind }) => kind === "any");
  const needsInteger =
    !another && core.kind === "integer" && ours.some(({ kind }) => kind === "number" || kind === "any");
  const tags = [...constraintsIn(outer), ...(needsInteger ? [integerTagAt(callee.name)] : [])]
    .filter((tag) => !constraintsIn(ours).some((each) => isSameTag(each, tag)))
    .map((tag) => ({ ...tag, inherited: !isUnchecked }));
  const describedIn = (views: Shape[]) => views.find((view) => view.kind === "annotated" && view.description);
  const source = callee.describes && !describedIn(ours) ? describedIn(outer) : undefined;
  const description = source?.kind === "annotated" ? source.description : undefined;

  const properties = core.kind === "object" && !another && !ours.includes(core) ? core.properties : [];
  const members = properties.flatMap(({ name, shape }): [string, Refinement][] => {
    const parts = ours.flatMap((view) => (view.kind === "object" ? partsAt(view, name) : []));
    const member = lackedBy(parts, [shape], callee, [...passed, core]);
    return member ? [[name, member]] : [];
  });
  return description || tags.length > 0 || members.length > 0
    ? { description, tags, members: new Map(members) }
    : undefined;
}

/** The tool's parameters with what its callees lend them. */
function withLoans(own: Argument[], parameters: TracedParameter[], deliveries: Delivery[]): TracedParameter[] {
  return parameters.map((parameter, position): TracedParameter => {
    const straight = deliveries.filter(({ from, isStraight }) => isStraight && from[0] === position);
    const hiddenAs = straight.map((each) => hidingBy(each, parameter)).find(Boolean);
    if (hiddenAs) return { ...parameter, hiddenAs };
    const loans = straight.flatMap((delivery) => {
      const [, ...path] = delivery.from;
      const [at, ...keys] = delivery.to;
      const loan = lackedBy(
        shapesAt(own[position]?.shape, path),
        shapesAt(delivery.given[at]?.shape, keys),
        delivery.callee,
      );
      return loan ? path.reduceRight((inner, key) => ({ tags: [], members: new Map([[key, inner]]) }), loan) : [];
    });
    return loans.length > 0 ? { ...parameter, loan: loans.reduce(mergeRefinement, emptyRefinement()) } : parameter;
  });
}

/** A whole argument is hidden from the model if the callee takes it as its context, or as `@internal`. */
function hidingBy({ given, from, to }: Delivery, { optional }: TracedParameter): ArgumentSource | undefined {
  const target = from.length === 1 && to.length === 1 ? given[to[0]] : undefined;
  if (target && takesContext(target)) return optional ? "@context?" : "@context";
  return optional && target?.source === ALWAYS_ABSENT ? ALWAYS_ABSENT : undefined;
}

/** In `charge(PRICES[plan])`, the model only picks among values that the author wrote, and `plan` can take no bound. */
const isWordChoice = (shape: Shape): boolean =>
  shape.kind === "choice" && shape.choices.every(({ value }) => typeof value === "string");

/** The guard that one value escapes, as a message names it. */
function findEscapedGuard(own: Argument[], delivery: Delivery, trustsChoices = false): string | undefined {
  const { given, from, to, isStraight } = delivery;
  const [[position, ...path], [at, ...keys]] = [from, to];
  const [held, target] = [shapesAt(own[position]?.shape, path), given[at]];
  if (!target || held.length === 0) return undefined;
  if (takesContext(target)) return "`Context<T>`";
  const owners = shapesAt(target.shape, keys.slice(0, -1)).flatMap(alternativesOf);
  const isInternal = owners.some((each) => each.kind === "object" && each.internals?.includes(keys.at(-1) ?? ""));
  if (isInternal || target.source === ALWAYS_ABSENT) return "`@internal`";
  if (trustsChoices && held.flatMap(alternativesOf).every(isWordChoice)) return undefined;
  const [guard] = shapesAt(target.shape, keys).flatMap(
    (wanted) => findLostGuard(wanted, { kind: "union", members: held }, !isStraight) ?? [],
  );
  return guard && `\`@${guard.name}\``;
}

/** The callees' guards that the tool's `own` arguments still lack, with all that they were lent. */
function findEscapedGuards(
  reader: Reader,
  own: Argument[],
  deliveries: Delivery[],
  problemOf: typeof problems.escapedGuard,
): Problem[] {
  const isRival = (a: Delivery, b: Delivery): boolean => a.callee === b.callee && a.to.join() === b.to.join();
  const escaped = deliveries.flatMap((delivery) => {
    const guard = findEscapedGuard(own, delivery, true);
    // In `charge(price * count)`, a constraint on either shows that the author has thought of it.
    const isAnswered =
      !delivery.isStraight && deliveries.some((each) => isRival(each, delivery) && !findEscapedGuard(own, each));
    const [at, ...keys] = delivery.to;
    const name = [delivery.given[at]?.name ?? "input", ...keys].join(".");
    return guard && !isAnswered ? problemOf(guard, name, delivery.callee.name.getText()) : [];
  });
  const readings = new Map(
    deliveries.filter(({ isStraight }) => isStraight).map(({ callee, given }) => [callee, given]),
  );
  const within = [...readings].flatMap(([{ trail }, given]) => findLostGuards(reader, given, trail));
  return [...escaped, ...within.map(({ problem }) => problem)];
}

interface Borrower {
  parameters: TracedParameter[];
  scope: Scope | undefined;
  /** Gives what the comments say about the parameters. Each reading uses one up. */
  refine(): Refinement;
  callees: Callee[];
  /** These lend nothing, since the body may call them only sometimes. */
  receivers: Receiver[];
}

interface Reading {
  args: Arguments;
  refinements: Refinement;
  /** The callees' guards that could not be lent. */
  escaped: Problem[];
  /** The receivers' guards that the tool lacks. */
  skipped(): { problem: Problem; place: ts.Node }[];
  /** The values that a callee has a default for, if the model leaves them out. */
  omitted(): Omission[];
}

/** Reads a tool's arguments. What its callees lend depends on what those have by themselves, so it reads them twice. */
export function readWithLoans(
  reader: Reader,
  { parameters, scope, refine, callees, receivers }: Borrower,
  report: Report,
): Reading {
  const alone = callees.length > 0 ? readArguments(reader, parameters, scope, refine(), () => {}).given : [];
  const deliveries = callees.flatMap((callee) => deliveriesTo(reader, alone, callee));
  const refinements = refine();
  const args = readArguments(reader, withLoans(alone, parameters, deliveries), scope, refinements, report);
  const received = once(() =>
    receivers.map((each) => ({ place: each.place, all: deliveriesTo(reader, args.given, each) })),
  );
  return {
    args,
    refinements,
    escaped: findEscapedGuards(reader, args.given, deliveries, problems.escapedGuard),
    skipped: () =>
      received().flatMap(({ place, all }) =>
        findEscapedGuards(reader, args.given, all, problems.skippedGuard).map((problem) => ({ problem, place })),
      ),
    omitted: () =>
      findCalleeDefaults(reader.engine, args.given, [...deliveries, ...received().flatMap(({ all }) => all)]),
  };
}
