import { entryOf } from "../../runtime/json/maps.js";
import { readSource, unlessUnreadable } from "../workspace/disk.js";
import {
  answerTo,
  type Entries,
  type Fact,
  type Facts,
  mayKeepStamp,
  type Question,
  type Status,
  statusOf,
} from "./facts.js";

const keyOf = (question: Question, path: string): string => `${question} ${path}`;
const textAt = (path: string): string | undefined => unlessUnreadable(() => readSource(path));

/**
 * The disk, with a record of each question that is put to it. The compilers and our own readers all ask through this,
 * so a result is current exactly as long as the recorded questions have the same answers.
 */
export class TrackedDisk {
  /** What the disk has answered since `#lookedAt`. */
  readonly #answers: Facts = new Map();
  readonly #statuses = new Map<string, Status>();
  #lookedAt = Date.now();
  #recording: Facts | undefined;

  /** Forgets the answers so far, which are otherwise reused. Call it whenever a file may have changed. */
  lookAgain(): void {
    this.#answers.clear();
    this.#statuses.clear();
    this.#lookedAt = Date.now();
  }

  isFile = (path: string): boolean => this.note("kind", path).startsWith("file");
  isFolder = (path: string): boolean => this.note("kind", path).startsWith("folder");
  entriesOf = (folder: string): Entries =>
    this.isFolder(folder) ? JSON.parse(this.note("entries", folder)) : { files: [], directories: [] };

  /** Records a question, and gives its answer. Note a file's `content` before reading it, never after. */
  note(question: Question, path: string): string {
    const key = keyOf(question, path);
    const fact = this.#factNow(key, question, path);
    this.#keep(key, fact);
    return fact.answer;
  }

  /** Brings some facts up to date, just before the changes in them are dealt with. */
  renew(facts: Facts, question: Question, paths: readonly string[]): void {
    for (const path of paths) facts.delete(keyOf(question, path));
    this.record(facts, () => paths.map((path) => this.note(question, path)));
  }

  /** Runs a computation, and adds all that it asks to `facts`, even if it throws. */
  record<Value>(facts: Facts, compute: () => Value): Value {
    const outer = this.#recording;
    this.#recording = facts;
    try {
      return compute();
    } finally {
      this.#recording = outer;
      this.dependOn(facts);
    }
  }

  /** Tells the computation that is being recorded that it uses an earlier result, which had these facts. */
  dependOn(facts: Facts): void {
    if (this.#recording) for (const [key, fact] of facts) this.#keep(key, fact);
  }

  /** The facts that are no longer true. */
  changesIn(facts: Facts): Fact[] {
    const changes: Fact[] = [];
    for (const [key, then] of facts) {
      const now = this.#factNow(key, then.question, then.path);
      if (now === then) continue;
      if (now.answer !== then.answer || (then.text !== undefined && then.text !== textAt(then.path)))
        changes.push(then);
      // The stamp can be trusted from here on, which saves reading the file at each check.
      else if (now.text === undefined) then.text = undefined;
    }
    return changes;
  }

  /**
   * Which of a program's files have been edited. Gives `undefined` if anything else has changed, such as a
   * package.json or a link, since imports may then lead elsewhere and the program must be made anew.
   */
  editsIn(facts: Facts, fileNames: readonly string[]): string[] | undefined {
    const changes = this.changesIn(facts);
    const sources = new Set(changes.length > 0 ? fileNames : []);
    const isEdit = ({ question, path }: Fact): boolean =>
      question === "content" && sources.has(path) && !path.endsWith("/package.json") && this.isFile(path);
    return changes.every(isEdit) ? changes.map(({ path }) => path) : undefined;
  }

  /** Keeps the value for each first argument until something that it was computed from changes. */
  remember<Args extends [key?: string, ...rest: unknown[]], Value>(
    compute: (...args: Args) => Value,
  ): (...args: Args) => Value {
    const kept = new Map<string | undefined, { value: Value; facts: Facts }>();
    return (...args) => {
      const known = kept.get(args[0]);
      if (known && this.changesIn(known.facts).length === 0) {
        this.dependOn(known.facts);
        return known.value;
      }
      const facts: Facts = new Map();
      const value = this.record(facts, () => compute(...args));
      kept.set(args[0], { value, facts });
      return value;
    };
  }

  /** The first answer is the one that stays, so a change in the middle of a computation still shows afterwards. */
  #keep(key: string, fact: Fact): void {
    if (!this.#recording?.has(key)) this.#recording?.set(key, fact);
  }

  #factNow(key: string, question: Question, path: string): Fact {
    return entryOf(this.#answers, key, () => {
      const status = entryOf(this.#statuses, path, statusOf);
      const text = question === "content" && mayKeepStamp(status, this.#lookedAt) ? textAt(path) : undefined;
      return { question, path, answer: answerTo(question, path, status), text };
    });
  }
}
