// A tool takes no guard from an implementation that its file does not import, since a bundler may never load that one.
// Where the whole program is loaded anyway, as under `toolsig check`, its author can be told.
import type * as ts from "typescript";
import { guardsOn } from "../../../comments/functions.js";
import type { Tag } from "../../../comments/parse.js";
import { isSameTag } from "../../../comments/tags.js";
import type { Engine } from "../../../engines/engine.js";
import { nameOf } from "../../../syntax.js";
import { isForOtherType, overriddenBy } from "../../inheritance.js";
import type { Trail } from "./layers.js";
import { membersIn, type Reach } from "./reach.js";

/** The guards of a method: its class's, its own and its parameters'. */
const guardsOfMethod = (engine: Engine, method: ts.Node): Tag[] =>
  [method.parent, method, ...((method as Partial<ts.MethodDeclaration>).parameters ?? [])].flatMap((node) =>
    guardsOn(engine, node),
  );

/** The guards that a tool lacks, of the implementations that may be injected for its method. */
export function findUnseenGuards(engine: Engine, reach: Reach, { injected, declarations }: Trail): Tag[] {
  const unseen = injected.flatMap(({ member, owner }) =>
    reach
      .filesWithGuards()
      .flatMap((file) => membersIn(engine, file, nameOf(member) ?? ""))
      .filter((each) => !declarations.includes(each) && overriddenBy(engine, each).includes(member))
      .filter((each) => !isForOtherType(engine, each, engine.typeAt(owner))),
  );
  if (unseen.length === 0) return [];
  const held = declarations.flatMap((each) => guardsOfMethod(engine, each));
  return unseen
    .flatMap((each) => guardsOfMethod(engine, each))
    .filter((tag) => !held.some((each) => isSameTag(each, tag)));
}
