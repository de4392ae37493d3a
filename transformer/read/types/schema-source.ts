// Reads the source of another library's schema, to find what it says beyond the type that is inferred from it.
// The lists name what is known to be harmless. Anything else may describe or change a value.
import type * as ts from "typescript";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import { declarationsAt, isName, nameText, originOf, valueOfDeclaration } from "../../syntax.js";
import { memberNamed } from "./members.js";

export const words = (text: string): Set<string | undefined> => new Set(text.split(/\s+/));

/** The parts of zod, valibot, ArkType and Effect that say no more than the inferred type does. */
const TYPE_ONLY = words(`object strictObject looseObject string number boolean bigint date null undefined any unknown
  never void array tuple record partialRecord map set enum enum_ nativeEnum picklist literal union discriminatedUnion variant
  intersection intersect or and lazy optional exactOptional nullable nullish nonoptional extend merge pick omit partial required
  keyof strict strip passthrough loose catchall rest readonly brand unwrap extract exclude pipe type enumerated
  Struct String Number Boolean BigInt Null Undefined Any Unknown Never Void Array Tuple Record Enum Literal Literals Union
  NullOr UndefinedOr NullishOr optionalKey mutable mutableKey suspend`);

/** Those that only refuse values, and so can be enforced by a `check`. */
const RULE =
  /^(min|max|(non)?(positive|negative)|[gl]te?$|is[A-Z]|Int$|Finite$|NonEmpty|length|size|nonempty|u?int|safe(Integer)?$|finite|multipleOf|step|regex|includes|(start|end)sWith|(upp|low)ercase|refine|superRefine|check|custom|narrow|filter|makeFilter|forward|partialCheck|email|url|httpUrl|[gu]uid|cuid|ulid|nanoid|emoji|base64|hex|jwt|e164|hostname|ip|cidr|datetime|time|duration|iso)/i;

/** valibot's take a default as their second argument. */
const MAY_HAVE_DEFAULT = words("optional exactOptional nullable nullish");
const CHOICES = words("enum enum_ nativeEnum picklist literal enumerated Enum Literal Literals");

/** ArkType writes both in text, as in `"number = 1"`, `"string.trim"` and `"number > 0"`. */
const CHANGES_IN_TEXT = /(?<![<>=])=(?!=)|^@$|\|>|\.(trim|lower|upper|capitalize|normalize|parse)\b/;
const RULE_IN_TEXT = /[<>%/]|==|^:$|\w\.\w/;

/** A part of a schema that its inferred type lacks. */
export interface Extra {
  node: ts.Node;
  /** How a message names it. */
  text: string;
  isRule: boolean;
}

export const valuesIn = (engine: Engine, declarations: readonly ts.Node[]): ts.Node[] =>
  declarations.flatMap((declaration) => valueOfDeclaration(engine, declaration) ?? []);

export const isSchema = (engine: Engine, node: ts.Node): boolean =>
  ["~standard", "_def", "ast"].some((key) => memberNamed(engine, engine.typeAt(node), key));

/** The extras of some schemas, and of those that they are built from. */
export function extrasIn(engine: Engine, schemas: ts.Node[]): Extra[] {
  const extras: Extra[] = [];
  const seen = new Set<ts.Node>();
  const add = (node: ts.Node, text: string, isRule: boolean): void =>
    void extras.push({ node, text: `\`${text}\``, isRule });

  function visitCall({ expression: callee, arguments: given }: ts.CallExpression, within: string): void {
    visit(callee, within, true);
    const called = (callee as ts.PropertyAccessExpression).name ?? callee;
    const name = nameText(called) ?? "";
    const isOwnHelper = (originOf(engine, callee) as ts.ArrowFunction).body !== undefined;
    const isRule = !isOwnHelper && (RULE.test(name) || CHOICES.has(within));
    if (!isOwnHelper && (!TYPE_ONLY.has(name) || (MAY_HAVE_DEFAULT.has(name) && given.length > 1)))
      add(called, `${called.getText()}()`, isRule);
    // A rule's arguments are bounds and callbacks. Only `check` is given further parts of the schema.
    const parts = isRule ? given.filter((each) => name === "check" && engine.is(each, "CallExpression")) : given;
    for (const part of parts) visit(part, name);
  }

  /** `within` is the name of the call that the node is an argument of. */
  function visit(node: ts.Node, within: string, isCallee = false): void {
    if (seen.has(node)) return;
    seen.add(node);
    if (engine.is(node, "CallExpression")) {
      visitCall(node, within);
      return;
    }
    if (engine.is(node, "StringLiteral") && within === "type") {
      const text = node.text.replace(/'.*?'|(?<=\/).*\//g, "");
      if (CHANGES_IN_TEXT.test(text) || RULE_IN_TEXT.test(text)) add(node, node.text, !CHANGES_IN_TEXT.test(text));
    }
    if (engine.is(node, "PropertyAccessExpression")) {
      // Effect's schemas are constants, such as `Schema.Int`.
      const { name } = node;
      const isConstant = (): boolean =>
        declarationsAt(engine, name).some(isThirdParty) && !!memberNamed(engine, engine.typeAt(node), "ast");
      if (!isCallee && !TYPE_ONLY.has(name.text) && (name.text === "coerce" || isConstant()))
        add(name, node.getText(), RULE.test(name.text));
    }
    if (isName(engine, node)) for (const value of valuesIn(engine, declarationsAt(engine, node))) visit(value, within);
    node.forEachChild((child) => visit(child, within));
  }

  for (const schema of schemas) visit(schema, "");
  return extras;
}
