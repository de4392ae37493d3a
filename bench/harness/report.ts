import { readFileSync } from "node:fs";
import { arch, availableParallelism, cpus, loadavg, totalmem, type } from "node:os";
import { markdownTable } from "markdown-table";
import { SEED } from "../model/random.js";
import { installed, type Sandbox } from "./projects.js";
import type { Section, Target } from "./suite.js";

const PACKAGES =
  "typia @typia/unplugin ai zod valibot ajv ts-patch vite vitest rollup rolldown esbuild webpack @rspack/core jest";

const table = (rows: string[][]): string => markdownTable(rows, { alignDelimiters: false });
const versionAt = (path: string): string => JSON.parse(readFileSync(path, "utf8")).version;
const versionOf = (name: string): string => versionAt(installed(`${name}/package.json`));

export function setting(sandbox: Sandbox, args: string[]): string {
  const memory = Math.round(totalmem() / 2 ** 30);
  const packages = PACKAGES.split(" ").map((name) => `${name} ${versionOf(name)}`);
  const rows = [
    ["Setting", "Value"],
    ["Command", `\`${["npm run bench", ...(args.length > 0 ? ["--", ...args] : [])].join(" ")}\``],
    ["Hardware", `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${memory} GiB; ${type()} ${arch()}`],
    ["Load average at the start", (loadavg()[0] ?? 0).toFixed(2)],
    ["Node", process.versions.node],
    ["toolsig", `${versionAt(sandbox.toolsig("package.json"))}, from the packed package`],
    ["TypeScript", `${versionOf("typescript")} (classic engine), ${versionOf("typescript7")} (native engine)`],
    ["Others", packages.join(", ")],
    ["Tools", `Generated from seed ${SEED}, and written for each library from one model`],
  ];
  return `## Setting\n\n${table(rows)}\n`;
}

export const section = ({ title, method, tables }: Section): string =>
  `## ${title}\n\n${[method, ...tables.map(table)].join("\n\n")}\n`;

export function summary(targets: Target[]): string {
  const rows = targets.map(({ measure, target, result, met }) => [measure, target, result, met ? "yes" : "**no**"]);
  return `## Targets\n\n${table([["Measure", "Target", "Result", "Met"], ...rows])}\n`;
}
