import { schema, tool } from "toolsig";

type Rule = { tag: string } | { all: Rule[] };
/** A saved search */
interface Filter {
  field?: string;
  since?: Date;
  not?: Filter;
}
interface Author {
  name: string;
  books: Book[];
}
interface Book {
  title: string;
  author: Author | null;
}
type Json = string | number | boolean | null | Json[] | { [key: string]: Json };
interface Tree<T> {
  value: T;
  /**
   * @maxItems 2
   * @default []
   */
  children?: Tree<T>[];
}
type Legacy = string | LegacyList;
interface LegacyList extends Array<Legacy> {}
/** @minItems 1 */
type Nested = (string | Nested)[];

export const throughAnArray = tool((_rules: Rule[], _main?: Rule | null) => {});
export const flattened = tool((_filter: Filter) => {});
export const mutual = tool((_book: Book, _editor: Author) => {});
export const json = tool((_value: Json) => {});
export const generic = tool((_tree: Tree<string>, _legacy: Legacy, _nested: Nested) => {});
export const structured = schema<Filter>();
export const scalar = schema<Date[]>();
