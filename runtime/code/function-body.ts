// A program is the body of an async function, but models also write scripts, and whole functions. This turns those into a
// body that does what they meant. It adds no line, so an error's line number stays the model's own.
import { tsPlugin } from "@sveltejs/acorn-typescript";
import { type AnyNode, type Expression, type Function as FunctionNode, Parser } from "acorn";
import { ToolError } from "../errors/tool-error.js";

const TypeScriptParser = Parser.extend(tsPlugin());

const isFunction = (node: AnyNode | null | undefined): node is AnyNode & FunctionNode =>
  !!node && /Function/.test(node.type) && "body" in node;

/** The functions that a statement declares, each with its name. */
function functionsIn(statement: AnyNode): [name: string, node: FunctionNode][] {
  const declared =
    statement.type === "VariableDeclaration" ? statement.declarations : [{ id: Object(statement).id, init: statement }];
  return declared.flatMap(({ id, init }) => (id?.type === "Identifier" && isFunction(init) ? [[id.name, init]] : []));
}

/** The name with which a chain of calls and properties begins, as `main` does in `main().catch(…)`. */
function rootOf(node: AnyNode): string | undefined {
  if (node.type === "CallExpression") return rootOf(node.callee);
  return node.type === "MemberExpression" ? rootOf(node.object) : node.type === "Identifier" ? node.name : undefined;
}

/** A script starts its work with `main();`, and expects the process to wait. A tool's call that is not awaited is left so. */
const startsWork = (node: Expression): boolean => node.type === "CallExpression" && rootOf(node) !== "tools";

/** Every node within some statements. */
function nodesIn(statements: AnyNode[]): AnyNode[] {
  const nodes = [...statements];
  for (const node of nodes) for (const child of Object.values(node).flat()) if (child?.type) nodes.push(child);
  return nodes;
}

/** QuickJS has no `Intl`, and ignores a locale and its options, so a date would come out on the wrong day. */
function refuseLocale(node: AnyNode): void {
  const member = node.type === "CallExpression" ? node.callee : node;
  if (member.type !== "MemberExpression") return;
  const { name: key, value: name = key } = Object(member.property);
  const given = node.type === "CallExpression" ? node.arguments.length : 0;
  const hasLocale =
    name === "localeCompare" ? given > 1 : given > 0 && /^toLocale(Date|Time)?String$|^toLocale\w+Case$/.test(name);
  if (!hasLocale && rootOf(member) !== "Intl") return;
  const what = hasLocale ? `${name} takes no locale or options` : "there is no Intl";
  throw new ToolError(`The sandbox has no locales or time zones, so ${what}. Use toISOString, toFixed or arithmetic.`);
}

function parse(code: string): AnyNode[] | undefined {
  try {
    const options = { allowReturnOutsideFunction: true, allowAwaitOutsideFunction: true, locations: true };
    return TypeScriptParser.parse(code, { ecmaVersion: "latest", ...options }).body.filter(
      ({ type }) => type !== "EmptyStatement",
    );
  } catch {
    // The sandbox then reports the mistake.
    return undefined;
  }
}

/** Throws a `ToolError` if the program's work is in a function that nothing calls, or if it needs a locale. */
export function toFunctionBody(code: string): string {
  const statements = parse(code);
  if (!statements) return code;
  const mentions = new Map<string, number>();
  for (const node of nodesIn(statements)) {
    refuseLocale(node);
    if (node.type === "Identifier") mentions.set(node.name, (mentions.get(node.name) ?? 0) + 1);
  }
  const uncalled = statements.flatMap(functionsIn).filter(([name]) => mentions.get(name) === 1);
  // A function may be declared below the line that calls it.
  const last = statements.findLast(({ type }) => type !== "FunctionDeclaration");
  const endsWithValue = last?.type === "ExpressionStatement" || last?.type === "ReturnStatement";

  const main = uncalled.find(([name]) => name === "main");
  if (main && main[1].params.length === 0 && !endsWithValue) return `${code}\n;return main();`;
  const [idle] =
    main ?? uncalled.find(([, { start, end }]) => !endsWithValue && /\btools\b/.test(code.slice(start, end))) ?? [];
  if (idle) throw new ToolError(`It defines ${idle}, but never calls it. Add: return await ${idle}()`);

  let body = "";
  let copied = 0;
  for (const statement of statements) {
    if (statement.type !== "ExpressionStatement") continue;
    const { expression } = statement;
    const isLast = statement === last;
    if (!isLast && !startsWork(expression)) continue;
    const text = code.slice(statement.start, statement.end).replace(/;$/, "");
    const isWholeProgram = isFunction(expression) && expression.params.length === 0;
    const value = `(${text})${isWholeProgram ? "()" : ""}`;
    // QuickJS would blame an error in a `return` on the line before.
    body +=
      code.slice(copied, statement.start) + (isLast ? `$last = ${value}; var $last; return $last;` : `await ${value};`);
    copied = statement.end;
  }
  return body + code.slice(copied);
}
