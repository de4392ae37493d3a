// A `check` may throw and give nothing, or give its verdict. Some values mean "no" to their author, but would let the call run.
import { problems } from "../../diagnostics/catalogue.js";
import type { Report } from "../../diagnostics/report.js";
import type { Engine, Type } from "../../engines/engine.js";
import { signatureAt } from "../../syntax.js";
import { declaredMembersOf } from "../types/members.js";
import { admitsUndefined, membersOf } from "../types/reader.js";
import type { Options } from "./options.js";

/** The keys of an error, and of the results that the runtime can read. */
const READ_KEY = /^(?:stack|success|issues)$/;
/** The keys of other results, such as neverthrow's, Joi's and Effect's. */
const UNREAD_KEY = /^(?:ok|isOk|valid|isValid|allowed|errors?|_tag|_op)$/;

const keyIn = (engine: Engine, type: Type, key: RegExp): string | undefined =>
  declaredMembersOf(engine, type).find(({ name }) => key.test(name))?.name;

const isObjection = (engine: Engine, type: Type): boolean =>
  !!(type.flags & (engine.TypeFlags.StringLike | engine.TypeFlags.Null)) ||
  engine.literalValueOf(type) === false ||
  !!keyIn(engine, type, READ_KEY);

/** What a check may give that would pass, though it may well be meant to refuse. */
function findMisreadVerdict(engine: Engine, result: Type): string | undefined {
  if (result.flags & (engine.TypeFlags.Any | engine.TypeFlags.Unknown)) return undefined;
  const passing = membersOf(engine, result).filter((type) => !isObjection(engine, type));
  // Beside a value that says yes, nothing means no, as it does from `find()` and `?.`.
  if (passing.length > 0 && admitsUndefined(engine, result)) return "`undefined`";
  if (passing.some((type) => keyIn(engine, type, /^flatMap$/))) return "a list";
  const [key] = passing.flatMap((type) => keyIn(engine, type, UNREAD_KEY) ?? []);
  return key && `an object with \`${key}\``;
}

export function reportMisreadVerdict(engine: Engine, { values }: Options, report: Report): void {
  const check = values.get("check");
  // ArkType's schemas can be called.
  if (!check || keyIn(engine, engine.typeAt(check), /^~standard$/)) return;
  const result = signatureAt(engine, check)?.resultType();
  const verdict = result && findMisreadVerdict(engine, engine.awaitedTypeOf(result));
  if (verdict) report(problems.misreadVerdict(verdict), check);
}
