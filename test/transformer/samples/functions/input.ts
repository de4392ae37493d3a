import { type Int, tool } from "toolsig";
import defaultSearch, { imported, imported as renamed } from "./library.js";

/** An arrow. */
export const arrow = tool((city: string, days?: Int) => `${city} ${days}`);

/** A function expression. */
export const expression = tool(async function lookUp(id: number, verbose = false) {
  return { id, verbose };
});

/**
 * A declaration.
 * @param text What to echo
 * @returns The same text
 */
function echo(text: string): string {
  return text;
}
export const reference = tool(echo);

/** The statement's comment is nearer than the function's. */
export const overridden = tool(echo);

export const fromAnotherFile = tool(imported);
export const inAList = [tool(renamed), tool(defaultSearch), tool(echo)];

export const inAnObject = {
  /** Takes nothing. */
  now: tool(() => {}),
  "quoted-name": tool((): void => {}),
};

/** @name weather.current */
export const byTag = tool(() => 1);
export const byOption = tool(() => 1, { name: "uber.ride", description: "Given as an option" });
export const atRunTime = [tool(() => 1, { name: String(Math.random()) })];

export const trailingComma = tool(
  (first: string, second: string, third: string, fourth: string, fifth: string, sixth: string) =>
    first + second + third + fourth + fifth + sixth,
);

type Handler = (query: string, page?: number) => void;
/** Typed by its variable. */
const contextual: Handler = (_query, _page = 2) => {};
export const typedVariable = tool(contextual);

function first<T>(items: T[]): T | undefined {
  return items[0];
}
export const instantiated = tool(first<string>);
