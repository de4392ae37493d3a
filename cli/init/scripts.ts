// Reads the scripts of package.json as far as is needed to tell which programs they run.

/** One part of a script, such as `vite build` in `tsc -b && vite build`. */
export interface Command {
  /** The name of its script. */
  script: string;
  /** From the program's name on. */
  text: string;
  program: string;
  args: string[];
  /** Where `text` starts in the script. */
  start: number;
}

const PART = /(?:"[^"]*"|'[^']*'|>&|[^&|;])+/g;
/** What may come before the program: variables, and launchers such as `npx`. */
const LEAD = /^\s*(?:(?:\w+=(?:"[^"]*"|'[^']*'|\S*)|npx|bunx|cross-env|pnpm exec|dotenv\b.*? --)\s+)*/;
/** As in `node --inspect node_modules/jest/bin/jest.js`. */
const INSTALLED_PROGRAM = /^node .*node_modules\/(?:\.bin\/)?([\w-]+)/;
const MAIN_SCRIPT = /^(?:pre|post)?(?:dev|start|serve|watch|build|test|preview|deploy)(?:$|[:-])/;

export function commandsIn(scripts: Record<string, string>): Command[] {
  return Object.entries(scripts).flatMap(([script, line]) =>
    [...line.matchAll(PART)].flatMap(({ 0: part, index }) => {
      const lead = LEAD.exec(part)?.[0].length ?? 0;
      const text = part.slice(lead).trim();
      const [first = "", ...args] = text.replace(/["']/g, "").split(/\s+/);
      const program = INSTALLED_PROGRAM.exec(text)?.[1] ?? first;
      return text ? { script, text, program, args, start: index + lead } : [];
    }),
  );
}

/** The value of an option, written as `--config x` or `--config=x`. */
export function optionOf({ args }: Command, ...names: string[]): string | undefined {
  const words = args.flatMap((word) => word.split("="));
  return words.find((_, index) => names.includes(words[index - 1] ?? ""));
}

/** The scripts of this package that a command runs, as `npm run build` does. */
export function scriptsRunBy({ program, args }: Command, all: Command[]): string[] {
  if (!/^(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all)$/.test(program)) return [];
  const reachesOtherPackages = args.some((word) =>
    /^(?:-w|-r|-F|-C|(?:--)?workspace|--(?:filter|prefix|recursive|cwd))/.test(word),
  );
  const isNamed = (script: string): boolean =>
    args.some((word) => word === script || (word.endsWith("*") && script.startsWith(word.replace(/\*+$/, ""))));
  return reachesOtherPackages ? [] : all.map(({ script }) => script).filter(isNamed);
}

/** The commands that develop, test, build or deploy the project, in its usual scripts and those that they run. */
export function mainCommands(all: Command[]): Command[] {
  const names = new Set(all.map(({ script }) => script).filter((script) => MAIN_SCRIPT.test(script)));
  for (const name of names) {
    const commands = all.filter(({ script }) => script === name);
    for (const other of commands.flatMap((command) => scriptsRunBy(command, all))) names.add(other);
  }
  return all.filter(({ script }) => names.has(script));
}
