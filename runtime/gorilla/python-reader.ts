import { type PlainObject, readNumber } from "../json/values.js";
import { LiteralReader, WORD } from "../parse/literal-reader.js";

const NUMBER = /^[+-]?((0|[1-9][\d_]*)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const BARE_WORD = /^(?!\d)[^$.+-]+$/;
/** These mean a value that JSON lacks, not the word itself. */
const NOT_A_STRING = /^(nan|inf|infinity|undefined|nil|none|null|true|false)$/i;
const CODE_POINT = /x[\da-fA-F]{2}|U00(0[\da-fA-F]|10)[\da-fA-F]{4}/y;
const CONTROLS: Record<string, string> = { a: "\x07", v: "\v", "'": "'", "\n": "", "\r\n": "" };

/** A word with no quotes, where a value should be. */
export class BareWord {
  readonly word: string;

  constructor(word: string) {
    this.word = word;
  }
}

/** Adds a call's arguments and the rest of Python's literals: tuples, more strings and numbers, and bare words. */
export class PythonReader extends LiteralReader {
  /** Consumes this text if it comes next. */
  takeText(text: string): boolean {
    this.peek();
    const found = this.text.startsWith(text, this.at);
    if (found) this.at += text.length;
    return found;
  }

  /** Whether all that is left is a start of this text, as when the reply was cut off there. */
  endsWithin(text: string): boolean {
    return text.startsWith(this.text.slice(this.at));
  }

  /** Reads a value by JSON's rules, since Python's would take the `\a` of "C:\admin" for a bell. */
  json(): unknown {
    const reader = Object.assign(new LiteralReader(this.text, this.limits), { at: this.at, values: this.values });
    const value = reader.value(0);
    this.at = reader.at;
    this.values = reader.values;
    return value;
  }

  /** Reads what follows a call's "(". */
  callArguments(): [positional: unknown[], keywords: PlainObject] {
    const positional: unknown[] = [];
    const keywords: PlainObject = {};
    let hasKeyword = false;
    this.sequence(")", 0, () => {
      const start = this.at;
      const word = this.match(WORD);
      if (word && this.take("=")) {
        hasKeyword = true;
        return this.assign(keywords, word, this.value(1));
      }
      // A word at the very end may be a keyword that was cut off, so the reader stays there to report that.
      if (this.peek()) this.at = start;
      if (hasKeyword) this.fail("name=value");
      positional.push(this.value(1));
    });
    return [positional, keywords];
  }

  /** `//` divides in Python, so skipping it as a comment would change a value. */
  override comment(): string {
    return this.match(/#.*/y);
  }

  override value(depth: number): unknown {
    if (!this.take("(")) return this.match(/r(?=["'])/y) ? this.rawString() : super.value(depth);
    const items: unknown[] = [];
    let hasComma = false;
    this.sequence(")", depth, () => {
      items.push(this.value(depth + 1));
      hasComma ||= this.peek() === ",";
    });
    return hasComma || items.length === 0 ? items : items[0];
  }

  override otherWord(word: string): unknown {
    if (NUMBER.test(word)) return readNumber(word.replaceAll("_", ""));
    return BARE_WORD.test(word) && !NOT_A_STRING.test(word) ? new BareWord(word) : super.otherWord(word);
  }

  override string(quote: string): string {
    const triple = quote.repeat(3);
    if (!this.text.startsWith(triple, this.at)) return super.string(quote);
    // The text is read as ordinary strings, from one quote to the next, until three quotes come together.
    this.at += 2;
    let result = super.string(quote);
    while (!this.text.startsWith(triple, --this.at)) result += quote + super.string(quote);
    this.at += 3;
    return result;
  }

  rawString(): string {
    const quote = this.match(/"""|'''|["']/y);
    const start = this.at;
    while (!this.text.startsWith(quote, this.at)) {
      if (this.at >= this.text.length) this.fail(quote);
      this.at += this.text[this.at] === "\\" ? 2 : 1;
    }
    this.at += quote.length;
    return this.text.slice(start, this.at - quote.length);
  }

  override escape(): string {
    const hex = this.match(CODE_POINT);
    if (hex) return String.fromCodePoint(Number.parseInt(hex.slice(1), 16));
    const octal = this.match(/[0-7]{1,3}/y);
    if (octal) return String.fromCharCode(Number.parseInt(octal, 8));
    const control = CONTROLS[this.match(/[av']|\r?\n/y)];
    if (control !== undefined) return control;
    this.match(/[xU]\w{0,7}$/y);
    // Python keeps the backslash of an escape that it does not know, as in '\d'. But `\_` may be Markdown's.
    return /[^"\\/bfnrtuxUN_]/.test(this.text.charAt(this.at)) ? "\\" : super.escape();
  }
}
