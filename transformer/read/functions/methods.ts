// Reads `toolsOf(object, ["name", …])` as one tool for each listed method.
import type * as ts from "typescript";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import { isThirdParty, type ReportFor } from "../../diagnostics/report.js";
import type { Engine, TypeSymbol } from "../../engines/engine.js";
import { isToolType } from "../../find/calls.js";
import type { ToolShape } from "../../shape.js";
import { evaluateConstant } from "../constants.js";
import { isPrivate, memberNamed } from "../types/members.js";
import { membersOf } from "../types/reader.js";
import { readFunction } from "./signature.js";
import { type Readers, readFoundTool } from "./tool.js";

interface MethodTool {
  key: string;
  shape: ToolShape;
  /** Whether the property holds a tool already, as in `charge = tool(…)`. */
  isTool: boolean;
}

/** A member of a `Record` has no declaration, so there its signature decides. */
function isFromPackage(engine: Engine, member: TypeSymbol, declarations: readonly ts.Node[]): boolean {
  if (declarations.length > 0) return declarations.every(isThirdParty);
  return engine
    .signaturesOf(engine.typeOfSymbol(member))
    .some(({ declaration }) => !declaration || isThirdParty(declaration));
}

/** Gives the methods that compile. */
export function readMethodTools(readers: Readers, call: ts.CallExpression, reportFor: ReportFor): MethodTool[] {
  const { engine, reach } = readers;
  const [object, list, options] = call.arguments;
  const names = list && evaluateConstant(engine, list);
  if (!object || !list || !Array.isArray(names) || !names.every((name) => typeof name === "string")) {
    reportFor("toolsOf")(problems.unlistedMethods(), list ?? call);
    return [];
  }
  const type = engine.typeAt(object);
  const [only, other] = membersOf(engine, type);
  const owner = (only && !other && (engine.constraintOf(only) ?? only)) || type;
  return names.flatMap((name) => {
    const refuse = (problem: Problem): [] => {
      reportFor(name)(problem, list);
      return [];
    };
    const member = memberNamed(engine, owner, name);
    const declarations = engine.declarationsOf(member);
    if (!member || isPrivate(engine, declarations))
      return refuse(problems.notAFunction("no public method of this object"));
    if (isFromPackage(engine, member, declarations)) return refuse(problems.installedMethod());
    const found = readFunction(engine, reach, object, member);
    if ("code" in found) return refuse(found);
    const shape = readFoundTool(readers, { call, trail: found, receiver: { name, docs: [] }, options }, reportFor);
    return { key: name, shape, isTool: isToolType(engine, engine.typeOfSymbol(member)) };
  });
}
