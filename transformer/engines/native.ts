import type * as TS from "typescript";
import type * as Ast from "typescript7/ast";
import type * as Sync from "typescript7/sync";
import { memoise } from "../memoise.js";
import { createAliasResolver } from "./aliases.js";
import type { Engine, Signature, TupleElement, Type, TypeSymbol } from "./engine.js";
import { createPrefetcher } from "./native-prefetch.js";
import { createQueries } from "./native-queries.js";
import { createSyntaxPrefetcher } from "./native-syntax-prefetch.js";
import { createRepresentatives } from "./representatives.js";

/** The project's own `typescript/sync` and `typescript/ast`. */
export interface NativeModules {
  sync: typeof Sync;
  ast: typeof Ast;
}

type Enums = Pick<Engine, "SyntaxKind" | "NodeFlags" | "TypeFlags" | "SymbolFlags" | "ElementFlags">;

const native = (node: TS.Node): Ast.Node => node as unknown as Ast.Node;
const classic = <Node extends TS.Node>(node: Ast.Node | undefined): Node | undefined => node as Node | undefined;

/** An engine over one snapshot of a TypeScript 7 project. */
export function createNativeEngine(modules: NativeModules, api: Sync.API, project: Sync.Project): Engine {
  const { SyntaxKind, NodeFlags } = modules.ast;
  const { TypeFlags, SymbolFlags, ElementFlags } = modules.sync;
  const { program, checker } = project;

  // Asked only of declaration files, which spares a request for each of the user's own.
  const isLibrary = ({ path }: Sync.NodeHandle): boolean =>
    path.endsWith(".d.ts") && (program.getSourceFileMetadataByPath(path)?.isDefaultLibrary ?? false);
  const isFromStandardLibrary = (symbol: TypeSymbol): boolean => (symbol as Sync.Symbol).declarations.some(isLibrary);
  const resolve = <Node extends TS.Node>(handle: Sync.NodeHandle | undefined): Node | undefined =>
    handle && !isLibrary(handle) ? classic(handle.resolve(project)) : undefined;
  const declarationsOf = (symbol: TypeSymbol): TS.Declaration[] =>
    (symbol as Sync.Symbol).declarations.map(resolve<TS.Declaration>).filter((node) => node !== undefined);

  /** The declaration whose type is the symbol's own. A merged or instantiated symbol is transient, and has none. */
  function soleDeclarationOf({ flags, declarations }: Sync.Symbol): Ast.Node | undefined {
    const handle = flags & SymbolFlags.Transient || declarations.length > 1 ? undefined : declarations[0];
    const isPlain = handle?.kind === SyntaxKind.PropertySignature || handle?.kind === SyntaxKind.Parameter;
    // In JavaScript, these nodes may be made from comments.
    return isPlain && handle.path.endsWith(".ts") && !isLibrary(handle) ? handle.resolve(project) : undefined;
  }

  const queries = createQueries(modules.sync, api, project, soleDeclarationOf);
  const enums = { SyntaxKind, NodeFlags, TypeFlags, SymbolFlags, ElementFlags } as unknown as Enums;
  const representatives = createRepresentatives(enums.SyntaxKind, enums.NodeFlags);
  const represent = (node: Ast.Node): Ast.Node => native(representatives(node as unknown as TS.Node));
  const syntax = createSyntaxPrefetcher(modules, api, queries, represent);
  const prefetcher = createPrefetcher(modules.sync, api, queries, {
    isFromStandardLibrary,
    syntax,
    declarationsOf: (symbol) => declarationsOf(symbol).map(native),
  });
  const typeArgumentsOf = (type: Sync.Type): readonly Type[] =>
    type.isTypeReference() ? queries.typeArguments(type) : [];

  const resolveAlias = createAliasResolver(SymbolFlags.Alias, queries.aliasTarget);
  const symbolAt = memoise((name: Ast.Node) => {
    syntax.around([name]);
    const isShorthand = modules.ast.isShorthandPropertyAssignment(name.parent) && name.parent.name === name;
    return resolveAlias(isShorthand ? queries.shorthandValue(name.parent) : queries.symbolAt(name));
  });

  function wrapSignature(signature: Sync.Signature): Signature {
    return {
      declaration: resolve(signature.declaration),
      parameters: signature.getParameters(),
      hasRestParameter: signature.hasRestParameter,
      thisType() {
        const symbol = signature.getThisParameter();
        return symbol && queries.typeOfSymbol(symbol);
      },
      resultType: () => queries.awaited(signature.getReturnType()),
    };
  }

  function elementsOf(type: Sync.Type): TupleElement[] | undefined {
    if (!type.isTupleType()) return undefined;
    const target = type.getTarget();
    const types = typeArgumentsOf(type);
    return target.elementFlags.map((flags, index) => ({
      type: types[index] as Type,
      flags,
      label: resolve(target.labeledElementDeclarations?.[index]),
    }));
  }

  /** The `T` of the first `T[K]` in a mapped type's value. */
  function indexedIn(type: Sync.Type): Sync.Type | undefined {
    if (type.isIndexedAccessType()) return type.getObjectType();
    if (type.isConditionalType()) return indexedIn(type.getCheckType());
    const parts = type.isUnionType() || type.isIntersectionType() ? type.getTypes() : type.getAliasTypeArguments();
    return parts.map(indexedIn).find(Boolean);
  }

  function importedFiles({ imports }: Ast.SourceFile): string[] {
    const ask = (specifier: Ast.Node) =>
      program.getResolvedModuleFromModuleSpecifier.gen(specifier as Ast.StringLiteralLikeNode);
    const [resolved] = api.batch(queries.each([...imports], ask));
    return resolved.flatMap((module) => module?.resolvedFileName || []);
  }

  return {
    ...enums,

    sourceFile: (fileName) => classic(program.getSourceFile(fileName)),
    importedFiles: (file) => importedFiles(native(file) as Ast.SourceFile),
    exportsOf(file) {
      const module = checker.getSymbolOfSourceFile(file.fileName);
      return module ? checker.getExportsOfModule(module) : [];
    },
    // The native parser turns JSDoc types into ordinary annotations.
    typeNodeOf: (declaration) => (declaration as { type?: TS.TypeNode }).type,

    prefetch: (nodes, depth) => prefetcher.types(nodes.map(native), depth),
    prefetchNames: (names) => syntax.names(names.map(native)),
    prefetchProperties: (types) => prefetcher.properties(types as Sync.Type[]),

    symbolAt: (name) => symbolAt(represent(native(name))),
    resolveAlias,
    declarationsOf,
    isFromStandardLibrary,
    typeOfSymbol: (symbol) => queries.typeOfSymbol(symbol as Sync.Symbol),

    typeAt(node) {
      if (node.parent.kind === (SyntaxKind.UnionType as number)) syntax.around([native(node)]);
      return queries.typeAt(native(node));
    },
    typeNamed(name, location) {
      const symbol = resolveAlias(checker.resolveName(name, SymbolFlags.Type, native(location)));
      return symbol && { symbol, type: checker.getDeclaredTypeOfSymbol(symbol as Sync.Symbol) };
    },
    symbolOfType: (type) => (type as Sync.Type).getSymbol(),
    aliasOfType: (type) => (type as Sync.Type).getAliasSymbol(),
    sourceOfMapped: (type) => indexedIn((type as Sync.MappedType).getTemplateType()),
    instanceTypeOf: (node) => checker.getDeclaredTypeOfSymbol(queries.typeAt(native(node)).getSymbol() as Sync.Symbol),
    constraintOf: (type) => checker.getBaseConstraintOfType(type as Sync.Type),
    awaitedTypeOf: (type) => queries.awaited(type as Sync.Type) ?? type,
    partsOf: (type) =>
      type.flags & TypeFlags.StringMapping
        ? [(type as Sync.StringMappingType).getTarget()]
        : (type as Sync.UnionType).getTypes(),
    propertiesOf: (type) => (type as Sync.Type).getProperties(),
    indexSignaturesOf: (type) =>
      (type as Sync.Type).getIndexInfos().map(({ keyType, valueType, declaration }) => ({
        key: keyType,
        value: valueType,
        declaration: resolve(declaration),
      })),
    signaturesOf: (type) => (type as Sync.Type).getCallSignatures().map(wrapSignature),
    typeArgumentsOf: (type) => typeArgumentsOf(type as Sync.Type),
    elementsOf: (type) => elementsOf(type as Sync.Type),
    literalValueOf: (type) => (type as Sync.LiteralType).value,
    templateTextsOf: (type) => (type as Sync.TemplateLiteralType).texts,
    isMapped: (type) => (type as Sync.Type).isMappedType(),
    isImpossible: (type) => ((type as Sync.Type).getReducedType().flags & TypeFlags.Never) !== 0,
    isUnresolved: (type) => ["error", "unresolved"].includes((type as Sync.IntrinsicType).intrinsicName),
    typeText: (type) => checker.typeToString(type as Sync.Type),
  };
}
