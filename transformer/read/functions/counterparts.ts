// One argument may be declared many times on its way to the function: by a type, a wrapper, an interface and the body.
// This pairs those declarations with the tool's parameters, and files each `@param` tag under the tool's own name.
import type * as ts from "typescript";
import type { Doc, Tag } from "../../comments/parse.js";
import { guardsOf, type MemberDoc, memberDocsOf } from "../../comments/tags.js";
import type { Engine } from "../../engines/engine.js";
import { isFunction } from "../../syntax.js";
import type { Layer } from "./layers.js";
import { listParameters, type Parameter, parametersAsWritten } from "./parameters.js";
import { hasInitializers } from "./refinements.js";
import type { ToolFunction } from "./signature.js";
import { signatureAt } from "./wrappers.js";

export interface TracedParameter extends Parameter {
  /** Every declaration of this argument. Where they disagree, the last has its way. */
  counterparts: (Parameter & { isRelated?: boolean })[];
  /** The one that the function's body uses, which in `const f: Handler = (a = 1) => …` is not its `declaration`. */
  implementation: ts.ParameterDeclaration | undefined;
  /** Set where the argument may end up in a parameter whose default cannot be read. */
  mayHaveUnseenDefaults: boolean;
}

/** The parameters of a function behind a wrapper that no argument is proved to reach. */
export interface Unreached {
  /** Each with its `@param` tags. */
  parameters: (Parameter & { members: MemberDoc[] })[];
  /** The positions of the tool's arguments that may reach them. */
  suspects: number[];
}

export interface Traced {
  parameters: TracedParameter[];
  /** The nearest to the `tool()` call first. */
  docs: Doc[];
  members: MemberDoc[];
  /** The constraints that follow no `@param` tag. */
  strays: Tag[];
  unreached: Unreached[];
}

/** A layer with each of its parameter lists, and what the tool's arguments are in each. */
interface ReadLayer extends Layer {
  lists: { all: Parameter[]; reached: (Parameter | undefined)[] }[];
}

function readLayer(engine: Engine, { signature, parameters }: ToolFunction, layer: Layer): ReadLayer {
  const lists = layer.declarations.map((node) => {
    const own = node === signature.declaration ? signature : signatureAt(engine, node);
    // The type of an overloaded function has no signature for its implementation.
    const isOverloaded =
      isFunction(engine, node) && node.body && own?.declaration !== node && own?.declaration?.parent === node.parent;
    const all = isOverloaded ? parametersAsWritten(engine, node) : own ? listParameters(engine, own) : [];
    const reached = parameters.map(({ isRest }, at) => {
      const position = layer.positionOf(at);
      const found = position === undefined ? undefined : all[isRest ? Math.min(position, all.length - 1) : position];
      return found?.isRest === isRest ? found : undefined;
    });
    return { all, reached };
  });
  return { ...layer, lists };
}

function traceParameter(
  engine: Engine,
  { parameters, trail }: ToolFunction,
  layers: ReadLayer[],
  at: number,
): TracedParameter {
  const own = parameters[at] as Parameter;
  const reachedIn = ({ lists }: ReadLayer): Parameter[] => lists.flatMap(({ reached }) => reached[at] ?? []);
  const isOwn = ({ declaration }: Parameter): boolean => declaration === own.declaration;
  const isOnlyOwn = ({ role, lists }: ReadLayer): boolean =>
    role === "own" && lists.every(({ reached }) => reached[at] && isOwn(reached[at]));
  // Most tools are one plain function, which declares each argument once.
  if (own.declaration && own.declaration.parent === trail.implementation && layers.every(isOnlyOwn))
    return { counterparts: [own], implementation: own.declaration, mayHaveUnseenDefaults: false, ...own };
  // A wrapper typed as `typeof charge` has the declarations of `charge`, without being proved to pass them on.
  const isBorrowed = layers.some(
    ({ lists, positionOf }) => positionOf(at) === undefined && lists.some(({ all }) => all.some(isOwn)),
  );
  const lenders = layers.filter(({ role }) => role !== "related");
  const related = layers.filter(({ role }) => role === "related").flatMap(reachedIn);
  const direct = lenders
    .filter(({ role }) => role === "own")
    .toReversed()
    .flatMap(reachedIn);
  const wrapped = lenders
    .filter(({ role }) => role === "wrapped")
    .map(reachedIn)
    .filter(({ length }) => length > 0);
  const certain = [...(isBorrowed ? [] : [own]), ...wrapped.toReversed().flat(), ...direct];
  const counterparts = [...related.map((each) => ({ ...each, isRelated: true })), ...certain].filter(
    ({ declaration }, index, all) => all.findLastIndex((other) => other.declaration === declaration) === index,
  );

  const inBody = certain.find(({ declaration }) => declaration && declaration.parent === trail.implementation);
  const inner = (wrapped.flat().includes(inBody as Parameter) ? inBody : wrapped.at(-1)?.at(-1)) ?? own;
  const isTyped = inner.declaration && (engine.typeNodeOf(inner.declaration) || inner.declaration.initializer);
  const { implementation } = trail;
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

/** `ownDocs` are the comments of the `tool()` call itself. */
export function traceParameters(engine: Engine, found: ToolFunction, ownDocs: Doc[]): Traced {
  const layers = found.trail.layers.map((layer) => readLayer(engine, found, layer));
  const parameters = found.parameters.map((_, at) => traceParameter(engine, found, layers, at));
  const traced: Traced = { parameters, docs: [], members: [], strays: [], unreached: [] };

  /** The tag under the tool's name for its parameter; `undefined` if no argument is proved to be that parameter. */
  function rename(member: MemberDoc, { lists, role }: ReadLayer, isNearest: boolean): MemberDoc | undefined {
    const [name, ...rest] = member.path;
    if (isNearest && parameters.some((each) => each.name === name)) return member;
    for (const { all, reached } of isNearest ? layers.flatMap((layer) => layer.lists) : lists) {
      const at = reached.findIndex((each) => each && each.name === name);
      if (at >= 0) return { ...member, path: [parameters[at]?.name ?? (name as string), ...rest] };
      if (all.some((each) => each.name === name)) return undefined;
    }
    // Any other name is that of a destructured parameter or of a property, or else a mistake.
    const reached = lists.flatMap((list) => list.reached.filter((each) => each !== undefined));
    const applies = role === "own" || reached.some((each) => role === "wrapped" || each.name === undefined);
    return applies ? member : undefined;
  }

  for (const layer of layers) {
    const isRelated = layer.role === "related";
    const dropped: MemberDoc[] = [];
    for (const whole of layer === layers[0] ? [...ownDocs, ...layer.docs] : layer.docs) {
      const doc = isRelated ? { ...guardsOf(whole), description: whole.description } : whole;
      if (traced.docs.some((other) => isSameComment(doc, other))) continue;
      traced.docs.push(doc);
      const { members, strays } = memberDocsOf(doc, ["param"]);
      if (!isRelated) traced.strays.push(...strays);
      for (const member of members) {
        const renamed = rename(member, layer, layer === layers[0]);
        (renamed ? traced.members : dropped).push(renamed ?? member);
      }
    }
    const suspects = parameters.flatMap((_, at) => (layer.positionOf(at) === undefined ? at : []));
    for (const { all, reached } of suspects.length > 0 ? layer.lists : []) {
      const membersOf = ({ name }: Parameter): MemberDoc[] =>
        dropped.filter(({ path }) => (name ? path[0] === name : !all.some((each) => each.name === path[0])));
      const missed = all.filter((each) => !reached.includes(each));
      traced.unreached.push({ parameters: missed.map((each) => ({ ...each, members: membersOf(each) })), suspects });
    }
  }
  return traced;
}
