// The one project that every host builds.

export const COMPILER_OPTIONS = {
  strict: true,
  target: "es2022",
  module: "nodenext",
  rootDir: "src",
  outDir: "dist",
  sourceMap: true,
  skipLibCheck: true,
  types: [],
  paths: { "@/*": ["./src/*"] },
};

/** Two imports away from the tool, behind an alias and a barrel, and never loaded at run time. */
export const query = (limit: string): string => `export interface Query {
  /** ${limit} */
  limit: number | null;
}
`;

export const tools = (extraParameter = ""): string => `import type { Query } from "@/types/index.js";
import { define } from "./kit.js";

enum Order {
  Newest = "newest",
  Oldest = "oldest",
}

/** Finds a café, in 東京 too 🎌 */
export const search = define((text: string, query: Query, order = Order.Newest) => [text, query.limit, order].join());

export const explode = define((_reason?: string${extraParameter}): string => {
  throw new Error("boom");
});

type Wide = { [Key in \`field\${0 | 1 | 2 | 3 | 4 | 5}\${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7}\`]?: string };
export const first = define((): Wide => ({}));
export const second = define((): Wide => ({}));
`;
export const EXPLODE_LINE = 12;
export const THROW_LINE = 13;

export const FILES = {
  "tsconfig.json": { compilerOptions: COMPILER_OPTIONS, include: ["src"] },
  "src/kit.ts": 'export { tool as define } from "toolsig";\n',
  "src/types/index.ts": 'export type { Query } from "./query.js";\n',
  "src/types/query.ts": query("At most this many"),
  "src/tools.ts": tools(),
  "src/report.ts": `import { explode, search, second } from "./tools.js";

export function report(): string {
  if (!second.returns?.properties?.field57) return "The result type that two tools share was lost.";
  try {
    return explode();
  } catch (error) {
    return \`REPORT \${JSON.stringify({ schema: JSON.stringify(search.schema), stack: (error as Error).stack })}\`;
  }
}
`,
  "src/main.ts": 'import { report } from "./report.js";\n\nconsole.log(report());\n',
};

export const expectedSchema = (limit: string): string =>
  JSON.stringify({
    name: "search",
    description: "Finds a café, in 東京 too 🎌",
    parameters: {
      type: "object",
      properties: {
        text: { type: "string" },
        query: {
          type: "object",
          properties: { limit: { type: ["number", "null"], description: limit } },
          required: ["limit"],
        },
        order: { type: "string", enum: ["newest", "oldest"], default: "newest" },
      },
      required: ["text", "query"],
    },
  });

/** The last report in a program's output. */
export function readReport(output: string): { schema: string; stack: string } | undefined {
  const json = [...output.matchAll(/REPORT (\{"schema".*"\})/g)].at(-1)?.[1];
  return json === undefined ? undefined : JSON.parse(json);
}
