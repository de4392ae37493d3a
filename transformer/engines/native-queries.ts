import type * as Sync from "typescript7/sync";

export type Request<Result> = Sync.APIRequestGenerator<Result>;

/** A question to the compiler process that is asked at most once, on its own or as part of a batch. */
export interface Query<Subject, Answer> {
  (subject: Subject): Answer;
  /** Asks about all the subjects that are still unknown. */
  request(subjects: readonly Subject[]): Request<void>;
}

export type Queries = ReturnType<typeof createQueries>;

/** Every request that the client library does not already remember the answer to. */
export function createQueries(sync: typeof Sync, api: Sync.API, { checker }: Sync.Project) {
  function query<Subject, Answer>(ask: (subjects: Subject[]) => Request<readonly Answer[]>): Query<Subject, Answer> {
    const answers = new Map<Subject, Answer>();
    function* request(subjects: readonly Subject[]): Request<void> {
      const unknown = [...new Set(subjects)].filter((subject) => !answers.has(subject));
      if (unknown.length === 0) return;
      const received = yield* ask(unknown);
      for (const [index, subject] of unknown.entries()) answers.set(subject, received[index] as Answer);
    }
    const answer = (subject: Subject): Answer => {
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
    for (let start = 0; start < subjects.length; start += 20_000) {
      answers = answers.concat(yield* sync.all(...subjects.slice(start, start + 20_000).map(ask)));
    }
    return answers;
  }

  function* awaited(type: Sync.Type): Request<Sync.Type | undefined> {
    const isObjectLiteral = type.isObjectType() && type.objectFlags & sync.ObjectFlags.ObjectLiteral;
    return isObjectLiteral || type.flags & sync.TypeFlags.Primitive ? type : yield* checker.getAwaitedType.gen(type);
  }

  type Node = Parameters<typeof checker.getShorthandAssignmentValueSymbol>[0];
  return {
    each,
    symbolAt: query((nodes: Node[]) => checker.getSymbolAtLocation.gen(nodes)),
    shorthandValue: query((nodes: Node[]) =>
      each(nodes, (node) => checker.getShorthandAssignmentValueSymbol.gen(node)),
    ),
    typeAt: query((nodes: Node[]) => checker.getTypeAtLocation.gen(nodes)),
    typeOfSymbol: query((symbols: Sync.Symbol[]) => checker.getTypeOfSymbol.gen(symbols)),
    aliasTarget: query((symbols: Sync.Symbol[]) => each(symbols, (symbol) => checker.getAliasedSymbol.gen(symbol))),
    awaited: query((types: Sync.Type[]) => each(types, awaited)),
    typeArguments: query((types: Sync.TypeReference[]) => each(types, (type) => checker.getTypeArguments.gen(type))),
  };
}
