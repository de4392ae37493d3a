import type * as TS from "typescript";
import type { CompiledCall } from "../../analysis.js";

/** A source transformer that appends each compiled call's data to it. */
export function addArguments(
  ts: typeof TS,
  callsIn: (fileName: string) => readonly CompiledCall[],
): TS.TransformerFactory<TS.SourceFile> {
  return (context) => (file) => {
    const { factory } = context;
    const calls = new Map(callsIn(file.fileName).map((call) => [call.end, call]));
    const ends = [...calls.keys()].sort((a, b) => a - b);

    function holdsACall({ pos, end }: TS.Node): boolean {
      let low = 0;
      let high = ends.length;
      while (low < high) {
        const middle = (low + high) >>> 1;
        if ((ends[middle] as number) <= pos) low = middle + 1;
        else high = middle;
      }
      // A node that another transformer made has no position, and may hold anything.
      return pos < 0 || (ends[low] ?? Number.POSITIVE_INFINITY) <= end;
    }

    function visit(node: TS.Node): TS.Node {
      if (!holdsACall(node)) return node;
      const visited = ts.visitEachChild(node, visit, context);
      const compiled = ts.isCallExpression(node) && calls.get(ts.getOriginalNode(node).end);
      if (!compiled || !ts.isCallExpression(visited)) return visited;
      // An identifier is printed as it is, which spares every later pass a tree of many thousand nodes.
      const added = compiled.addedArguments.map((text) => factory.createIdentifier(text));
      const { expression, typeArguments, arguments: given } = visited;
      return factory.updateCallExpression(visited, expression, typeArguments, [...given, ...added]);
    }

    return calls.size === 0 ? file : ts.visitEachChild(file, visit, context);
  };
}
