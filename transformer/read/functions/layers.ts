// A trail is what is gathered on the way from the argument of `tool()` to the function that does the work.
// Each function on that way, such as a wrapper, is one of its layers.
import type * as ts from "typescript";
import type { Doc } from "../../comments/parse.js";
import type { Signature } from "../../engines/engine.js";
import type { Parameter } from "./parameters.js";

/** The parameters of one declaration. */
export interface ParameterList {
  all: Parameter[];
  /** The one that each of the tool's arguments is proved to be. */
  reached: (Parameter | undefined)[];
}

/** One function on the way, which may be declared several times: by a variable's type and by its body, say. */
export interface FunctionLayer {
  /**
   * - `own`: it takes the tool's arguments directly;
   * - `wrapped`: it is behind a wrapper, and names the arguments that are proved to reach it;
   * - `related`: it may or may not run, as with an overridden method, so it gives no names or defaults.
   */
  role: "own" | "wrapped" | "related";
  /** Where this function takes each of the tool's arguments, if that is proved. */
  positions: (number | undefined)[];
  docs: Doc[];
  lists: ParameterList[];
  /** Whether a wrapper or `bind` hides it from `tool()` at run time. */
  isHidden: boolean;
  /** Where what is learnt here is noted. That is the trail, unless this function is not the one that does the work. */
  findings: Findings;
}

/** What may hold other functions than its type says, such as a parameter, or with a `key`, an object's member. */
export interface Fork {
  node: ts.Node;
  key?: string;
  layer: FunctionLayer;
}

/** What is learnt about the function that does the work. */
interface Findings {
  name?: string;
  implementation?: ts.FunctionLikeDeclaration;
  /** Whether other code stands between the tool and its implementation. */
  isWrapped?: boolean;
  /** Whether anything on the way could have given a method its `this`. */
  mayBeBound?: boolean;
  /** Whether a `?:`, `??` or `||` chooses between functions at run time. */
  isChosen?: boolean;
}

export interface Trail extends Findings {
  /** The tool's function as the checker sees it. */
  signature: Signature;
  /** Those that are left for the caller to give. */
  parameters: Parameter[];
  /** The nearest to the `tool()` call first. */
  layers: FunctionLayer[];
  /** The calls on the way, and each `search<User>`, which give generic functions their type arguments. */
  instantiations: { generic: ts.Node | undefined; reference: ts.Node }[];
  /** The other tools on the way. One whose `tool()` call cannot be found has no `call`. */
  tools: { call?: ts.CallExpression; isHidden: boolean }[];
  forks: Fork[];
  visited: Set<ts.Node>;
}
