import { readFileSync } from "node:fs";
import { readTextFile, writeTextFile } from "../process/text.js";

const BYTE_ORDER_MARK = "\uFEFF";

/** Collects `init`'s edits, so that nothing is written unless every file could be read. */
export class Setup {
  readonly changes: string[] = [];
  /** What could not be done safely, as instructions for the user. */
  readonly steps: string[] = [];
  readonly #edited = new Map<string, string>();

  read(file: string): string | undefined {
    return this.#edited.get(file) ?? readTextFile(file);
  }

  /** Records an edit, or else the instruction that stands for it. */
  edit(file: string, text: string | undefined, change: string, instruction: string): void {
    if (text === undefined) {
      this.steps.push(instruction);
      return;
    }
    this.#edited.set(file, text);
    this.changes.push(`${file}: ${change}`);
  }

  save(): void {
    for (const [file, text] of this.#edited) {
      const isMarked = readFileSync(file, "utf8").startsWith(BYTE_ORDER_MARK);
      writeTextFile(file, isMarked ? BYTE_ORDER_MARK + text : text);
    }
  }
}
