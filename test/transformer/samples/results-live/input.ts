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
