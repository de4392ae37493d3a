import type * as TS from "typescript";
import { appendixOf, type CompiledCall } from "../../analysis.js";

/** A source transformer that appends each compiled call's data to it. */
export function addArguments(
  ts: typeof TS,
  callsIn: (fileName: string) => readonly CompiledCall[],
): TS.TransformerFactory<TS.SourceFile> {
  return (context) => (file) => {
    const { factory } = context;
    const calls = new Map(callsIn(file.fileName).map((call) => [call.end, call]));
    const ends = [...calls.keys()];
    // A node that another transformer made has no position, and may hold anything.
    const holdsACall = ({ pos, end }: TS.Node): boolean => pos < 0 || ends.some((at) => pos < at && at <= end);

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

    if (calls.size === 0) return file;
    const visited = ts.visitEachChild(file, visit, context);
    const appendix = appendixOf([...calls.values()]).trim();
    if (!appendix) return visited;
    const last = factory.createExpressionStatement(factory.createIdentifier(appendix));
    return factory.updateSourceFile(visited, [...visited.statements, last]);
  };
}
