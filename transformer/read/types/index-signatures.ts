import type * as ts from "typescript";
import { docBefore } from "../../comments/locate.js";
import { annotationsOf, isConstraint } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import type { IndexSignature, Type } from "../../engines/engine.js";
import { alternativesOf, annotate, invalid, type ObjectShape, type Shape, unionOf } from "../../shape.js";
import { nameText } from "../../syntax.js";
import { isIntMark } from "./enums.js";
import { membersOf, type Reader } from "./reader.js";
import { NUMERAL } from "./string-patterns.js";
import { hint, typeArgumentOf, type Written } from "./written.js";

/** The same values as an object's keys, which are always text; `undefined` if some cannot be keys. */
export function keyShapeOf(shape: Shape): Shape | undefined {
  const keys = alternativesOf(shape).map((key): Shape | undefined => {
    if (key.kind === "string") return key;
    if (key.kind === "number" || key.kind === "integer") return { kind: "string", pattern: `^${NUMERAL}$` };
    if (key.kind !== "choice" || key.choices.some(({ value }) => typeof value === "boolean")) return undefined;
    return { kind: "choice", choices: key.choices.map(({ value }) => ({ value: String(value) })) };
  });
  return keys.every((key) => key !== undefined) ? unionOf(keys) : undefined;
}

function recordArgumentOf(written: Written | undefined, index: number): Written | undefined {
  const isRecord =
    !written?.isHint && nameText((written?.node as ts.TypeReferenceNode | undefined)?.typeName) === "Record";
  return isRecord ? typeArgumentOf(written, index) : undefined;
}

/** How the values of a written `Record<K, V>` or `{ [P in K]: V }` were written. */
export function mappedValueOf(reader: Reader, written: Written | undefined): Written | undefined {
  if (!written || written.isHint) return written;
  const { engine } = reader;
  if (written.node.kind === engine.SyntaxKind.IntersectionType) {
    const parts = (written.node as ts.IntersectionTypeNode).types.map((node) =>
      mappedValueOf(reader, reader.resolve({ node, scope: written.scope })),
    );
    const [only, other] = parts.filter((part) => !part?.isHint);
    return only && !other ? only : hint(written);
  }
  const { kind, type } = written.node as ts.MappedTypeNode;
  if (kind === engine.SyntaxKind.MappedType && type) return { node: type, scope: written.scope };
  return recordArgumentOf(written, 1) ?? hint(written);
}

/** A record's numeric key says nothing by itself, so it is described by the enum member that it stands for. */
export function describeKey(reader: Reader, key: string, written: Written | undefined): string | undefined {
  const keys = recordArgumentOf(written, 0);
  if (keys?.node.kind !== reader.engine.SyntaxKind.TypeReference) return undefined;
  const choices = alternativesOf(reader.read(reader.engine.typeAt(keys.node), keys)).flatMap((shape) =>
    shape.kind === "choice" ? shape.choices : [],
  );
  const choice = choices.find(({ value }) => String(value) === key);
  return choice?.description ?? (choice?.byName ? choice.name : undefined);
}

function readKey(reader: Reader, { key, declaration }: IndexSignature, written: Written | undefined): Shape {
  const node = (declaration as ts.IndexSignatureDeclaration | undefined)?.parameters[0]?.type;
  const shape = reader.read(key, node ? { node, scope: written?.scope } : recordArgumentOf(written, 0));
  return key.flags & reader.engine.TypeFlags.Number ? (keyShapeOf(shape) ?? shape) : shape;
}

/** Reads what an object takes beside its named properties. */
export function readIndexSignatures(reader: Reader, type: Type, written: Written | undefined): ObjectShape["rest"] {
  const { engine } = reader;
  const { TypeFlags } = engine;
  const all = engine
    .indexSignaturesOf(type)
    .filter(
      ({ key, value }) =>
        !(key.flags & TypeFlags.ESSymbol) && !isIntMark(engine, key) && membersOf(engine, value).length > 0,
    );
  const main = all.find(({ key }) => key.flags & TypeFlags.String) ?? all[0];
  if (!main) return undefined;
  if (all.some(({ value }) => value !== main.value)) {
    if (reader.direction === "output") return { value: unionOf(all.map(({ value }) => reader.read(value, undefined))) };
    reader.hasMetInvalid = true;
    const problem = problems.inexpressible("index signatures with different value types", "Give them one value type");
    return { value: invalid(problem) };
  }

  const node = main.declaration && engine.typeNodeOf(main.declaration);
  const value = reader.read(main.value, node ? { node, scope: written?.scope } : mappedValueOf(reader, written));
  const keyed = main.key.flags & TypeFlags.String ? [main] : all;
  const byText = (a: IndexSignature, b: IndexSignature): number =>
    engine.typeText(a.key) < engine.typeText(b.key) ? -1 : 1;
  const keys = keyed
    .toSorted(byText)
    .map((signature) => readKey(reader, signature, all.length > 1 ? undefined : written));
  const { tags } = annotationsOf(main.declaration ? docBefore(main.declaration) : []);
  return { key: unionOf(keys), value: annotate(value, { tags: tags.filter(isConstraint) }) };
}
