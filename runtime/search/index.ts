// `toolsig/search`.
export { type DeclarationOptions, declarations } from "./declarations/declarations.js";
export type { Rank, SearchOptions } from "./finder.js";
export { type SearchableToolset, searchable } from "./searchable.js";
