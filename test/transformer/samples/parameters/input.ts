import { type Context, type Int, tool } from "toolsig";

/** What to look for. */
interface Search {
  /** The words */
  query: string;
  /** @default 10 */
  limit?: Int;
}
interface Paging {
  page?: Int;
  size?: Int;
}
type User = Context<{ userId: string }>;

export const lone = tool((_search: Search) => {});
export const loneOptional = tool((_paging?: Paging) => {});
export const loneOptionalWithRequired = tool((_search?: Search) => {});
export const destructured = tool(({ query: _query, limit: _limit = 5 }: Search) => {});
export const destructuredBeside = tool((_id: string, { page: _page = 1 }: Paging = {}) => {});
export const loneUnion = tool((_op: { do: "add"; text: string } | { do: "drop"; id: number }) => {});
export const loneRecord = tool((_headers: Record<string, string>) => {});
export const loneNullable = tool((_search: Search | null) => {});
export const loneDate = tool((_due: Date) => {});
export const rest = tool((_label: string, ..._ids: Int[]) => {});
export const restTuple = tool((..._args: [city: string, days?: number]) => {});
export const defaultBeforeRequired = tool((_page = 1, _query: string) => {});
export const undefinedIsOptional = tool((_note: string | undefined, _anything: unknown) => {});

/** @param point Where to go */
export const arrayPattern = tool(([_x, _y]: [number, number]) => {});

export const contextFirst = tool((_user: User, _query: string, _signal: AbortSignal) => {});
export const contextBesideLone = tool((_search: Search, { userId: _userId }: User) => {});
export const optionalContext = tool((_query: string, _user?: User, _signal?: AbortSignal) => {});
export const anyIsNoContext = tool((_value: any, _bag: { [key: string]: string }) => {});
