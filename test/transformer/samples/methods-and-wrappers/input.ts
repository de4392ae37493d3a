import { type Context, tool } from "toolsig";

class Api {
  private base = "/";

  /**
   * Searches the catalogue.
   * @param query The words
   */
  search(query: string, limit = 10): string {
    return this.base + query + limit;
  }

  /** Declares its `this`. */
  declared(this: Api, shop: string, id: number): string {
    return this.base + shop + id;
  }

  /** An arrow property. */
  arrow = (id: number): string => this.base + id;

  /** Has no use for `this`. */
  static version(full: boolean): boolean {
    return full;
  }
}
const api = new Api();
const boundEarlier = api.declared.bind(api);

export const methods = [
  tool(api.search.bind(api)),
  tool(api.declared.bind(api, "main")),
  tool(boundEarlier),
  tool(api.arrow),
  tool(Api.version),
];

/** Retries a function. */
function withRetry<Args extends unknown[], Result>(fn: (...args: Args) => Result): (...args: Args) => Promise<Result> {
  return async (...args) => fn(...args);
}
function withDatabase<Args extends unknown[]>(fn: (database: Map<string, string>, ...args: Args) => void) {
  return (...args: Args) => fn(new Map(), ...args);
}
function withUser<Input>(fn: (input: Input) => void): (input: Input, user: Context<{ id: string }>) => void {
  return (input) => fn(input);
}

/**
 * Gets a forecast.
 * @param city Where
 */
function forecast(city: string, days = 3, ...extras: string[]): string {
  return city + days + extras;
}
/** Logs a line. */
function log(line: string): void {
  void line;
}
function makeLookup(logger: (line: string) => void) {
  /** Looks a word up. */
  return (word: string) => logger(word);
}

export const retried = tool(withRetry(forecast));
export const injected = tool(
  withDatabase(
    /**
     * Reads a key.
     * @param database Supplied by the wrapper
     * @param key Which
     */
    (database, key: string) => void database.get(key),
  ),
);
export const authorised = tool(
  withUser((input: { note: string }) => {
    /** Saves a note. */
    void input;
  }),
);
export const made = tool(makeLookup(log));
