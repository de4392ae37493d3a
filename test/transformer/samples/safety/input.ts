// Each of these could run a call that its author never meant to allow.
import { type Context, tool } from "toolsig";

interface Settings {
  /** @default "light" */
  theme: "light" | "dark";
  /** @default true */
  beta?: boolean;
}
export const patch = tool(
  (_patch: Partial<Settings>, _select: { [K in keyof Settings]?: boolean }, _whole: Settings) => {},
);

export const looseContexts = tool(
  (_query: string, _any: Context<any>, _part: Pick<Context<{ id: string }>, "id">) => {},
);

/**
 * Deletes rows.
 * @param count How many @maximum 3
 * @destructive
 */
function remove(count: number): number {
  return count;
}
type Handler = (n: number) => number;
const logged = (handler: Handler): Handler => handler;
const once =
  <Input, Output>(fn: (input: Input) => Output) =>
  (input: Input) =>
    fn(input);

export const plainWrapper = tool(logged(remove));
export const renamingWrapper = tool(once(remove));

/** @param size How large @maximum 9 */
const renamed: Handler = (size = 3) => size;
export const renamingType = tool(renamed);

export const chosen = tool(Math.random() > 0.5 ? renamed : remove);
export const eitherTool = Math.random() > 0.5 ? tool(renamed) : tool(remove);

/**
 * @example ```ts
 * fenced();
 * ```
 * @destructive
 */
export const fenced = tool(() => {});
/**
 * ```unclosed
 * @destructive
 */
export const unclosed = tool(() => {});
/** @destructive */
/** Stacked. */
export const stacked = tool(() => {});
/** Delete a user @destructive - cannot be undone */
export const withinALine = tool(() => {});
/** @destructive Deletes everything */
export const onlyATag = tool(() => {});

const traced = (_method: unknown, _context: unknown): void => {};
class Service {
  rows = 0;
  @traced /** @destructive */ wipe(): void {
    this.rows = 0;
  }
}
const service = new Service();
const { wipe } = service;
export const decorated = tool(service.wipe.bind(service));
export const unbound = [tool(wipe), tool(once(service.wipe))];

interface Prose {
  /** @default process.cwd() */
  directory?: string;
  /** @default HOST */
  host?: string;
  /** @default the current time */
  at?: Date;
}
export const proseDefaults = tool((_options: Prose) => {});

export const wholeDefault = tool(
  (_id: string, { a: _a = 1, b: _b }: { a?: number; b: number } = { a: 10, b: 2 }) => {},
);
export const tagged = tool((_event: ({ __tag: "A" } | { __tag: "B" }) & { id: string }) => {});

export const localHelper = tool((value: number) => {
  /** Doubles. @param value A helper's own @maximum 2 */
  function double(value: number): number {
    return value * 2;
  }
  void double(value % 2);
});
