import type { Node, StringLiteral } from "typescript7/ast";
import type * as Sync from "typescript7/sync";
import { inGroups } from "../groups.js";
import { memoise } from "../memoise.js";
import type { NativeModules } from "./native.js";
import { ListedMember, listedParameters, listedProperties, type NativeSymbol } from "./native-members.js";

type Request<Result> = Sync.APIRequestGenerator<Result>;

/** A question to the compiler process that is asked at most once, on its own or as part of a batch. */
interface Query<Subject, Answer> {
  (subject: Subject): Answer;
  /** Asks about all the subjects that are still unknown. Pass it to `api.batch`. */
  request(subjects: readonly Subject[]): Request<void>;
}

export type Queries = ReturnType<typeof createQueries>;

/** A batch is passed as arguments, of which a call can have only so many. */
const MOST_REQUESTS = 20_000;

/** The questions that are asked often enough to be worth batching. */
export function createQueries(modules: NativeModules, api: Sync.API, project: Sync.Project) {
  const { all, TypeFlags } = modules.sync;
  const { checker, program } = project;

  /** `shortcut` gives the answer where that is known without asking. */
  function query<Subject, Answer>(
    ask: (subjects: Subject[]) => Request<readonly Answer[]>,
    shortcut?: (subject: Subject) => NoInfer<Answer> | undefined,
  ): Query<Subject, Answer> {
    const answers = new Map<Subject, Answer>();
    function isKnown(subject: Subject): boolean {
      if (answers.has(subject)) return true;
      const answer = shortcut?.(subject);
      if (answer) answers.set(subject, answer);
      return answer !== undefined;
    }
    function* request(subjects: readonly Subject[]): Request<void> {
      const unknown = [...new Set(subjects)].filter((subject) => !isKnown(subject));
      for (const group of inGroups(unknown, MOST_REQUESTS)) {
        const received = (yield* ask(group)).values();
        for (const subject of group) answers.set(subject, received.next().value as Answer);
      }
    }
    function answer(subject: Subject): Answer {
      if (!isKnown(subject)) api.batch(request([subject]));
      return answers.get(subject) as Answer;
    }
    return Object.assign(answer, { request });
  }

  /** For a question that the compiler takes about one subject at a time. */
  const each =
    <Subject, Answer>(ask: (subject: Subject) => Request<Answer>) =>
    (subjects: Subject[]): Request<Answer[]> =>
      all(...subjects.map(ask));

  // Asked only of declaration files, which spares a request for each of the user's own.
  const isLibrary = ({ path }: Sync.NodeHandle): boolean =>
    path.endsWith(".d.ts") && (program.getSourceFileMetadataByPath(path)?.isDefaultLibrary ?? false);
  const nodeOf = (handle: Sync.NodeHandle | undefined): Node | undefined =>
    handle && !isLibrary(handle) ? handle.resolve(project) : undefined;
  const declarationsOf = memoise((symbol: NativeSymbol | undefined): Node[] =>
    symbol instanceof ListedMember ? [symbol.node] : (symbol?.declarations.flatMap((each) => nodeOf(each) ?? []) ?? []),
  );

  const symbolOfType = query(each((type: Sync.Type) => type.getSymbol.gen()));
  const listed = memoise((type: Sync.Type) => listedProperties(modules, type, symbolOfType, nodeOf));

  return {
    nodeOf,
    declarationsOf,
    isFromStandardLibrary: (symbol: NativeSymbol): boolean =>
      !(symbol instanceof ListedMember) && symbol.declarations.some(isLibrary),

    symbolAt: query((nodes: Node[]) => checker.getSymbolAtLocation.gen(nodes)),
    shorthandValue: query(each((node: Node) => checker.getShorthandAssignmentValueSymbol.gen(node))),
    aliasTarget: query(each((symbol: Sync.Symbol) => checker.getAliasedSymbol.gen(symbol))),
    importedModule: query(
      each((specifier: Node) => program.getResolvedModuleFromModuleSpecifier.gen(specifier as StringLiteral)),
    ),
    typeAt: query((nodes: Node[]) => checker.getTypeAtLocation.gen(nodes)),
    typeOfSymbol: query((symbols: Sync.Symbol[]) => checker.getTypeOfSymbol.gen(symbols)),

    symbolOfType,
    parts: query(each((type: Sync.UnionOrIntersectionType) => type.getTypes.gen())),
    reduced: query(each((type: Sync.Type) => type.getReducedType.gen())),
    tupleTarget: query(each((type: Sync.TupleTypeReference) => type.getTarget.gen())),
    typeArguments: query(each((type: Sync.TypeReference) => checker.getTypeArguments.gen(type))),
    properties: query<Sync.Type, readonly NativeSymbol[]>(
      each((type) => type.getProperties.gen()),
      listed,
    ),
    indexInfos: query(
      each((type: Sync.Type) => type.getIndexInfos.gen()),
      (type) => listed(type) && [],
    ),
    signatures: query(each((type: Sync.Type) => type.getCallSignatures.gen())),
    parameters: query<Sync.Signature, readonly NativeSymbol[]>(
      each((signature) => signature.getParameters.gen()),
      (signature) => listedParameters(modules, signature, nodeOf),
    ),
    returnType: query(each((signature: Sync.Signature) => signature.getReturnType.gen())),
    awaited: query(
      each((type: Sync.Type) => checker.getAwaitedType.gen(type)),
      (type) => (type.flags & TypeFlags.Primitive ? type : undefined),
    ),
  };
}
