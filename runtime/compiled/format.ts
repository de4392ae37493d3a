// The data that the transformer inlines. Published packages carry it, so a change to its meaning needs a new version.
import type { FunctionSchema, JsonSchema } from "../json/schema.js";
import type { ResultPlace } from "./format-1.js";

export const FORMAT_VERSION = 3;

/** Every format that has been released still runs. */
type FormatVersion = 1 | 2 | typeof FORMAT_VERSION;

/** What the transformer passes as the third argument of `tool()`. Never written by hand. */
export interface CompiledTool extends CompiledResult {
  v: FormatVersion;
  /** Its `name` is empty where only the run-time `name` option can give one. */
  schema: FunctionSchema;
  /** Format 1 only: the places in the result that lead to private fields. The first is the result itself. */
  private?: ResultPlace[];
  /** One entry for each of the function's parameters. Absent when these are the schema's properties, in order. */
  args?: ArgumentSource[];
  /**
   * The root properties whose `default` the decoder supplies; the function's own initialisers supply the others.
   * Below the root, the decoder supplies every default.
   */
  fill?: string[];
  /**
   * The paths of the arguments whose default is known only at run time, as `["paging", "size"]` is in
   * `(id, { paging: { size = pageSize() } })`. A rule cannot see such a default, so it cannot waive approval without one.
   */
  lateDefaults?: string[][];
  /** Mirrors `schema.parameters`. */
  notes?: Notes;
  /** How many entries the `codecs` option had. */
  codecs?: number;
  hints?: ToolHints;
  /** The `@example` tags that are prose, such as a request that the tool serves. Only a search reads them. */
  requests?: string[];
  /** The function streams. This is the type of what it yields, or `true` where that is the result's type too. */
  yields?: CompiledResult | true;
  /** The return type of the `toModel` option. */
  toModel?: CompiledResult;
  /** The names that the source gives to the types in `schema.parameters`. */
  typeNames?: TypeNames;
}

/** What a result is cut to. With neither `returns` nor `resultTypes`, its type is `unknown`. */
export interface CompiledResult {
  /** Describes what is sent. It is also what a result is cut to, unless there are `resultTypes`. */
  returns?: JsonSchema;
  /** Present where `returns` cannot say enough, as for a large type. The last is the result's own; `void` has none. */
  resultTypes?: ResultType[];
  /** The names that the source gives to the types in `returns`. */
  returnNames?: TypeNames;
  /** Only beside a `toModel` option. Mirrors `returns`, so that a stored result can be given to it with its dates. */
  returnNotes?: Notes;
  /** Nobody wrote this type, so a key that it drops may be a surprise, and is reported. */
  inferred?: true;
  /** The function returns MCP's `{ content, … }`, and the rest describes its `structuredContent`. */
  mcpResult?: McpResultType;
}

/** What an MCP result has beside its `content`. Nothing else of it is sent. */
export interface McpResultType {
  hasData?: true;
  meta?: CompiledResult;
  /** Never compiled. The function has no known type, and may give other data too. */
  mayBeData?: true;
}

/** Each name with the JSON Pointers of the schemas that stand for it. A schema under `$defs` is named by its key. */
export type TypeNames = { [name: string]: string[] };

/** A type, or its index in `resultTypes`. */
export type ResultTypeRef = ResultType | number;

/** The keywords of JSON Schema that say what a result holds. `properties` implies an object, and an empty `anyOf` takes none. */
export interface ResultType
  extends Pick<JsonSchema, "type" | "enum" | "$ref" | "required" | "propertyNames" | "minItems" | "maxItems"> {
  anyOf?: ResultTypeRef[];
  properties?: { [name: string]: ResultTypeRef };
  additionalProperties?: ResultTypeRef | boolean;
  prefixItems?: ResultTypeRef[];
  items?: ResultTypeRef;
  /** The private fields that values of this type may carry. */
  hidden?: string[];
  /** In place of `required`, where it is shorter: the positions in `properties` of those that are not required. */
  optional?: number[];
  /** `true` for a class, and `"Map"` for a map. Format 2 has the class's name, and its methods in `required`. */
  class?: string | true;
  /** The few of a class's methods that tell it from the others in the result. */
  methods?: string[];
  /** Its values may well have properties that could not be compiled, so a key that it drops is reported. */
  incomplete?: true;
  /** The index of the codec that sends this class, and the type of what that gives. */
  codec?: number;
  encoded?: ResultTypeRef;
  /** Beside an `anyOf` that is what a `toJSON` gives, where that may have any key. */
  toJsonOf?: ToJsonOwner;
}

/** The type that has a `toJSON`, which may well give `{ ...this }`. */
export interface ToJsonOwner {
  /** Its private fields, and those that `Omit` has removed. */
  hidden: string[];
  /** Its properties. Absent where it has an index signature. */
  fields?: string[];
}

/** What the transformer passes to `toolsOf()`: a tool for each method, by the method's name. */
export interface CompiledMethods {
  v: FormatVersion;
  methods: { [name: string]: CompiledTool };
  /** The methods that are tools already. */
  tools?: string[];
}

/** What the transformer passes to `schema<T>()`. The decoder supplies every default. */
export interface CompiledSchema {
  v: FormatVersion;
  schema: JsonSchema;
  notes?: Notes;
  /** How many entries the `codecs` option had. */
  codecs?: number;
}

/**
 * Where one argument comes from:
 * - `"city"`: that property;
 * - `"...ids"`: the items of that property, spread;
 * - `"*"`: the whole object, and `"*?"`: the same, but `undefined` when it is empty;
 * - `"@input"`: what the `input` option makes of the whole object. That option then gives `schema.parameters`;
 * - `"@context"` and `"@signal"`: the caller, and with `?` after them, `undefined` if it gave none;
 * - `"@caller"`: a `Caller`;
 * - `{ pick }`: an object of those properties; with `optional`, `undefined` when it would be empty.
 */
export type ArgumentSource = string | { pick: string[]; optional?: true };

/** The classes and primitives that travel as plain JSON. */
export type WireClass = "Date" | "bigint" | "URL" | "Uint8Array" | "Buffer" | "Set" | "Map";

/** What JSON Schema cannot say about one schema node. The tree is sparse, and follows the schema's own keywords. */
export interface Notes {
  /** What a non-null value becomes. A `Map` comes from an object, or from an array of `[key, value]` pairs. */
  as?: WireClass;
  /** The index of the codec whose `decode` is then given a non-null value. It may stand beside a `$ref`. */
  codec?: number;
  /** In step with `enum`: what the function receives for each choice, where the schema shows member names. */
  members?: (string | number | boolean | null)[];
  /** In step with `enum`: each choice's member name, where the schema shows values and the names differ by more than case. */
  names?: (string | null)[];

  properties?: { [name: string]: Notes };
  additionalProperties?: Notes;
  items?: Notes;
  prefixItems?: { [index: number]: Notes };
  anyOf?: { [index: number]: Notes };
  $defs?: { [name: string]: Notes };
}

/** From the tags `@title`, `@readOnly`, `@destructive`, `@idempotent` and `@openWorld`, and from the `hints` option. */
export interface ToolHints {
  title?: string;
  readOnly?: boolean;
  destructive?: boolean;
  idempotent?: boolean;
  /** Whether the tool reaches things outside its own system, as a web search does. */
  openWorld?: boolean;
  /** For an MCP client to show beside the tool. */
  icons?: { src: string; mimeType?: string; sizes?: string[]; theme?: "light" | "dark" }[];
  /** Listed with the tool over MCP, as it is. */
  _meta?: Record<string, unknown>;
}
