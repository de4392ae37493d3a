import type * as ts from "typescript";

export type Kind = keyof typeof ts.SyntaxKind;

/** The node that TypeScript's own test for a kind narrows to, as `isCallExpression` does to `CallExpression`. */
type NodeOf<Name extends Kind> =
  typeof ts extends Record<`is${Name}`, (node: ts.Node) => node is infer Found extends ts.Node>
    ? Found
    : ts.Node & { kind: (typeof ts.SyntaxKind)[Name] };

/** Whether a node is of one of the kinds, as in `is(node, "CallExpression")`. */
export type KindTest = <Name extends Kind>(
  node: ts.Node | undefined,
  ...kinds: Name[]
) => node is { [Each in Name]: NodeOf<Each> }[Name];

export function createKindTest(SyntaxKind: typeof ts.SyntaxKind): KindTest {
  // A kind's own name comes before its aliases, such as `FirstTypeNode`.
  const names: string[] = [];
  for (const [name, kind] of Object.entries(SyntaxKind)) if (typeof kind === "number") names[kind] ??= name;
  return ((node, ...kinds) => node !== undefined && kinds.includes(names[node.kind] as never)) as KindTest;
}
