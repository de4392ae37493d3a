import { readFileSync } from "node:fs";
import { arch, availableParallelism, cpus, totalmem, type } from "node:os";
import { markdownTable } from "markdown-table";
import { installed, type Sandbox } from "./projects.js";
import type { Section, Target } from "./suite.js";

const PACKAGES =
  "typia ai zod valibot ajv fast-json-stringify minisearch @ai-sdk/code-mode @cloudflare/codemode " +
  "ts-patch vite vitest rollup rolldown esbuild webpack @rspack/core jest";

const table = (rows: string[][]): string => markdownTable(rows, { alignDelimiters: false });
const versionAt = (path: string): string => JSON.parse(readFileSync(path, "utf8")).version;
export const versionOf = (name: string): string => versionAt(installed(`${name}/package.json`));

export function setting(sandbox: Sandbox, args: string[], load: number): string {
  const memory = Math.round(totalmem() / 2 ** 30);
  const packages = PACKAGES.split(" ").map((name) => `${name} ${versionOf(name)}`);
  const command = ["npm run bench", ...(args.length > 0 ? ["--", ...args] : [])].join(" ");
  return `## Setting

\`${command}\`, on ${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${memory} GiB, ${type()} ${arch()}, with \
a load average of ${load.toFixed(2)} at the start. The tools are generated from a seed, and written for each library from \
one model. toolsig ${versionAt(sandbox.toolsig("package.json"))} is the packed package. Node ${process.versions.node}, \
TypeScript ${versionOf("typescript")} and ${versionOf("typescript7")}, ${packages.join(", ")}.
`;
}

export const section = ({ title, method, tables }: Section): string =>
  `## ${title}\n\n${[method, ...tables.map(table)].join("\n\n")}\n`;

export function summary(targets: Target[]): string {
  const rows = targets.map(({ measure, target, result, met }) => [measure, target, result, met ? "yes" : "**no**"]);
  return `## Targets\n\n${table([["Measure", "Target", "Result", "Met"], ...rows])}\n`;
}
