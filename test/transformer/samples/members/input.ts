// The native engine takes plain members from the syntax. These look plain, and have other members than it lists.
import { tool } from "toolsig";

interface Merged {
  first: string;
}
interface Merged {
  second?: number;
}
export const merged = tool((input: Merged) => input.first);

const KEY = "computed";
type Keys = { __private: string; "with space"?: string };
export const keys = tool((named: Keys, numbered: { 1e3: string; [KEY]: string }) => `${named} ${numbered}`);

declare const row: { id: string; secret: string };
declare const maybe: { extra: number } | undefined;
export const rest = tool(() => {
  const { secret: _secret, ...shown } = row;
  return shown;
});
export const spread = tool(() => ({ ...maybe }));

const boxed =
  <Item>() =>
  (box: { item: Item }, other: Item) =>
    `${box.item} ${other}`;
export const instantiated = tool(boxed<Date>());

declare const either: ((id: string) => void) | ((id: "a" | "b", count?: number) => void);
export const union = tool(either);

export const withThis = tool(function (this: void, id: string) {
  return id;
});

// biome-ignore lint/suspicious/noThenProperty: it is awaited as a promise is
export const thenable = tool(() => ({ then: (resolve: (value: { id: string }) => void) => resolve(row) }));
