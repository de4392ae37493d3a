import type * as ts from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import type { Type } from "../../engines/engine.js";
import { createNumbering, memoise } from "../../memoise.js";
import { ANY_SHAPE, invalid, type Shape, type SharedShape } from "../../shape.js";
import type { Scope, Written } from "./written.js";

export interface TypeLimits {
  /** How many types may lie on one path. */
  depth: number;
  /** How many types one parameter or result may reach. */
  types: number;
  /** How often one type is read with other written arguments. After that, the last reading is used again. */
  repeats: number;
  /** Asked about a parameter's type once reading it proves to be a long job. A problem ends the read. */
  findExcess?(members: readonly Type[]): Problem | undefined;
}

/** Reads each type once for each way that it is written, closes cycles, and stops at types that never end. */
export interface Sharing {
  share(members: readonly Type[], written: Written | undefined, name: string | undefined, read: () => Shape): Shape;
  isReading(): boolean;
  /** Runs the outermost read. If it reaches a limit, the whole of it is invalid. */
  withinLimits(read: () => Shape): Shape;
  /**
   * While `run` runs, a type that has not been read yet is read only when its body is asked for. This is for types that
   * are compared and never rendered, such as a query's filter, which may link to every table of a database.
   */
  skim<Result>(run: () => Result): Result;
  isSkimming(): boolean;
  /** Puts off a part of a skim until its body is asked for. */
  postpone(read: () => Shape): Shape;
}

/** One way in which a type is written, and what it was read as. */
interface Spelling {
  scope: Scope | undefined;
  shape: SharedShape;
}

interface Readings {
  byNode: Map<ts.Node | undefined, Spelling[]>;
  /** Those on the path to the type that is being read now. */
  unfinished: Spelling[];
}

/** A generic that is met this often on one path, with new arguments each time, is taken to expand for ever. */
const MOST_INSTANCES = 64;
/** One type can be written with ever new arguments, as in `List<T | undefined>`. After this many on one path, the last is used again. */
const MOST_SPELLINGS = 3;
/** Below this depth a skimmed type is read in full, since only that can tell whether it ever ends. */
const MOST_SKIMMED = 12;
/** To read more types than this is a long job. */
const MANY_TYPES = 250;

/** Unwinds a whole read, since a type that expands in two directions would otherwise be explored exponentially. */
class LimitReached extends Error {
  constructor(readonly problem = problems.endless()) {
    super();
  }
}

/** How much stack each level takes depends on the type and the host, so the stack may end before the limit does. */
export const isTooDeep = (error: unknown): boolean =>
  error instanceof LimitReached || /call stack size/.test(`${error}`);

export function createSharing(limits: TypeLimits): Sharing {
  const idOf = createNumbering();
  const unionIdOf = memoise((members: readonly Type[]) => members.map(idOf).sort().join());
  /** A union goes by the numbers of its members, which stay the same when `undefined` is added. */
  const readings = new Map<Type | string, Readings>();
  const instances = new Map<ts.Node | undefined, number>();
  let depth = 0;
  let typesRead = 0;
  let isReading = false;
  /** A type that is only searched for guards may be larger than a schema can be. */
  let isRendered = true;
  /** The outermost type of this read. */
  let root: { members: readonly Type[]; identity: Type | string };
  /** A tool's parameters are read more than once, and to find one too large again would take as long. */
  const refused = new Map<Type | string, Problem>();
  const skimmed = new Map<string, SharedShape>();
  /** How many more levels are skimmed. At 0, types are read in full. */
  let levelsToSkim = 0;

  function skim<Result>(run: () => Result, levels = MOST_SKIMMED): Result {
    const outer = levelsToSkim;
    levelsToSkim = levels;
    try {
      return run();
    } finally {
      levelsToSkim = outer;
    }
  }

  function defer(name: string | undefined, read: () => Shape, levels: number): SharedShape {
    let body: Shape | undefined;
    return {
      kind: "shared",
      name,
      isSkimmed: true,
      get body() {
        if (body) return body;
        // A type may ask for its own body while it is being read.
        body = ANY_SHAPE;
        body = skim(() => (isReading ? read() : withinLimits(read, false)), levels);
        return body;
      },
    };
  }

  function refuseExcess(): void {
    const excess = refused.get(root.identity) ?? (typesRead === MANY_TYPES && limits.findExcess?.(root.members));
    if (!excess) return;
    refused.set(root.identity, excess);
    throw new LimitReached(excess);
  }

  const share: Sharing["share"] = (members, written, name, read) => {
    const identity = members.length === 1 ? (members[0] as Type) : unionIdOf(members);
    const { node, scope } = written ?? {};
    const { byNode, unfinished } = entryOf(readings, identity, () => ({ byNode: new Map(), unfinished: [] }));
    const earlier = entryOf(byNode, node, () => []);
    const isSame = (spelling: Spelling): boolean => spelling.scope === scope;
    const known =
      unfinished.find(isSame) ?? unfinished[MOST_SPELLINGS - 1] ?? earlier.find(isSame) ?? earlier[limits.repeats - 1];
    if (known) return known.shape;
    if (levelsToSkim > 0)
      return entryOf(skimmed, `${idOf(earlier)} ${idOf(scope)}`, () => defer(name, read, levelsToSkim - 1));

    if (depth === 0) root = { members, identity };
    if (isRendered) refuseExcess();
    // A comparison stops early where both sides have the very same shape, so none is kept that this one should be part of.
    if (skimmed.size > 0) skimmed.clear();
    const instance = scope ? (instances.get(node) ?? 0) : 0;
    if (depth >= limits.depth || instance >= MOST_INSTANCES || ++typesRead > limits.types) throw new LimitReached();
    const spelling: Spelling = { scope, shape: { kind: "shared", name, body: ANY_SHAPE } };
    earlier.push(spelling);
    unfinished.push(spelling);
    if (scope) instances.set(node, instance + 1);
    depth++;
    spelling.shape.body = read();
    depth--;
    if (scope) instances.set(node, instance);
    unfinished.pop();
    return spelling.shape;
  };

  function withinLimits(read: () => Shape, isForSchema = true): Shape {
    isReading = true;
    isRendered = isForSchema;
    typesRead = 0;
    try {
      return read();
    } catch (error) {
      if (!isTooDeep(error)) throw error;
      // Finished shapes may lead back to the unfinished ones. A type that is refused at once has left none.
      if (typesRead > 0) readings.clear();
      instances.clear();
      depth = 0;
      return invalid(error instanceof LimitReached ? error.problem : problems.endless());
    } finally {
      isReading = false;
    }
  }

  return {
    share,
    isReading: () => isReading,
    withinLimits,
    skim,
    isSkimming: () => levelsToSkim > 0,
    postpone: (read) => defer(undefined, read, levelsToSkim),
  };
}
