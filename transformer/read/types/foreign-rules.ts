// Other libraries state rules in ways that leave no trace in a type. An author who wrote one expects it to hold.
import type * as ts from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import type { Tag } from "../../comments/parse.js";
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Type } from "../../engines/engine.js";
import { declarationsAt, findAll, nameText, signatureAt } from "../../syntax.js";
import { declarationsOfMember } from "../inheritance.js";
import { FOREIGN_RULE } from "../mistakes.js";
import { memberNamed } from "./members.js";
import { constituentsOf } from "./reader.js";
import { extrasIn, isSchema, valuesIn, words } from "./schema-source.js";

const TYPE_ONLY_DECORATORS = words(
  "IsString IsNumber IsBoolean IsArray IsObject IsDate IsEnum IsOptional IsDefined ValidateNested Allow",
);
/** The members of a schema that have its type, or return it. */
const INFERRING_MEMBERS = words("infer inferIn _input _output _type parse parseAsync Type Encoded");
const TYPIA_REMARKS = words("default example examples title description jsonPlugin sequence");

function ruleAt(node: ts.Node, text: string): Tag {
  const span = { file: node.getSourceFile(), start: node.getStart(), end: node.end };
  return { ...span, name: FOREIGN_RULE, text: "", problem: problems.foreignRule(text) };
}

/** The expressions that made the schema in `typeof Schema`, `typeof Schema.parse` or `(typeof schemas)["create"]`. */
function schemasIn(engine: Engine, node: ts.Node): ts.Node[] {
  const { SyntaxKind } = engine;
  if (node.kind === SyntaxKind.IndexedAccessType) {
    const { objectType, indexType } = node as ts.IndexedAccessTypeNode;
    const key = nameText((indexType as ts.LiteralTypeNode).literal);
    if (INFERRING_MEMBERS.has(key) && isSchema(engine, objectType)) return schemasIn(engine, objectType);
    const isFound = key !== undefined && objectType.getText().includes("typeof") && isSchema(engine, node);
    return isFound ? valuesIn(engine, declarationsOfMember(engine, engine.typeAt(objectType), key)) : [];
  }
  if (node.kind === SyntaxKind.ParenthesizedType) return schemasIn(engine, (node as ts.ParenthesizedTypeNode).type);
  // Effect's `class Pay extends Schema.Class<Pay>("Pay")({ … })`.
  if (engine.is(node, "ExpressionWithTypeArguments") && engine.is(node.expression, "CallExpression"))
    return isSchema(engine, node.expression) ? [node.expression] : [];
  if (node.kind !== SyntaxKind.TypeQuery) return [];
  const { exprName } = node as ts.TypeQueryNode;
  const { left, right } = exprName as Partial<ts.QualifiedName>;
  const name = left && INFERRING_MEMBERS.has(nameText(right)) && !isSchema(engine, exprName) ? left : exprName;
  const values = valuesIn(engine, declarationsAt(engine, name));
  return values.length > 0 && isSchema(engine, name) ? values : [];
}

/** What is lost of the schema that a type such as `z.infer<typeof Schema>` is inferred from. */
export function refinementOf(engine: Engine, node: ts.Node): Tag | undefined {
  const [argument] = (node as ts.NodeWithTypeArguments).typeArguments ?? [];
  const schemas = schemasIn(engine, argument ?? node);
  return schemas.length > 0 && !isThirdParty(node) ? firstRefinementIn(engine, schemas) : undefined;
}

/** The same for `define(Schema, (input) => …)`, where `define` takes the schema for its type alone and never runs it. */
export function inferredRuleOf(engine: Engine, calls: readonly ts.Node[]): Tag | undefined {
  const schemas = (calls as ts.CallExpression[]).flatMap(({ expression, arguments: given = [] }) => {
    const maker = given.length > 1 ? signatureAt(engine, expression)?.declaration : undefined;
    const { body, typeParameters, parameters } = (maker ?? {}) as Partial<ts.ArrowFunction>;
    if (!body || !typeParameters) return [];
    const isUnused = (name: string | undefined): boolean =>
      name !== undefined && findAll(body, (node) => nameText(node) === name).length === 0;
    return given.filter((each, at) => isUnused(nameText(parameters?.[at]?.name)) && isSchema(engine, each));
  });
  return firstRefinementIn(engine, schemas);
}

/** What some schemas say beyond their types. A part that only `input` can keep comes before a rule. */
function firstRefinementIn(engine: Engine, schemas: ts.Node[]): Tag | undefined {
  const extras = extrasIn(engine, schemas);
  const lost = extras.find(({ isRule }) => !isRule);
  if (lost) return { ...ruleAt(lost.node, lost.text), name: "lost part", problem: problems.lostFromSchema(lost.text) };
  return extras[0] && ruleAt(extras[0].node, extras[0].text);
}

/** A property's first decorator from class-validator that checks more than its type. */
export function decoratorRuleOf(engine: Engine, declaration: ts.Node): Tag | undefined {
  for (const modifier of (declaration as ts.PropertyDeclaration).modifiers ?? []) {
    const callee =
      modifier.kind === engine.SyntaxKind.Decorator && (modifier.expression as ts.CallExpression).expression;
    if (!callee || TYPE_ONLY_DECORATORS.has(nameText((callee as ts.PropertyAccessExpression).name ?? callee))) continue;
    const [source] = declarationsAt(engine, callee);
    const origin = source ? source.getSourceFile().fileName : declaration.getSourceFile().text;
    if (origin.includes("class-validator")) return ruleAt(modifier, `\`@${callee.getText()}\``);
  }
  return undefined;
}

/** A rule such as that of `number & tags.Minimum<1>`, which typia keeps in a property of the brand. */
export function typiaRuleOf(engine: Engine, type: Type, place: ts.Node): Tag | undefined {
  const kind = entryOf(typiaKinds, type, () => typiaKindOf(engine, type));
  return kind === undefined ? undefined : ruleAt(place, `typia's \`${kind}\` tag`);
}

const typiaKinds = new WeakMap<Type, string | undefined>();

function typiaKindOf(engine: Engine, type: Type): string | undefined {
  const branded = constituentsOf(engine, type).filter(({ flags }) => flags & engine.TypeFlags.Intersection);
  if (branded.length === 0) return undefined;
  const propertyOf = (name: string) => (owner: Type) => {
    const symbol = memberNamed(engine, owner, name);
    return symbol ? constituentsOf(engine, engine.typeOfSymbol(symbol)) : [];
  };
  return branded
    .flatMap((member) => engine.partsOf(member))
    .flatMap(propertyOf("typia.tag"))
    .flatMap(propertyOf("kind"))
    .map((each) => `${engine.literalValueOf(each)}`)
    .find((each) => !TYPIA_REMARKS.has(each));
}
