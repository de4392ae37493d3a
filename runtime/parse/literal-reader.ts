import { exceed, type ResolvedLimits } from "../errors/limits.js";
import { describeValue, truncated } from "../errors/messages.js";
import { refusal } from "../errors/tool-error.js";
import { type PlainObject, readNumber, sameJson, setOwn } from "../json/values.js";
import { CONTAINER_WEIGHT, limitValues } from "./value-limit.js";

const WORDS: PlainObject = { true: true, false: false, null: null, True: true, False: false, None: null };
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
/** Letters of most scripts, by range: building `\p{L}` would take nearly half of the time to load this package. */
export const WORD = /[\w$.+\xc0-\u1fff\u3040-\ud7ff-]*/y;
/** What follows a backslash in JSON, and a run of further escapes, which are quicker to decode together. */
const ESCAPES = /(u[\da-fA-F]{4}|["\\/bfnrt])([ !#-&(-[\]-\uffff]*\\(u[\da-fA-F]{4}|["\\/bfnrt])){0,500}/y;

/**
 * Reads JSON as models write it: with comments, trailing commas, single quotes, bare keys and Python's constants.
 * It never completes text that ends early, and never picks between two values of one key.
 */
export class LiteralReader {
  at = 0;
  /** Whether anything so far was not strict JSON. */
  lenient = false;
  /** How many values have been read, counted as value-limit.ts says. */
  values = 0;
  readonly text: string;
  readonly limits: ResolvedLimits;

  constructor(text: string, limits: ResolvedLimits) {
    this.text = text;
    this.limits = limits;
  }

  /** Consumes and gives what a sticky pattern matches here, or "". */
  match(pattern: RegExp): string {
    const start = this.at;
    pattern.lastIndex = start;
    if (pattern.test(this.text)) this.at = pattern.lastIndex;
    return this.text.slice(start, this.at);
  }

  /** Skips spaces and comments, and gives the next character, or "" at the end. */
  peek(): string {
    for (;;) {
      const next = this.text.charAt(this.at);
      if (next && next <= " " && this.match(/\s+/y)) continue;
      const comment = (next === "/" || next === "#") && this.comment();
      if (!comment) return next;
      // `[1, 2, /* ... */]` stands for a longer list than was sent.
      if (/\.{3}|…/.test(comment)) throw truncated();
      this.lenient = true;
    }
  }

  comment(): string {
    return this.match(/(\/\/|#).*|\/\*[\s\S]*?\*\//y);
  }

  take(character: string): boolean {
    const found = this.peek() === character;
    if (found) this.at++;
    return found;
  }

  fail(expected: string, at = this.at): never {
    const rest = this.text.slice(at);
    // Nothing is left, or only a comment that never ends.
    if (/^(\/?$|\/\*)/.test(rest)) throw truncated();
    throw refusal(`The arguments cannot be read: expected ${expected} at ${describeValue(rest, 30)}.`, {
      code: "invalid_json",
    });
  }

  value(depth: number): unknown {
    const next = this.peek();
    if (next === '"' || next === "'") return this.string(next);
    if (this.take("[")) return this.array("]", depth);
    if (!this.take("{")) return this.word(depth);
    const object: PlainObject = {};
    this.sequence("}", depth, () => {
      const key = this.key();
      this.values++;
      if (!this.take(":")) this.fail('":"');
      this.assign(object, key, this.value(depth + 1));
    });
    return object;
  }

  array(close: string, depth: number): unknown[] {
    const items: unknown[] = [];
    this.sequence(close, depth, () => items.push(this.value(depth + 1)));
    // An array that has grown keeps room for 16 more items, which would triple the memory that small ones take.
    return items.slice();
  }

  /** Reads comma-separated entries, up to and including `close`. */
  sequence(close: string, depth: number, readEntry: () => void): void {
    if (depth >= this.limits.depth) exceed("depth", this.limits);
    this.values += CONTAINER_WEIGHT;
    while (!this.take(close)) {
      limitValues(++this.values, this.limits);
      readEntry();
      const hasComma = this.take(",");
      const isLast = this.peek() === close;
      if (!hasComma && !isLast) this.fail(`"," or "${close}"`);
      this.lenient ||= hasComma && isLast;
    }
  }

  assign(object: PlainObject, key: string, value: unknown): void {
    if (Object.hasOwn(object, key)) {
      this.lenient = true;
      if (!sameJson(object[key], value)) {
        throw refusal(`The key ${describeValue(key, 100)} has two values. Send one.`, { code: "invalid_json" });
      }
    }
    setOwn(object, key, value);
  }

  key(): string {
    const next = this.peek();
    if (next === '"' || next === "'") return this.string(next);
    this.lenient = true;
    return this.match(WORD) || this.fail("a key");
  }

  /** Reads a number or a constant. */
  word(depth: number): unknown {
    const word = this.match(WORD);
    if (depth > 0 && this.at === this.text.length) throw truncated();
    if (NUMBER.test(word)) return readNumber(word);
    if (!Object.hasOwn(WORDS, word)) return this.otherWord(word);
    this.lenient ||= word < "a";
    return WORDS[word];
  }

  otherWord(word: string): unknown {
    this.at -= word.length;
    return this.fail("a value");
  }

  string(quote: string): string {
    this.at++;
    this.lenient ||= quote === "'";
    let result = "";
    const pieces: string[] = [];
    for (;;) {
      const plain = this.match(/[ !#-&(-[\]-\uffff]*/y);
      const next = this.text[this.at++] ?? this.fail("");
      if (next === quote) return pieces.length > 0 ? result + pieces.join("") + plain : plain;
      this.lenient ||= next < " ";
      // Each `+=` costs 32 bytes until the string is read, so pieces are joined in batches.
      if (pieces.length > 1000) result += pieces.splice(0).join("");
      pieces.push(plain, next === "\\" ? this.escape() : next);
    }
  }

  /** Reads what follows a backslash. */
  escape(): string {
    const known = this.match(ESCAPES);
    if (known) return JSON.parse(`"\\${known}"`);
    this.lenient = true;
    this.match(/u\w{0,3}$/y);
    return this.match(/'/y) || this.fail("a valid escape");
  }
}
