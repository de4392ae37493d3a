import { readdirSync, readFileSync } from "node:fs";
import { getNodeValue } from "jsonc-parser";
import { fullPath, isFile } from "../../transformer/workspace/disk.js";
import { Locator, type Manifest, type TsConfig } from "../../transformer/workspace/locator.js";
import { readTextFile, writeTextFile } from "../process/text.js";
import { parseJson, setJson, spliceText } from "./edits.js";
import { type Command, commandsIn, optionOf } from "./scripts.js";

const BYTE_ORDER_MARK = "\uFEFF";
export const MANIFEST = "package.json";

/** A tsconfig as it is on disk, named by its path or by its folder. */
export const tsconfigAt = (path = "."): TsConfig | undefined =>
  new Locator().configAt(fullPath(path, isFile(path) ? "" : "tsconfig.json"));

/** The project as `init` sees it. Edits are collected, so that nothing is written unless every file could be read. */
export class Setup {
  readonly changes: string[] = [];
  /** What could not be done safely, as instructions for the user. */
  readonly steps: string[] = [];
  /** The programs that have been set up, or for which there is a step. */
  readonly handled = new Set<string>();
  readonly locator = new Locator();
  readonly #edited = new Map<string, string>();

  read(file: string): string | undefined {
    return this.#edited.get(file) ?? readTextFile(file);
  }

  readJson<Value>(file: string): Value | undefined {
    const root = parseJson(this.read(file) ?? "", file);
    return root?.type === "object" ? getNodeValue(root) : undefined;
  }

  get scripts(): Record<string, string> {
    return this.readJson<Manifest>(MANIFEST)?.scripts ?? {};
  }

  commandsOf(program?: string): Command[] {
    return commandsIn(this.scripts).filter((command) => !program || command.program === program);
  }

  /** The range of a package that package.json asks for. */
  declared(name: string): string | undefined {
    const { dependencies, devDependencies } = this.readJson<Manifest>(MANIFEST) ?? {};
    return devDependencies?.[name] ?? dependencies?.[name];
  }

  versionOf(name: string): string | undefined {
    return this.locator.findPackage(name, fullPath(MANIFEST))?.version ?? this.declared(name);
  }

  /** A program's config files: the one that it finds by itself, and those that scripts pass to it. */
  configsOf(program: string, usual = new RegExp(`^${program}\\.config\\.([cm]?[jt]s|json)$`)): string[] {
    const passed = this.commandsOf(program).flatMap((command) => optionOf(command, "--config", "-c") ?? []);
    const files = [...readdirSync(".").filter((file) => usual.test(file)), ...passed.filter(isFile)];
    return [...new Set(files.map((file) => file.replace(/^\.\//, "")))];
  }

  /** Records an edit, or else the instruction that stands for it. One that is merely a help has no instruction. */
  edit(file: string, text: string | undefined, change: string, instruction?: string): void {
    if (text !== undefined) {
      this.#edited.set(file, text);
      this.changes.push(`${file}: ${change}`);
    } else if (instruction) this.steps.push(instruction);
  }

  setScript(name: string, script: string): void {
    const text = setJson(this.read(MANIFEST) ?? "", MANIFEST, ["scripts", name], script);
    this.edit(MANIFEST, text, `the ${name} script is now: ${script}`, `Make the ${name} script:\n  ${script}`);
  }

  /** Replaces each command for which `rewrite` gives a text. */
  rewriteCommands(rewrite: (command: Command) => string | undefined): void {
    for (const [name, script] of Object.entries(this.scripts)) {
      const updated = commandsIn({ [name]: script }).reduceRight((line, command) => {
        const { start, text } = command;
        return spliceText(line, start, rewrite(command) ?? text, start + text.length);
      }, script);
      if (updated !== script) this.setScript(name, updated);
    }
  }

  /** Puts a command first in each script that holds one of these, unless it is there. */
  runBefore(commands: Command[], first: string): void {
    for (const name of new Set(commands.map(({ script }) => script))) {
      if (!this.scripts[name]?.includes(first)) this.setScript(name, `${first} && ${this.scripts[name]}`);
    }
  }

  save(): void {
    for (const [file, text] of this.#edited) {
      const isMarked = readFileSync(file, "utf8").startsWith(BYTE_ORDER_MARK);
      writeTextFile(file, isMarked ? BYTE_ORDER_MARK + text : text);
    }
  }
}
