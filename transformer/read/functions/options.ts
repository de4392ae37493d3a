import type * as ts from "typescript";
import type { Engine } from "../../engines/engine.js";
import { hasQuestionMark, nameText, originOf, valueOfDeclaration } from "../../syntax.js";
import { evaluateConstant } from "../constants.js";
import { declaredMembersOf } from "../types/members.js";

/** The second argument of a `tool()` call. */
export interface Options {
  /** Each option's value. Where only its type is known, that is its declaration. */
  values: Map<string | undefined, ts.Node>;
  /** Set where some part is made at run time, and so may hold other options too. */
  isOpen: boolean;
}

export function readOptions(engine: Engine, argument: ts.Expression | undefined): Options {
  const options: Options = { values: new Map(), isOpen: false };
  const seen = new Set<ts.Node>();

  function addMember(name: string | undefined, member: ts.Node): void {
    options.values.set(name, valueOfDeclaration(engine, member) ?? member);
  }

  function add(expression: ts.Expression): void {
    const node = originOf(engine, expression);
    if (seen.has(node) || nameText(node) === "undefined") return;
    seen.add(node);
    if (engine.is(node, "ObjectLiteralExpression")) {
      for (const member of node.properties) {
        if (engine.is(member, "SpreadAssignment")) add(member.expression);
        else addMember(nameText(member.name), member);
      }
      return;
    }
    options.isOpen = true;
    for (const symbol of declaredMembersOf(engine, engine.typeAt(node)))
      for (const declaration of engine.declarationsOf(symbol)) addMember(symbol.name, declaration);
  }

  if (argument) add(argument);
  return options;
}

/** A text option: its value where that is a constant, `""` where it is known only at run time, else `undefined`. */
export function textOption(engine: Engine, { values, isOpen }: Options, key: string): string | undefined {
  const node = values.get(key);
  if (!node) return isOpen ? "" : undefined;
  const value = evaluateConstant(engine, node);
  return typeof value === "string" ? value : "";
}

/** `hints: { destructive: true }` asks for approval, as the tag does. */
export function hintsDestructive(engine: Engine, { values }: Options): boolean {
  const hints = values.get("hints");
  const value = hints && readOptions(engine, hints as ts.Expression).values.get("destructive");
  return value !== undefined && isCertain(engine, value) && !engine.is(value, "FalseKeyword");
}

/** An option that is only declared, with a `?`, may not be there. */
const isCertain = (engine: Engine, value: ts.Node | undefined): boolean =>
  value !== undefined &&
  !(engine.is(value, "PropertySignature") && hasQuestionMark(engine, value)) &&
  nameText(value) !== "undefined";

export const isStated = (engine: Engine, { values }: Options, key: string): boolean =>
  isCertain(engine, values.get(key));

export const asksByOption = (engine: Engine, options: Options): boolean =>
  isStated(engine, options, "needsApproval") || hintsDestructive(engine, options);

/** Whether the `parameters` option may give some parameter an `enum`. */
function narrowsParameters(engine: Engine, { values }: Options): boolean {
  const parameters = values.get("parameters");
  const all = readOptions(engine, parameters as ts.Expression | undefined);
  const each = [...all.values.values()].map((node) => readOptions(engine, node as ts.Expression));
  return (all.isOpen && each.length === 0) || each.some((one) => one.values.has("enum"));
}

/** The options by which a tool may stop a call. */
export function approvalOptionsOf(engine: Engine, argument: ts.Expression | undefined): string[] {
  const options = readOptions(engine, argument);
  const isOn = (value: ts.Node | undefined): boolean => value !== undefined && !engine.is(value, "FalseKeyword");
  return [
    ...["needsApproval", "check"].filter((key) => isOn(options.values.get(key))),
    ...(hintsDestructive(engine, options) ? ["hints"] : []),
    ...(isStated(engine, options, "input") ? ["input"] : []),
    ...(narrowsParameters(engine, options) ? ["parameters"] : []),
  ];
}
