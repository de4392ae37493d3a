import type * as TS from "typescript";
import type * as Ast from "typescript7/ast";
import type * as Sync from "typescript7/sync";
import { memoise } from "../memoise.js";
import { readSource, unlessUnreadable } from "../workspace/disk.js";
import { createAliasResolver } from "./aliases.js";
import type { Engine, Enums, Prefetcher, Signature, TupleElement, Type } from "./engine.js";
import { typesIndexedIn } from "./indexed.js";
import { createKindTest } from "./kinds.js";
import { ListedMember, type NativeSymbol } from "./native-members.js";
import { createPrefetcher } from "./native-prefetch.js";
import { createQueries } from "./native-queries.js";
import { createSyntaxPrefetcher } from "./native-syntax-prefetch.js";
import { createRepresentatives } from "./representatives.js";

/** The project's own `typescript/sync` and `typescript/ast`. */
export interface NativeModules {
  sync: typeof Sync;
  ast: typeof Ast;
}

const native = (node: TS.Node): Ast.Node => node as unknown as Ast.Node;
const classic = <Node extends TS.Node>(node: Ast.Node | undefined): Node | undefined => node as Node | undefined;

/** An engine over one snapshot of a TypeScript 7 project. */
export function createNativeEngine(modules: NativeModules, api: Sync.API, project: Sync.Project): Engine {
  const { SyntaxKind, NodeFlags } = modules.ast;
  const { TypeFlags, SymbolFlags, ElementFlags } = modules.sync;
  const { program, checker } = project;

  const queries = createQueries(modules, api, project);
  const resolve = <Node extends TS.Node>(handle: Sync.NodeHandle | undefined): Node | undefined =>
    classic(queries.nodeOf(handle));
  const enums = { SyntaxKind, NodeFlags, TypeFlags, SymbolFlags, ElementFlags } as unknown as Enums;
  const representatives = createRepresentatives(enums);
  const represent = (node: Ast.Node): Ast.Node => native(representatives(node as unknown as TS.Node));
  const resolveNear = createSyntaxPrefetcher(modules, api, queries, represent);
  const typeOfSymbol = (symbol: NativeSymbol): Type =>
    symbol instanceof ListedMember ? queries.typeAt(symbol.node) : queries.typeOfSymbol(symbol);
  const typeArgumentsOf = (type: Sync.Type): readonly Type[] =>
    type.isTypeReference() ? queries.typeArguments(type) : [];

  const resolveAlias = createAliasResolver(SymbolFlags.Alias, queries.aliasTarget);
  const symbolAt = memoise((name: Ast.Node) => {
    resolveNear([name]);
    const isShorthand = modules.ast.isShorthandPropertyAssignment(name.parent) && name.parent.name === name;
    return resolveAlias(isShorthand ? queries.shorthandValue(name.parent) : queries.symbolAt(name));
  });

  function wrapSignature(signature: Sync.Signature): Signature {
    return {
      declaration: resolve(signature.declaration),
      parameters: queries.parameters(signature),
      hasRestParameter: signature.hasRestParameter,
      thisType: () => signature.thisParameter && typeOfSymbol(signature.getThisParameter() as Sync.Symbol),
      resultType: () => queries.awaited(queries.returnType(signature)),
    };
  }

  function elementsOf(type: Sync.Type): TupleElement[] | undefined {
    if (!type.isTupleType()) return undefined;
    const target = queries.tupleTarget(type);
    const types = typeArgumentsOf(type);
    return target.elementFlags.map((flags, index) => ({
      type: types[index] as Type,
      flags,
      label: resolve(target.labeledElementDeclarations?.[index]),
    }));
  }

  function operandsOf(type: Sync.Type): readonly Sync.Type[] {
    if (type.isIndexedAccessType()) return [type.getObjectType()];
    if (type.isConditionalType()) return [type.getCheckType(), type.getTrueType(), type.getFalseType()];
    if (type.isSubstitutionType()) return [type.getBaseType()];
    if (type.isUnionType() || type.isIntersectionType()) return queries.parts(type);
    return type.isTypeReference() ? queries.typeArguments(type) : type.getAliasTypeArguments();
  }

  /** The `T` of the first `T[K]` in a mapped type's value. */
  function indexedIn(type: Sync.Type): Sync.Type | undefined {
    if (type.isIndexedAccessType()) return type.getObjectType();
    if (type.isConditionalType()) return indexedIn(type.getCheckType());
    const parts = type.isUnionType() || type.isIntersectionType() ? queries.parts(type) : type.getAliasTypeArguments();
    return parts.map(indexedIn).find(Boolean);
  }

  const fetched = new Set<string>();
  function sourceFile(fileName: string): Ast.SourceFile | undefined {
    fetched.add(fileName);
    return program.getSourceFile(fileName);
  }

  /**
   * A file is much quicker to read than to fetch from the compiler, which sends its syntax too. Only one that is being
   * compiled can differ from what is on disk, and that has been fetched. Only the compiler decodes UTF-16.
   */
  function textOf(fileName: string): string {
    const saved = fetched.has(fileName) ? undefined : unlessUnreadable(() => readSource(fileName));
    return saved && !saved.startsWith("\uFFFD") ? saved : (sourceFile(fileName)?.text ?? "");
  }

  function importedFiles({ imports }: Ast.SourceFile): string[] {
    api.batch(queries.importedModule.request(imports));
    return [...imports].flatMap((specifier) => queries.importedModule(specifier)?.resolvedFileName || []);
  }

  return {
    ...enums,
    is: createKindTest(enums.SyntaxKind),

    fileNames: () => program.getSourceFileNames(),
    sourceFile: (fileName) => classic(sourceFile(fileName)),
    textOf,
    importedFiles: (file) => importedFiles(native(file) as Ast.SourceFile),
    exportsOf(file) {
      const module = checker.getSymbolOfSourceFile(file.fileName);
      return module ? checker.getExportsOfModule(module) : [];
    },
    // The native parser turns JSDoc types into ordinary annotations.
    typeNodeOf: (declaration) => (declaration as { type?: TS.TypeNode }).type,

    prefetch: createPrefetcher(modules, api, queries, resolveNear) as unknown as Prefetcher,

    symbolAt: (name) => symbolAt(represent(native(name))),
    resolveAlias,
    declarationsOf: queries.declarationsOf as unknown as Engine["declarationsOf"],
    isFromStandardLibrary: queries.isFromStandardLibrary,
    typeOfSymbol,

    typeAt(node) {
      if (node.parent.kind === (SyntaxKind.UnionType as number)) resolveNear([native(node)]);
      return queries.typeAt(native(node));
    },
    expectedTypeAt: (node) => checker.getContextualType(native(node) as Ast.Expression),
    typeNamed(name, location) {
      const symbol = resolveAlias(checker.resolveName(name, SymbolFlags.Type, native(location)));
      return symbol && { symbol, type: checker.getDeclaredTypeOfSymbol(symbol as Sync.Symbol) };
    },
    symbolOfType: queries.symbolOfType,
    aliasOfType: (type) => (type as Sync.Type).getAliasSymbol(),
    sourceOfMapped: (type) => indexedIn((type as Sync.MappedType).getTemplateType()),
    typesIndexedBy: memoise((mapped: Type) =>
      typesIndexedIn(enums, (mapped as Sync.MappedType).getTemplateType(), operandsOf),
    ),
    instanceTypeOf: (node) => checker.getDeclaredTypeOfSymbol(queries.typeAt(native(node)).getSymbol() as Sync.Symbol),
    constraintOf: (type) => checker.getBaseConstraintOfType(type as Sync.Type),
    awaitedTypeOf: (type) => queries.awaited(type as Sync.Type) ?? type,
    partsOf: (type) =>
      type.flags & TypeFlags.StringMapping
        ? [(type as Sync.StringMappingType).getTarget()]
        : queries.parts(type as Sync.UnionType),
    propertiesOf: queries.properties,
    indexSignaturesOf: (type) =>
      queries.indexInfos(type as Sync.Type).map(({ keyType, valueType, declaration }) => ({
        key: keyType,
        value: valueType,
        declaration: resolve(declaration),
      })),
    signaturesOf: (type) => queries.signatures(type as Sync.Type).map(wrapSignature),
    signatureOfCall(call) {
      const signature = checker.getResolvedSignature(native(call));
      return signature && wrapSignature(signature);
    },
    typeArgumentsOf,
    elementsOf,
    literalValueOf: (type) => (type as Sync.LiteralType).value,
    templateTextsOf: (type) => (type as Sync.TemplateLiteralType).texts,
    isAssignable: (source, target) => checker.isTypeAssignableTo(source as Sync.Type, target as Sync.Type),
    isMapped: (type) => (type as Sync.Type).isMappedType(),
    isImpossible: (type) => (queries.reduced(type as Sync.Type).flags & TypeFlags.Never) !== 0,
    isUnresolved: (type) => ["error", "unresolved"].includes((type as Sync.IntrinsicType).intrinsicName),
    typeText: memoise((type: Type) => checker.typeToString(type as Sync.Type)),
  };
}
