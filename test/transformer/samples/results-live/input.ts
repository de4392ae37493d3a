import { tool } from "toolsig";
import type { Missing } from "./nowhere.js";

interface Download {
  name: string;
  body?: string | ReadableStream<Uint8Array>;
}
class Invoice {
  total = 1;
  send(): void {}
  close(): void {}
}
interface Page extends AsyncIterable<Invoice> {
  rows: Invoice[];
}

export const response = tool(() => fetch("http://127.0.0.1:1"));
export const file = tool(() => new File([], "a"));
export const iterator = tool(() => new Map([[1, 2]]).values());
export const promises = tool(() => [1, 2].map(async (n) => n));
export const stream = tool((): { downloads: Download[] } => ({ downloads: [] }));
export const socket = tool(() => ({ socket: new WebSocket("ws://127.0.0.1:1"), headers: new Headers() }));
export const unresolved = tool((): Omit<Missing, "hash"> => ({}));
export const open = <T>(row: T) => tool((): Omit<T, "hash"> => row, { name: "open" });

export const fields = tool(async (): Promise<Pick<Response, "status">> => fetch("http://127.0.0.1:1"));
export const lookAlike = tool(() => new Invoice());
export const page = tool((): Page => ({}) as Page);

class Rows extends Array<Invoice> {
  total = 0;
}
class Tally extends Map<string, number> {
  unit = "kg";
}
class Queue<T> {
  #items: T[] = [];
  labels: string[] = [];
  *[Symbol.iterator]() {
    yield* this.#items;
  }
}
interface Cursor extends Iterable<Invoice> {
  total: number;
}
export const listWithFields = tool(() => Object.assign([1], { size: 1 }));
export const twoSets = tool((): Set<{ id: number }> & Set<{ name: string }> => new Set() as never);
export const subclasses = tool(() => ({ rows: new Rows(), tally: new Tally() }));
export const collections = tool((): { queue: Queue<Invoice>; cursor: Cursor } => ({}) as never);

class Stack<T> {
  private top = 0;
  items: T[] = [];
  *[Symbol.iterator]() {
    yield* this.items.slice(this.top);
  }
}
class Span {
  from = 1;
  to = 2;
  *[Symbol.iterator]() {
    yield* [this.from, this.to];
  }
}
export const branded = tool((): number[] & { _sorted: true; _tag?: never; 0: number; first(): number } => [1] as never);
export const iterables = tool(() => ({ stack: new Stack<number>(), span: new Span() }));
export const converted = tool(() => new Rows(), { toModel: (rows) => rows.total });
