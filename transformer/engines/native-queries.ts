import type { Node } from "typescript7/ast";
import type * as Sync from "typescript7/sync";
import { inGroups } from "../groups.js";

export type Request<Result> = Sync.APIRequestGenerator<Result>;

/** A question to the compiler process that is asked at most once, on its own or as part of a batch. */
export interface Query<Subject, Answer> {
  (subject: Subject): Answer;
  /** Asks about all the subjects that are still unknown. */
  request(subjects: readonly Subject[]): Request<void>;
}

export type Queries = ReturnType<typeof createQueries>;

/** Every request that the client library does not already remember the answer to. */
export function createQueries(
  sync: typeof Sync,
  api: Sync.API,
  { checker }: Sync.Project,
  declarationOf: (symbol: Sync.Symbol) => Node | undefined,
) {
  function query<Subject, Answer>(ask: (subjects: Subject[]) => Request<readonly Answer[]>): Query<Subject, Answer> {
    const answers = new Map<Subject, Answer>();
    function* request(subjects: readonly Subject[]): Request<void> {
      const unknown = [...new Set(subjects)].filter((subject) => !answers.has(subject));
      if (unknown.length === 0) return;
      const received = yield* ask(unknown);
      for (let index = 0; index < unknown.length; index++)
        answers.set(unknown[index] as Subject, received[index] as Answer);
    }
    const answer = (subject: Subject): Answer => {
      const known = answers.get(subject);
      if (known) return known;
      if (!answers.has(subject)) api.batch(request([subject]));
      return answers.get(subject) as Answer;
    };
    return Object.assign(answer, { request });
  }

  /** Runs requests side by side, in groups small enough to pass as arguments. */
  function* each<Subject, Answer>(
    subjects: readonly Subject[],
    ask: (subject: Subject) => Request<Answer>,
  ): Request<Answer[]> {
    let answers: Answer[] = [];
    for (const group of inGroups(subjects, 20_000)) answers = answers.concat(yield* sync.all(...group.map(ask)));
    return answers;
  }

  function* awaited(type: Sync.Type): Request<Sync.Type | undefined> {
    const isObjectLiteral = type.isObjectType() && type.objectFlags & sync.ObjectFlags.ObjectLiteral;
    return isObjectLiteral || type.flags & sync.TypeFlags.Primitive ? type : yield* checker.getAwaitedType.gen(type);
  }

  /** A node takes a twentieth of the bytes that a symbol does to name, and the compiler's time goes by the byte. */
  function* typesOfSymbols(symbols: Sync.Symbol[]): Request<Sync.Type[]> {
    const nodes = symbols.map(declarationOf);
    const others = symbols.filter((_, index) => !nodes[index]);
    const declared = nodes.filter((node) => node !== undefined);
    const byNode = (declared.length > 0 ? yield* checker.getTypeAtLocation.gen(declared) : []).values();
    const bySymbol = (others.length > 0 ? yield* checker.getTypeOfSymbol.gen(others) : []).values();
    return nodes.map((node) => (node ? byNode : bySymbol).next().value as Sync.Type);
  }

  return {
    each,
    symbolAt: query((nodes: Node[]) => checker.getSymbolAtLocation.gen(nodes)),
    shorthandValue: query((nodes: Node[]) =>
      each(nodes, (node) => checker.getShorthandAssignmentValueSymbol.gen(node)),
    ),
    typeAt: query((nodes: Node[]) => checker.getTypeAtLocation.gen(nodes)),
    typeOfSymbol: query(typesOfSymbols),
    aliasTarget: query((symbols: Sync.Symbol[]) => each(symbols, (symbol) => checker.getAliasedSymbol.gen(symbol))),
    awaited: query((types: Sync.Type[]) => each(types, awaited)),
    typeArguments: query((types: Sync.TypeReference[]) => each(types, (type) => checker.getTypeArguments.gen(type))),
  };
}
