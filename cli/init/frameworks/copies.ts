// What the builds that take no plugin have in common: their entry becomes a copy from `toolsig compile`.
import { lineBreakOf } from "../edits.js";
import type { Command } from "../scripts.js";
import type { Setup } from "../setup.js";

type CommandTest = (command: Command) => boolean;

/** Whether a path can go into a script as it is, in any shell. */
export const isPlainPath = (path: string): boolean => /^[\p{L}\p{N}_./@-]+$/u.test(path);

export const compileCommand = (entry: string, copy: string): string => `toolsig compile ${entry} --out ${copy}`;

export function ignoreCopies(setup: Setup): void {
  const text = setup.read(".gitignore");
  if (text === undefined || text.includes("*.compiled")) return;
  const lines = [...(/(?:^|\n)$/.test(text) ? [] : [""]), "*.compiled.*", "*.compiled/", ""];
  setup.edit(".gitignore", text + lines.join(lineBreakOf(text)), "ignores the copies that toolsig compile writes");
}

/** Has the copies made before each of the commands, and kept up to date while one that watches is running. */
export function compileFor(setup: Setup, compile: string, builds: CommandTest, watches: CommandTest): void {
  setup.rewriteCommands((command) =>
    builds(command) && watches(command) ? `${compile} --watch -- ${command.text}` : undefined,
  );
  setup.runBefore(setup.commandsOf().filter(builds), compile);
  ignoreCopies(setup);
}

/** The set-up is made in the scripts, so a project that runs the program only by hand has none. */
export function requireScript(setup: Setup, program: string): void {
  if (Object.values(setup.scripts).some((script) => script.includes(`${program} build`))) return;
  setup.steps.push(`Add this script, and run init again:\n  "build": "${program} build"`);
}
