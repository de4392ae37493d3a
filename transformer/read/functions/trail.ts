// Follows the argument of `tool()` back to the function, by declarations alone. Each step is given a node and the route
// that led to it, and gives back what it found from there on. No step changes anything.
import type * as ts from "typescript";
import { docsOf, docsOfFunction, receiverOf } from "../../comments/functions.js";
import { guardsOf } from "../../comments/tags.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import { isToolCall, isToolType } from "../../find/calls.js";
import {
  accessedKey,
  alternativesIn,
  boundKey,
  declarationsAt,
  hasModifier,
  isAssignment,
  isConstVariable,
  isFunction,
  nameOf,
  nameText,
  originOf,
  ownerOfAccess,
  signatureAt,
  skipTransparent,
  usesOf,
  valueOfDeclaration,
} from "../../syntax.js";
import { declarationsOfKey, isMember } from "../inheritance.js";
import { memberNamed } from "../types/members.js";
import {
  asLayer,
  combine,
  type Follow,
  type Found,
  NOTHING,
  type ParameterList,
  type Route,
  related,
  rerouted,
  type Trail,
  withDoubts,
  withOnlyGuards,
} from "./layers.js";
import {
  constructedValueOf,
  fixedMembersOf,
  isAmbient,
  isAssigned,
  isKnownMember,
  isType,
  type Relative,
  relativesOf,
} from "./owners.js";
import { parametersAt, writtenParametersOf } from "./parameters.js";
import type { Reach } from "./reach.js";
import { followWrapping, unbind } from "./wrappers.js";

/** The function itself, or an object and the `key` of its member. */
export interface Start extends Pick<Trail, "signature" | "parameters"> {
  node: ts.Node;
  key?: string | undefined;
  /** The calls that made the function in whose body the `node` stands. */
  calls?: Route["calls"] | undefined;
  /** Whether to ask if the `node` is a tool. One that is given to `tool()` itself keeps its options at run time. */
  mayBeTool?: boolean;
}

/** `owner.key`, however it is written. */
interface Access {
  node: ts.Node;
  owner: ts.Node;
  key: string;
  declarations: readonly ts.Node[];
}

const unknown = (node: ts.Node): Found => combine({ unknowns: [node] });

class Follower implements Follow {
  constructor(
    readonly engine: Engine,
    private readonly reach: Reach,
    private readonly start: Start,
  ) {}

  expression(expression: ts.Node, route: Route): Found {
    const node = skipTransparent(this.engine, expression);
    if (isFunction(this.engine, node) && node === expression) return this.declaration(node, route);
    if (route.passed.includes(expression)) return NOTHING;
    const found = this.#value(node, { ...route, passed: [...route.passed, expression] });
    const isCast = node !== expression && expression !== this.start.node;
    return isCast ? combine({ lists: [this.#listOf(expression, route)] }, found) : found;
  }

  possibleTool(node: ts.Node, route: Route): Found {
    const found = this.expression(node, route);
    const isUnseenTool = found.tools.length === 0 && isToolType(this.engine, this.engine.typeAt(node));
    return isUnseenTool ? combine(found, { tools: [{ isHidden: route.isHidden }] }) : found;
  }

  declaration(declaration: ts.Node, route: Route, owner?: ts.Node): Found {
    const { engine } = this;
    const found = this.#declarationAlone(declaration, route);
    const member = engine.is(declaration, "FunctionType") ? declaration.parent : declaration;
    if (found === NOTHING || !(isMember(engine, member) || engine.is(member, "CallSignature"))) return found;
    const relatives = relativesOf(engine, this.reach, member, owner).map((each) => this.#relative(each, route));
    return combine(found, this.#holderOf(member, route), ...relatives);
  }

  /** The member that `toolsOf()` names. */
  memberOf(object: ts.Node, key: string, route: Route): Found {
    const { engine } = this;
    const declarations = declarationsOfKey(engine, engine.typeAt(object), key);
    const found = this.#access({ node: object, owner: object, key, declarations }, route);
    // In `makeCrud<User>(repo)`, the factory's type arguments are those of its methods.
    const reference = originOf(engine, object);
    if (!engine.is(reference, "CallExpression", "NewExpression")) return found;
    const generic = engine.is(reference, "NewExpression")
      ? declarationsAt(engine, reference.expression)[0]
      : signatureAt(engine, reference.expression)?.declaration;
    return combine(found, { instantiations: [{ generic, reference }] });
  }

  #value(node: ts.Node, route: Route): Found {
    const { engine } = this;
    const { is } = engine;
    if (isFunction(engine, node)) return this.declaration(node, route);
    if (is(node, "NullKeyword") || nameText(node) === "undefined") return NOTHING;
    if (is(node, "Identifier") || accessedKey(engine, node) !== undefined) return this.#name(node, route);
    if (is(node, "CallExpression")) return this.#call(node, route);
    if (is(node, "AwaitExpression")) return this.expression(node.expression, route);
    if (is(node, "ExpressionWithTypeArguments")) {
      const generic = signatureAt(engine, node.expression)?.declaration;
      return combine({ instantiations: [{ generic, reference: node }] }, this.expression(node.expression, route));
    }
    const choices = alternativesIn(engine, node)?.map((each) => this.#asRelated(each, route));
    return choices ? combine({ work: { isChosen: true } }, ...choices) : unknown(node);
  }

  #asRelated(expression: ts.Node, route: Route): Found {
    return asLayer(related(route), this.expression(expression, related(route)));
  }

  #name(node: ts.Node, route: Route): Found {
    const { engine } = this;
    const [owner, key = ""] = [ownerOfAccess(engine, node), accessedKey(engine, node)];
    const symbol = engine.is(node, "ElementAccessExpression") ? undefined : engine.symbolAt(node);
    const all = owner && !symbol ? declarationsOfKey(engine, engine.typeAt(owner), key) : engine.declarationsOf(symbol);
    const declarations = all.filter((each) => !isType(engine, each));
    const named = { work: { name: nameOf(node) ?? nameText(node) } };
    if (declarations.length === 0 && symbol && engine.isFromStandardLibrary(symbol)) return combine(named);
    if (owner) return combine(this.#access({ node, owner, key, declarations }, route), named);
    const [first] = declarations;
    if (engine.is(first, "Parameter")) return combine(this.#parameter(first, node, route), named);
    return combine(first ? this.#declarations(declarations, route) : unknown(node), named);
  }

  /** The declarations of one name: a function's overloads, or a member of each type in a union. */
  #declarations(declarations: readonly ts.Node[], route: Route, owner?: ts.Node): Found {
    const { engine } = this;
    const main = declarations.find((each) => each === this.start.signature.declaration) ?? declarations[0];
    const others = declarations.flatMap((other) => {
      if (other === main || engine.is(other, "ModuleDeclaration")) return [];
      const isOverload = other.parent === main?.parent && !(other as ts.FunctionDeclaration).body;
      const found =
        isOverload && !isAssigned(engine, other)
          ? combine({ docs: docsOfFunction(engine, other) })
          : this.declaration(other, related(route), owner);
      return asLayer(related(route), found);
    });
    return combine(main ? this.declaration(main, route, owner) : {}, ...others);
  }

  #access({ node, owner, key, declarations }: Access, route: Route): Found {
    const { engine } = this;
    const fixed = fixedMembersOf(engine, this.reach, owner, key);
    if (declarations.length === 0) {
      // `Record<"a" | "b", Fn>` names its keys. One that takes any key is there to be added to.
      const isNamed = fixed && memberNamed(engine, engine.typeAt(owner), key);
      return isNamed ? this.#declarations(fixed, route, owner) : unknown(node);
    }
    const isKnown = fixed || declarations.every((each) => isKnownMember(engine, each, owner));
    return isKnown ? this.#declarations(declarations, route, owner) : unknown(node);
  }

  /** A parameter is known only within a wrapper or a factory, where the call that led here gives its value. */
  #parameter(parameter: ts.ParameterDeclaration, use: ts.Node, route: Route): Found {
    const { engine } = this;
    const { parent: maker, initializer } = parameter;
    const given = route.calls.findLast((each) => each.maker === maker)?.call.arguments;
    const isSet = ({ parent }: ts.Node): boolean =>
      isAssignment(engine, parent) && nameText(parent.left) === nameOf(parameter);
    if (
      !given ||
      given.some((each) => engine.is(each, "SpreadElement")) ||
      usesOf(engine, parameter, maker).some(isSet)
    )
      return unknown(use);
    const argument = given[writtenParametersOf(maker).indexOf(parameter)];
    // The call's own step follows every function among its arguments.
    const others = argument && signatureAt(engine, argument) ? [] : [argument ?? [], initializer ?? []].flat();
    return combine({ work: { mayBeBound: true } }, ...others.map((each) => this.#asRelated(each, route)));
  }

  #declarationAlone(declaration: ts.Node, outer: Route): Found {
    const { engine } = this;
    if (outer.passed.includes(declaration)) return NOTHING;
    const route = { ...outer, passed: [...outer.passed, declaration] };
    const name = nameOf(declaration);
    const assignments = isMember(engine, declaration) ? this.reach.assignmentsTo(declaration) : [];
    const assigned = assignments.map((each) => {
      const value = constructedValueOf(engine, each);
      return value ? this.#asRelated(value, route) : unknown(each);
    });
    const { parameters, body } = declaration as Partial<ts.ArrowFunction>;
    if (parameters && !engine.is(declaration, "GetAccessor", "SetAccessor")) {
      const fn = body && (declaration as ts.ArrowFunction);
      const [docs, lists] = [docsOfFunction(engine, declaration), [this.#listOf(declaration, route)]];
      const bodies = fn ? [{ fn, route }] : [];
      return combine(
        { docs, lists, bodies, declarations: [declaration], work: { name, implementation: fn } },
        ...assigned,
      );
    }
    const type = engine.typeNodeOf(declaration);
    const lists = type ? [this.#listOf(type, route)] : [];
    const held = { docs: docsOf(engine, declaration), lists, declarations: [declaration], work: { name } };
    return combine(held, this.#valueHeldBy(declaration, route, assigned.length > 0), ...assigned);
  }

  #valueHeldBy(declaration: ts.Node, route: Route, isConstructed: boolean): Found {
    const { engine } = this;
    const { is } = engine;
    const assignment = is(declaration, "BinaryExpression") ? declaration : declaration.parent;
    const value = isAssigned(engine, declaration)
      ? (assignment as ts.BinaryExpression).right
      : valueOfDeclaration(engine, declaration);
    if (value) return this.expression(value, route);
    if (is(declaration, "BindingElement")) return this.#destructured(declaration, route);
    const canBeSet = is(declaration, "VariableDeclaration") && !isConstVariable(engine, declaration);
    const isOnlyDeclared =
      is(declaration, "PropertySignature") ||
      hasModifier(engine, declaration, "AbstractKeyword") ||
      (isAmbient(engine, declaration) && (!canBeSet || isThirdParty(declaration)));
    return combine({ work: { mayBeBound: true } }, isOnlyDeclared || isConstructed ? {} : unknown(declaration));
  }

  /** `const { remove } = service` is `service.remove`. */
  #destructured(element: ts.BindingElement, route: Route): Found {
    const { engine } = this;
    const holder = element.parent.parent;
    const key = boundKey(engine, element);
    const owner = isConstVariable(engine, holder) ? holder.initializer : undefined;
    const isTypedParameter = engine.is(holder, "Parameter") && engine.typeNodeOf(holder);
    if (key === undefined || element.initializer || !(owner || isTypedParameter)) return unknown(element);
    const declarations = declarationsOfKey(engine, engine.typeAt(owner ?? element.parent), key);
    return this.#access({ node: element, owner: owner ?? element.parent, key, declarations }, route);
  }

  /** `@destructive` on a class or an object holds for each of its methods. */
  #holderOf({ parent }: ts.Node, route: Route): Found {
    const { engine } = this;
    const isLiteral = engine.typeNodeOf(parent.parent) === parent || engine.is(parent, "ObjectLiteralExpression");
    const docs = docsOf(engine, isLiteral ? parent.parent : parent).map(guardsOf);
    return asLayer(related(route), combine({ docs }));
  }

  #relative({ node, kind }: Relative, outer: Route): Found {
    const route = related(outer);
    const own =
      kind === "sibling"
        ? combine({ docs: docsOfFunction(this.engine, node).map(guardsOf) })
        : this.#declarationAlone(node, route);
    const found = combine(asLayer(route, own), this.#holderOf(node, route));
    if (kind === "base") return { ...found, bodies: [], unknowns: [] };
    if (kind === "actual") return found;
    return withDoubts(kind === "lookalike" ? withOnlyGuards(found) : found);
  }

  #call(call: ts.CallExpression, route: Route): Found {
    const { engine } = this;
    const bound = unbind(engine, call);
    if (bound) {
      const inner = rerouted(route, { isHidden: true }, (at) => at + bound.boundArguments);
      const work = { isWrapped: bound.boundArguments > 0, mayBeBound: true };
      return combine({ work }, asLayer(inner, this.possibleTool(bound.target, inner)));
    }
    const [fn] = call.arguments;
    if (fn && isToolCall(engine, call)) {
      const tools = [{ call, isHidden: route.isHidden }];
      return combine({ tools, docs: receiverOf(engine, call).docs }, this.expression(fn, route));
    }
    const lists = call === this.start.node ? [] : [this.#listOf(call, route)];
    return combine({ lists }, followWrapping(this, call, route));
  }

  #listOf(node: ts.Node, { positions }: Route): ParameterList {
    const { signature, parameters } = this.start;
    const isOwn = node === signature.declaration && !signature.hasRestParameter;
    const all =
      isOwn && parameters.length === signature.parameters.length ? parameters : parametersAt(this.engine, node);
    const reached = parameters.map(({ isRest }, at) => {
      const position = positions[at];
      const found = position === undefined ? undefined : all[isRest ? Math.min(position, all.length - 1) : position];
      return found?.isRest === isRest ? found : undefined;
    });
    return { all, reached };
  }
}

export function followFunction(engine: Engine, reach: Reach, start: Start): Trail {
  const { signature, parameters, node, key, calls = [], mayBeTool } = start;
  const follower = new Follower(engine, reach, start);
  const route: Route = { role: "own", positions: parameters.map((_, at) => at), isHidden: false, calls, passed: [] };
  const followValue = (): Found => (mayBeTool ? follower.possibleTool(node, route) : follower.expression(node, route));
  let found = key === undefined ? followValue() : follower.memberOf(node, key, route);

  // Where the syntax did not lead to the declaration that the checker names, that one is added.
  const origin = (parameters[0]?.declaration?.parent ?? signature.declaration) as ts.SignatureDeclaration | undefined;
  if (origin?.parameters && !found.declarations.includes(origin) && found.unknowns.length === 0) {
    const written: unknown[] = writtenParametersOf(origin);
    const places = parameters.map(({ declaration }) => written.indexOf(declaration));
    const last = { ...route, positions: places.map((at) => (at < 0 ? undefined : at)), passed: found.declarations };
    found = combine(found, asLayer(last, follower.declaration(origin, last)));
  }
  const { layers, declarations, bodies, instantiations, tools, unknowns, doubts, work } = asLayer(route, found);
  return { signature, parameters, layers, declarations, bodies, instantiations, tools, unknowns, doubts, ...work };
}
