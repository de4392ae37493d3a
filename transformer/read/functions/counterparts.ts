// One argument may be declared many times on its way to the function: by a type, a wrapper, an interface and the body.
// This pairs those declarations with the tool's parameters, and files each `@param` tag under the tool's own name.
import type * as ts from "typescript";
import type { ArgumentSource } from "../../../runtime/compiled/format.js";
import type { Doc, Tag } from "../../comments/parse.js";
import { guardsOf, type MemberDoc, memberDocsOf } from "../../comments/tags.js";
import type { Engine } from "../../engines/engine.js";
import type { Parameter } from "./parameters.js";
import { hasInitializers, type Refinement } from "./refinements.js";
import type { FunctionLayer, Trail } from "./trail/layers.js";

export interface TracedParameter extends Parameter {
  /** Every declaration of this argument. Where they disagree, the last one wins. */
  counterparts: (Parameter & { isRelated?: boolean })[];
  /** The one that the function's body uses, which in `const f: Handler = (a = 1) => …` is not its `declaration`. */
  implementation: ts.ParameterDeclaration | undefined;
  /** Set where the argument may end up in a parameter whose default cannot be read. */
  mayHaveUnseenDefaults?: boolean;
  /** What it takes on from the parameters that the function's body passes it to. */
  loan?: Refinement;
  /** Set where one of those is hidden from the model, and so this one is too. */
  hiddenAs?: ArgumentSource;
}

interface Traced {
  parameters: TracedParameter[];
  /** The nearest to the `tool()` call first. */
  docs: Doc[];
  members: MemberDoc[];
  /** The constraints that follow no `@param` tag. */
  strays: Tag[];
}

export function declaredOnce(parameter: Parameter): TracedParameter {
  // This runs for nearly every parameter, and a spread is slower.
  const { name, type, optional, isRest, declaration } = parameter;
  return { name, type, optional, isRest, declaration, counterparts: [parameter], implementation: declaration };
}

function traceParameter(engine: Engine, trail: Trail, own: Parameter, at: number): TracedParameter {
  const { layers, implementation } = trail;
  const isOwn = (other: Parameter | undefined): boolean => !!other && other.declaration === own.declaration;
  const isOnlyOwn = ({ role, lists }: FunctionLayer): boolean =>
    role === "own" && lists.every(({ reached }) => isOwn(reached[at]));
  // Most tools are one plain function, which declares each argument once.
  if (own.declaration && own.declaration.parent === implementation && layers.every(isOnlyOwn)) return declaredOnce(own);

  /** What the argument is in each of the layers that have a role, the nearest layer first. */
  const reachedAs = (role: FunctionLayer["role"]): Parameter[][] =>
    layers.filter((layer) => layer.role === role).map(({ lists }) => lists.flatMap(({ reached }) => reached[at] ?? []));
  // A wrapper typed as `typeof charge` has the declarations of `charge`, without being proved to pass them on.
  const isBorrowed = layers.some(
    ({ lists, positions }) => positions[at] === undefined && lists.some(({ all }) => all.some(isOwn)),
  );
  const wrapped = reachedAs("wrapped");
  const certain = [isBorrowed ? [] : [own], ...wrapped.toReversed(), ...reachedAs("own").toReversed()].flat();
  const related = reachedAs("related").flat();
  const counterparts = [...related.map((each) => ({ ...each, isRelated: true })), ...certain].filter(
    ({ declaration }, index, all) => all.findLastIndex((other) => other.declaration === declaration) === index,
  );

  const inBody = certain.find(({ declaration }) => declaration && declaration.parent === implementation);
  const inner = (wrapped.flat().includes(inBody as Parameter) ? inBody : wrapped.flat().at(-1)) ?? own;
  const isTyped = inner.declaration && (engine.typeNodeOf(inner.declaration) || inner.declaration.initializer);
  return {
    ...own,
    name: inner.name,
    declaration: isTyped ? inner.declaration : own.declaration,
    counterparts,
    implementation: (inBody ?? inner).declaration,
    mayHaveUnseenDefaults: !implementation || (!inBody && implementation.parameters.some(hasInitializers)),
  };
}

/** One comment can be reached by several routes. */
const isSameComment = (a: Doc, b: Doc): boolean =>
  a.tags[0]?.start === b.tags[0]?.start && a.tags[0]?.file === b.tags[0]?.file && a.description === b.description;

/** `ownDocs` are the comments of the `tool()` call itself, and `lastDocs` those of a function that makes the tool. */
export function traceParameters(engine: Engine, trail: Trail, ownDocs: Doc[] = [], lastDocs: Doc[] = []): Traced {
  const { layers } = trail;
  const parameters = trail.parameters.map((own, at) => traceParameter(engine, trail, own, at));
  const traced: Traced = { parameters, docs: [], members: [], strays: [] };

  /** The tag under the tool's name for its parameter; `undefined` if no argument is proved to be that parameter. */
  function rename(member: MemberDoc, layer: FunctionLayer): MemberDoc | undefined {
    const { lists, role } = layer;
    const [name] = member.path;
    const isNearest = layer === layers[0];
    if (isNearest && parameters.some((each) => each.name === name)) return member;
    for (const { all, reached } of isNearest ? layers.flatMap((each) => each.lists) : lists) {
      const at = reached.findIndex((each) => each && each.name === name);
      if (at >= 0) return { ...member, path: [parameters[at]?.name ?? (name as string), ...member.path.slice(1)] };
      if (all.some((each) => each.name === name)) return undefined;
    }
    // Any other name is that of a destructured parameter or of a property, or else a mistake.
    const reached = lists.flatMap((list) => list.reached.filter((each) => each !== undefined));
    const applies = role === "own" || reached.some((each) => role === "wrapped" || each.name === undefined);
    return applies ? member : undefined;
  }

  function add(docs: readonly Doc[], layer: FunctionLayer): void {
    const isRelated = layer.role === "related";
    for (const whole of docs) {
      const doc = isRelated ? { ...guardsOf(whole), description: whole.description } : whole;
      if (traced.docs.some((other) => isSameComment(doc, other))) continue;
      traced.docs.push(doc);
      const { members, strays } = memberDocsOf(doc, ["param"]);
      if (!isRelated) traced.strays.push(...strays);
      traced.members.push(...members.flatMap((member) => rename(member, layer) ?? []));
    }
  }

  const nearest = layers[0] as FunctionLayer;
  add(ownDocs, nearest);
  for (const layer of layers) add(layer.docs, layer);
  add(lastDocs, nearest);
  return traced;
}
