// Reads a tool's own body for the guarded functions that it names. A call from there would go past their guards.
import type * as ts from "typescript";
import { docsOf } from "../../../comments/functions.js";
import { firstLineOf, isConstraint } from "../../../comments/tags.js";
import { type Problem, problems } from "../../../diagnostics/catalogue.js";
import { isThirdParty } from "../../../diagnostics/report.js";
import type { Engine, Type } from "../../../engines/engine.js";
import { shapesIn } from "../../../shape-graph.js";
import { accessedKey, declarationsAt, isFunction, nameOf, ownerOfAccess } from "../../../syntax.js";
import { declarationsOfKey, isMember } from "../../inheritance.js";
import { membersOf, type Reader } from "../../types/reader.js";
import { readAsTool } from "../arguments.js";
import { ALWAYS_ABSENT } from "../hidden.js";
import { takesContext } from "../lost-guards.js";
import { approvalOptionsOf } from "../options.js";
import { type Body, describeUnknown, isDestructive, saysDestructive, type Trail } from "../trail/layers.js";
import { isAmbient } from "../trail/owners.js";
import type { Reach } from "../trail/reach.js";
import { type Callee, calleesOf, trailOfName, trailOfNew, trailsOfMembers } from "./callees.js";
import { handedOnNear, isOnlyOwner, referencesIn, wholeOf } from "./references.js";

/** A tool as far as it has been read. */
interface ReadTool {
  call: ts.CallExpression;
  trail: Trail;
  callees: Callee[];
  /** Whether it gets its name at run time, as in a helper that makes a tool of whatever function it is given. */
  hasAnyName: boolean;
  /** Its own options that may stop a call. Each stands in for the same option of a tool that it calls. */
  restated: readonly string[];
}

interface Mention extends Body {
  name: ts.Node;
}

interface Named {
  name: ts.Node;
  trail: Trail;
}

export interface Bypass {
  problem: Problem;
  /** Where the guarded function is named. */
  place: ts.Node;
  /** That function, where its code is known. */
  fn?: ts.Node | undefined;
}

/** The rules of the tools on a trail, which hold only where a model calls them. */
function rulesOf(engine: Engine, { tools, declarations }: Trail, restated: readonly string[]): string[] {
  return tools.flatMap(({ isSeen, options }) => {
    if (isSeen)
      return approvalOptionsOf(engine, options).flatMap((key) => (restated.includes(key) ? [] : `\`${key}\``));
    return declarations.some((each) => isAmbient(engine, each)) ? "options, which cannot be read from here" : [];
  });
}

export const approvalsOf = (engine: Engine, trail: Trail, restated: readonly string[] = []): string[] => [
  ...(isDestructive(trail) ? ["`@destructive`"] : []),
  ...rulesOf(engine, trail, restated),
];

function parameterGuardsOf(reader: Reader, trail: Trail): string[] {
  return readAsTool(reader, trail).flatMap((argument) => {
    const { name = "input", shape, source } = argument;
    const shapes = shape ? [...shapesIn(shape)] : [];
    const tags = shapes.flatMap((each) => (each.kind === "annotated" ? each.tags.filter(isConstraint) : []));
    return [
      ...(takesContext(argument) ? ["Context<T>"] : []),
      ...(source === ALWAYS_ABSENT ? ["@internal"] : []),
      ...tags.filter((tag) => !isThirdParty(tag)).map((tag) => `@${tag.name} ${firstLineOf(tag)}`.trim()),
    ].map((guard) => `\`${guard}\` on \`${name}\``);
  });
}

/** The most guards that one message lists. */
const MOST_LISTED = 8;

function listGuards(reader: Reader, trails: Trail[]): string {
  const guards = trails.flatMap((trail) => [...approvalsOf(reader.engine, trail), ...parameterGuardsOf(reader, trail)]);
  const listed = [...new Set(guards)];
  return [...listed.slice(0, MOST_LISTED), ...(listed.length > MOST_LISTED ? ["…"] : [])].join(", ");
}

const withCallees = (engine: Engine, reach: Reach, trail: Trail): Trail[] => [
  trail,
  ...calleesOf(engine, reach, trail).map((callee) => callee.trail),
];

const unknownsOf = ({ unknowns, doubts }: Trail): ts.Node[] => [...unknowns, ...doubts];

const isWithin = (inner: ts.Node, outer: ts.Node): boolean =>
  inner.getSourceFile() === outer.getSourceFile() && outer.pos <= inner.pos && inner.end <= outer.end;

export const shownName = (engine: Engine, node: ts.Node): string =>
  isFunction(engine, node) ? "a function" : `\`${node.getText().replace(/\s*\n\s*/g, "")}\``;

/** Whether to read or set a property may run a `@destructive` getter or setter. */
function isDestructiveAccessor(engine: Engine, node: ts.Node): boolean {
  const [owner, key] = [ownerOfAccess(engine, node), accessedKey(engine, node)];
  const declarations = owner && key !== undefined ? declarationsOfKey(engine, engine.typeAt(owner), key) : [];
  return declarations.some(
    (each) => engine.is(each, "GetAccessor", "SetAccessor") && saysDestructive(docsOf(engine, each)),
  );
}

const mentionsIn = (engine: Engine, reach: Reach, { call, trail }: Pick<ReadTool, "call" | "trail">): Mention[] =>
  trail.bodies.flatMap((body) =>
    isThirdParty(body.fn) || !reach.hasApprovals()
      ? []
      : referencesIn(engine, body.fn, call).map((name) => ({ ...body, name })),
  );

/** The functions that the tool's bodies name, other than by wrapping them. */
function namedIn(engine: Engine, reach: Reach, mentions: Mention[], callees: Callee[]): Named[] {
  const isWrapped = (node: ts.Node): boolean =>
    callees.some(({ name }) => name.pos === node.pos && isWithin(node, name));
  return mentions.flatMap(({ name, fn, route }) => {
    const members = trailsOfMembers(engine, reach, name).map((trail) => ({
      name: wholeOf(engine, name).parent,
      trail,
    }));
    if (isOnlyOwner(engine, name) || isWrapped(name)) return members;
    const trail = trailOfNew(engine, reach, name) ?? trailOfName(engine, reach, name, route.calls);
    if (!trail) return members;
    // A callback's parameter, such as a promise's `resolve`, gets its value from within the body, which is read anyway.
    const isLocal = declarationsAt(engine, name).some((each) => engine.is(each, "Parameter") && isWithin(each, fn));
    return isLocal ? members : [...members, { name, trail }];
  });
}

/** `deps.send` is not the `remove` of `{ send, remove }`. */
function mayShareKey(engine: Engine, unknown: ts.Node, value: ts.Node): boolean {
  const member = isMember(engine, value) ? value : value.parent;
  const [wanted, key] = [accessedKey(engine, unknown), isMember(engine, member) ? nameOf(member) : undefined];
  return wanted === undefined || key === undefined || wanted === key;
}

/** Where the tool calls a function that is unknown, a guarded one that fits it and is handed on nearby may be that one. */
function findHandedGuard(
  reader: Reader,
  reach: Reach,
  call: ts.CallExpression,
  unknowns: ts.Node[],
  own: Trail[],
): Bypass[] {
  const { engine } = reader;
  if (unknowns.length === 0 || !reach.hasGuards()) return [];
  const further: ts.Node[] = [];
  const read = new Set(own.flatMap(({ declarations }) => declarations));
  for (const name of handedOnNear(engine, unknowns, call)) {
    const type = engine.typeAt(name);
    const fits = (wanted: Type): boolean =>
      engine.signaturesOf(wanted).length === 0 || engine.isAssignable(type, wanted);
    const isCallable = engine.signaturesOf(type).length > 0;
    const unknown =
      isCallable &&
      unknowns.find((node) => mayShareKey(engine, node, name) && membersOf(engine, engine.typeAt(node)).some(fits));
    const trail = unknown && trailOfName(engine, reach, name);
    if (!trail) continue;
    const trails = withCallees(engine, reach, trail);
    further.push(...trails.flatMap(unknownsOf));
    const guards = !trail.declarations.every((each) => read.has(each)) && listGuards(reader, trails);
    if (!guards) continue;
    const problem = problems.unknownCallee(describeUnknown(unknown), `${shownName(engine, name)}, which has ${guards}`);
    return [{ problem, place: call.arguments[0] ?? call }];
  }
  // What is handed on here may itself be an unknown function, from another file or under another key.
  const all = [...new Set([...unknowns, ...further])];
  return further.some((node) => !unknowns.includes(node)) ? findHandedGuard(reader, reach, call, all, own) : [];
}

/** Finds the guarded functions that a tool's body names, and gives every function that it names too. */
export function findNamedGuards(
  reader: Reader,
  reach: Reach,
  tool: Omit<ReadTool, "hasAnyName">,
  problemOf: (name: string, guards: string) => Problem,
): { bypasses: Bypass[]; named: Named[] } {
  const { engine } = reader;
  const bypassOf = (name: ts.Node, trails: Trail[]): Bypass => ({
    problem: problemOf(shownName(engine, name), listGuards(reader, trails)),
    place: name,
    fn: trails[0]?.implementation,
  });
  // A wrapper takes on its callee's tags, but a rule is code, and cannot be copied.
  const wrapped = tool.callees.filter(({ trail }) => rulesOf(engine, trail, tool.restated).length > 0);
  const mentions = mentionsIn(engine, reach, tool);
  const named = namedIn(engine, reach, mentions, tool.callees);
  const bypasses: Bypass[] = [
    ...wrapped.map(({ name, trail }) => bypassOf(name, [trail])),
    ...mentions
      .filter(({ name }) => isDestructiveAccessor(engine, name))
      .map(({ name }) => ({
        problem: problemOf(shownName(engine, name), "`@destructive`"),
        place: name,
      })),
    ...named.flatMap(({ name, trail }) => {
      const trails = trail.tools.length > 0 ? withCallees(engine, reach, trail) : [trail];
      return trails.some((each) => approvalsOf(engine, each, tool.restated).length > 0) ? bypassOf(name, trails) : [];
    }),
  ];
  // One error for each function is enough, however often it is called.
  const isFirst = ({ problem, fn }: Bypass, at: number): boolean =>
    bypasses.findIndex((each) => each.problem.text === problem.text || (fn && each.fn === fn)) === at;
  return { bypasses: bypasses.filter(isFirst), named };
}

/** The guards that a tool's body would go past, unless the tool states guards of its own. */
export function findBypasses(reader: Reader, reach: Reach, tool: ReadTool): Bypass[] {
  const { bypasses, named } = findNamedGuards(reader, reach, tool, problems.bypassedGuards);
  if (bypasses.length > 0) return bypasses;
  const [anyFunction] = tool.hasAnyName ? tool.callees.flatMap(({ trail }) => trail.unknowns) : [];
  if (anyFunction)
    return [{ problem: problems.unknownCallee(describeUnknown(anyFunction), "any function"), place: anyFunction }];
  const own = [tool.trail, ...tool.callees.map(({ trail }) => trail)];
  const unknowns = [...own, ...named.map(({ trail }) => trail)].flatMap(unknownsOf);
  return findHandedGuard(reader, reach, tool.call, unknowns, own);
}
