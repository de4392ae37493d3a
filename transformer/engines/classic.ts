import type * as TS from "typescript";
import { memoise } from "../memoise.js";
import { createAliasResolver } from "./aliases.js";
import type { Engine, LiteralValue, Signature, Type } from "./engine.js";
import { typesIndexedIn } from "./indexed.js";
import { createKindTest } from "./kinds.js";
import { createRepresentatives } from "./representatives.js";

// Members that every compiler from 5.0 has, but not every one declares.
type Intrinsic = Type & { intrinsicName?: string };
type Mapped = Type & { modifiersType?: Type; typeParameter?: Type };
type MappedProperty = TS.Symbol & { links?: object };
type FileWithImports = TS.SourceFile & { imports: readonly TS.StringLiteralLike[] };

/** An engine over a TypeScript 5 or 6 program. `ts` must be the very module that made it. */
export function createClassicEngine(ts: typeof TS, program: TS.Program): Engine {
  const checker = program.getTypeChecker();
  const { TypeFlags, SymbolFlags, ObjectFlags } = ts;

  const isLibrary = (node: TS.Node): boolean => program.isSourceFileDefaultLibrary(node.getSourceFile());
  const unlessLibrary = <Node extends TS.Node>(node: Node | undefined): Node | undefined =>
    node && !isLibrary(node) ? node : undefined;
  const declarationsOf = memoise(
    (symbol: TS.Symbol | undefined) => symbol?.declarations?.filter((node) => !isLibrary(node)) ?? [],
  );
  const objectFlagsOf = (type: Type): number =>
    type.flags & TypeFlags.Object ? (type as TS.ObjectType).objectFlags : 0;
  const typeArgumentsOf = (type: Type): readonly Type[] =>
    objectFlagsOf(type) & ObjectFlags.Reference ? checker.getTypeArguments(type as TS.TypeReference) : [];

  // Most results are no promises, and the checker takes long to say so.
  const awaited = (type: TS.Type): Type | undefined =>
    type.flags & TypeFlags.Object && !checker.getPropertyOfType(type, "then") ? type : checker.getAwaitedType(type);
  const resolveAlias = createAliasResolver(SymbolFlags.Alias, checker.getAliasedSymbol);
  const represent = createRepresentatives(ts);
  const symbolAt = memoise((name: TS.Node) =>
    resolveAlias(
      ts.isShorthandPropertyAssignment(name.parent) && name.parent.name === name
        ? checker.getShorthandAssignmentValueSymbol(name.parent)
        : checker.getSymbolAtLocation(name),
    ),
  );

  /** No method gives a mapped type's value. It is the type that a property would have, whose key was `K` itself. */
  function valueOfMapped(type: Type): TS.Type {
    const [property] = checker.getPropertiesOfType(type as TS.Type) as MappedProperty[];
    const links = { ...property?.links, type: undefined, keyType: (type as Mapped).typeParameter };
    return property
      ? checker.getTypeOfSymbol(Object.create(property, { links: { value: links } }))
      : checker.getAnyType();
  }

  function operandsOf(type: TS.Type): readonly TS.Type[] {
    if (type.flags & TypeFlags.IndexedAccess) return [(type as TS.IndexedAccessType).objectType];
    if (type.flags & TypeFlags.Conditional) {
      // Printing the type is what works its branches out.
      checker.typeToString(type, undefined, ts.TypeFormatFlags.InTypeAlias);
      const { checkType, resolvedTrueType = type, resolvedFalseType = type } = type as TS.ConditionalType;
      return [checkType, resolvedTrueType, resolvedFalseType];
    }
    if (type.flags & TypeFlags.Substitution) return [(type as TS.SubstitutionType).baseType];
    if (type.isUnionOrIntersection()) return type.types;
    return objectFlagsOf(type) & ObjectFlags.Reference
      ? (typeArgumentsOf(type) as TS.Type[])
      : (type.aliasTypeArguments ?? []);
  }

  function wrapSignature(signature: TS.Signature): Signature {
    const last = signature.parameters.at(-1)?.valueDeclaration as TS.ParameterDeclaration | undefined;
    return {
      declaration: unlessLibrary(signature.declaration as TS.SignatureDeclaration | undefined),
      parameters: signature.parameters,
      hasRestParameter: last !== undefined && ts.isRestParameter(last),
      thisType: () => signature.thisParameter && checker.getTypeOfSymbol(signature.thisParameter),
      resultType: () => awaited(signature.getReturnType()),
    };
  }

  function literalValueOf(type: Type): LiteralValue | undefined {
    if (type.flags & TypeFlags.BooleanLiteral) return (type as Intrinsic).intrinsicName === "true";
    const { value } = type as TS.LiteralType;
    return typeof value === "object" ? BigInt(`${value.negative ? "-" : ""}${value.base10Value}`) : value;
  }

  function typeNodeOf(declaration: TS.Node): TS.TypeNode | undefined {
    const { type, typeExpression } = declaration as { type?: TS.TypeNode; typeExpression?: TS.TypeNode };
    const annotation = type ?? typeExpression;
    if (annotation || !(declaration.flags & ts.NodeFlags.JavaScriptFile)) return annotation;
    return ts.isFunctionLike(declaration) ? ts.getJSDocReturnType(declaration) : ts.getJSDocType(declaration);
  }

  return {
    SyntaxKind: ts.SyntaxKind,
    NodeFlags: ts.NodeFlags,
    TypeFlags,
    SymbolFlags,
    ElementFlags: ts.ElementFlags,
    is: createKindTest(ts.SyntaxKind),

    fileNames: () => program.getSourceFiles().map(({ fileName }) => fileName),
    sourceFile: (fileName) => program.getSourceFile(fileName),
    textOf: (fileName) => program.getSourceFile(fileName)?.text ?? "",
    importedFiles: (file) =>
      (file as FileWithImports).imports
        .flatMap((specifier) => checker.getSymbolAtLocation(specifier)?.declarations ?? [])
        .map((declaration) => declaration.getSourceFile().fileName),
    exportsOf(file) {
      const module = checker.getSymbolAtLocation(file);
      return module ? checker.getExportsOfModule(module) : [];
    },
    typeNodeOf,

    symbolAt: (name) => symbolAt(represent(name)),
    resolveAlias,
    declarationsOf,
    isFromStandardLibrary: (symbol) => (symbol as TS.Symbol).declarations?.some(isLibrary) ?? false,
    typeOfSymbol: checker.getTypeOfSymbol,

    typeAt: checker.getTypeAtLocation,
    expectedTypeAt: (node) => checker.getContextualType(node),
    typeNamed(name, location) {
      const symbol = resolveAlias(checker.resolveName(name, location, SymbolFlags.Type, false));
      return symbol && { symbol, type: checker.getDeclaredTypeOfSymbol(symbol as TS.Symbol) };
    },
    symbolOfType: (type) => (type as TS.Type).symbol,
    aliasOfType: (type) => (type as TS.Type).aliasSymbol,
    sourceOfMapped(type) {
      // Listing the members is what works this out.
      checker.getPropertiesOfType(type as TS.Type);
      return (type as Mapped).modifiersType;
    },
    typesIndexedBy: memoise((mapped: Type) => typesIndexedIn(ts, valueOfMapped(mapped), operandsOf)),
    instanceTypeOf: (node) => checker.getDeclaredTypeOfSymbol(checker.getTypeAtLocation(node).symbol),
    constraintOf: checker.getBaseConstraintOfType,
    awaitedTypeOf: (type) => awaited(type as TS.Type) ?? type,
    partsOf: (type) =>
      type.flags & TypeFlags.StringMapping ? [(type as TS.StringMappingType).type] : (type as TS.UnionType).types,
    propertiesOf: checker.getPropertiesOfType,
    indexSignaturesOf: (type) =>
      checker.getIndexInfosOfType(type as TS.Type).map(({ keyType, type, declaration }) => ({
        key: keyType,
        value: type,
        declaration: unlessLibrary(declaration),
      })),
    signaturesOf: (type) => checker.getSignaturesOfType(type as TS.Type, ts.SignatureKind.Call).map(wrapSignature),
    signatureOfCall(call) {
      const signature = checker.getResolvedSignature(call);
      return signature && wrapSignature(signature);
    },
    typeArgumentsOf,
    elementsOf(type) {
      const { target } = type as TS.TupleTypeReference;
      if (!(objectFlagsOf(type) & ObjectFlags.Reference && target.objectFlags & ObjectFlags.Tuple)) return undefined;
      const types = typeArgumentsOf(type);
      return target.elementFlags.map((flags, index) => ({
        type: types[index] as Type,
        flags,
        label: target.labeledElementDeclarations?.[index],
      }));
    },
    literalValueOf,
    templateTextsOf: (type) => (type as TS.TemplateLiteralType).texts,
    isAssignable: checker.isTypeAssignableTo,
    isMapped: (type) => (objectFlagsOf(type) & ObjectFlags.Mapped) !== 0,
    isImpossible: (type) => checker.isTypeAssignableTo(type as TS.Type, checker.getNeverType()),
    isUnresolved: (type) => ["error", "unresolved"].includes((type as Intrinsic).intrinsicName ?? ""),
    typeText: (type) => checker.typeToString(type as TS.Type),
  };
}
