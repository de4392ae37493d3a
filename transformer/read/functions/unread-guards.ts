// One `tool()` call has one schema. If it may be given a function whose guards that schema lacks, the build stops.
import type * as ts from "typescript";
import type { ArgumentSource } from "../../../runtime/compiled/format.js";
import type { Tag } from "../../comments/parse.js";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import { isToolType } from "../../find/calls.js";
import { isFunction, nameText } from "../../syntax.js";
import { docsOfParameter } from "../types/operators.js";
import type { Reader } from "../types/reader.js";
import type { Traced } from "./counterparts.js";
import { isContext, isSupplied } from "./hidden.js";
import type { FunctionTrail } from "./layers.js";
import { constraintsOn, couldHold, ownConstraintsOn } from "./lost-guards.js";
import { listParameters } from "./parameters.js";
import { possibleFunctions } from "./possible-functions.js";
import { docsOf, docsOfFunction, receiverOf } from "./receiver.js";
import { signatureAt } from "./wrappers.js";

interface Subject {
  traced: Traced;
  trail: FunctionTrail;
  sources: ArgumentSource[];
  /** Whether the tool says for itself if it needs approval. */
  decidesApproval: boolean;
}

function guardOfParameters(reader: Reader, { traced, sources }: Subject, declaration: ts.Node): string | undefined {
  const { engine } = reader;
  const signature = signatureAt(engine, declaration);
  const parameters = signature ? listParameters(engine, signature) : [];
  // A function that needs more arguments than the tool has is behind a wrapper, which supplies some of them.
  if (parameters.filter(({ optional }) => !optional).length > traced.parameters.length) return undefined;
  for (const [at, parameter] of parameters.entries()) {
    const own = traced.parameters[at];
    if (!own || !parameter.declaration || isSupplied(sources[at])) continue;
    if (isContext(reader, parameter) && couldHold(engine, own.type, parameter.type)) return "`Context<T>` parameter";
    const held = ownConstraintsOn(reader, traced, own);
    const isLost = (tag: Tag): boolean => !held.some(({ name, text }) => name === tag.name && text === tag.text);
    const { docs, members } = docsOfParameter(engine, parameter.declaration);
    const lost = constraintsOn(reader, [parameter], [...docs, ...members]).find(isLost);
    if (lost) return `\`@${lost.name}\``;
  }
  return undefined;
}

export function findUnreadGuard(reader: Reader, subject: Subject, argument: ts.Expression): Problem | undefined {
  const { engine } = reader;
  if (isFunction(engine, argument)) return undefined;
  for (const declaration of possibleFunctions(engine, argument)) {
    if (subject.trail.layers.some(({ declarations }) => declarations.includes(declaration))) continue;
    const isCallable = (declaration as ts.SignatureDeclaration).parameters !== undefined;
    const docs = isCallable ? docsOfFunction(engine, declaration) : docsOf(engine, declaration);
    const isDestructive =
      !subject.decidesApproval &&
      docs.some(({ tags }) => tags.some(({ name, text }) => name === "destructive" && text !== "false")) &&
      !isToolType(engine, engine.typeAt(declaration));
    const guard = isDestructive ? "`@destructive`" : isCallable && guardOfParameters(reader, subject, declaration);
    if (!guard) continue;
    const name = nameText((declaration as ts.NamedDeclaration).name) ?? receiverOf(engine, declaration).name;
    return problems.unreadGuard(name ? `\`${name}\`` : "one", guard);
  }
  return undefined;
}
