import type { ToolIssue } from "../../runtime/errors/tool-error.js";
import type { Json } from "../../runtime/json/schema.js";
import { type Tag, toProse } from "../comments/parse.js";
import { isConstraint, withRemarks } from "../comments/tags.js";
import { type Problem, problems } from "../diagnostics/catalogue.js";
import { isThirdParty, type Place } from "../diagnostics/report.js";
import type { AnnotatedShape } from "../shape.js";
import { constrain } from "./constraints.js";
import { type Rendered, withProse, withSchema } from "./rendered.js";
import { readingsOf, toWire, valueTextOf } from "./values.js";

export type Fail = (problem: Problem, place: Place) => void;

/** What the decoder would say against a value. */
export type Judge = (value: Json) => ToolIssue | undefined;

/**
 * A tag that its author never meant for this type, or that the user cannot edit, is skipped where it does not fit.
 * One with a `problem` has been reported already.
 */
const isExcused = (tag: Tag): boolean => tag.inherited === true || tag.problem !== undefined || isThirdParty(tag);

export function applyConstraints(rendered: Rendered, { tags }: AnnotatedShape, fail: Fail): Rendered {
  return tags.filter(isConstraint).reduce((current, tag) => {
    const result = constrain(current, tag);
    if ("schema" in result) return result;
    // An inherited tag may not apply to this type, but it must still be well formed and agree with the others.
    const isInapplicable = result.code === problems.inapplicableTag("", "").code;
    if (!isExcused(isInapplicable ? tag : { ...tag, inherited: false })) fail(result, tag);
    return current;
  }, rendered);
}

/** One word, such as `utf8` or `en-GB`, and not one that is written like a constant's name. */
const isWord = (text: string): boolean => /^[\p{L}\p{N}_-]+$/u.test(text) && !/^[A-Z][A-Z\d_]{3,}$/.test(text);

/** A `@default` that is prose or code, as in `@default process.cwd()`, is only described. */
function findDefault(
  { shape, tags, initializer }: AnnotatedShape,
  judge: Judge,
  fail: Fail,
  describe: (line: string) => void,
): Json | undefined {
  const refuse = (value: Json, place: Place): undefined =>
    void fail(problems.badDefault(JSON.stringify(value), judge(value)?.expected ?? "valid"), place);

  if (initializer) {
    if (initializer.value === undefined) return undefined;
    const value = toWire(shape, initializer.value);
    // Without `strictNullChecks`, `= null` is the usual way to say "optional".
    return judge(value) ? (value === null ? undefined : refuse(value, initializer.place)) : value;
  }
  const tag = tags.find(({ name }) => name === "default");
  if (!tag) return undefined;
  const text = valueTextOf(tag);
  if (text === "undefined") return undefined;
  const readings = readingsOf(shape, text, isWord(text) && !isThirdParty(tag));
  const value = readings.find((reading) => !judge(reading));
  if (value !== undefined || isExcused(tag)) return value;
  if (readings[0] !== undefined) return refuse(readings[0], tag);
  if (!text || /^["'[{]/.test(text)) fail(problems.malformedTag(`@default ${text}`.trim(), "a literal value"), tag);
  else describe(`Default: ${toProse(text)}`);
  return undefined;
}

/** Adds the default, and the examples that are valid values. Any other example of one line goes to the description. */
export function applyValues(rendered: Rendered, annotated: AnnotatedShape, judge: Judge, fail: Fail): Rendered {
  const examples: Json[] = [];
  let { prose } = rendered;
  const describe = (line: string): void => {
    prose = prose ? `${prose}\n${line}` : line;
  };
  for (const tag of annotated.tags.filter(({ name, text }) => name === "example" && text)) {
    const example = readingsOf(annotated.shape, valueTextOf(tag)).find((reading) => !judge(reading));
    if (example !== undefined) examples.push(example);
    else if (!tag.text.includes("\n")) describe(`Example: ${toProse(tag.text)}`);
  }
  const own = findDefault(annotated, judge, fail, describe);
  const schema = Object.assign({}, rendered.schema);
  if (examples.length > 0) schema.examples = examples;
  if (own !== undefined) schema.default = own;
  else if (annotated.initializer) delete schema.default;
  const valued = withSchema(rendered, schema);
  valued.choices = undefined;
  valued.isInitialized = annotated.initializer !== undefined && !annotated.initializer.isSupplied;
  return prose === rendered.prose ? valued : withProse(valued, prose);
}

export function applyDescription(rendered: Rendered, { description, tags }: AnnotatedShape): Rendered {
  const prose = withRemarks(description || rendered.prose, tags);
  const isDeprecated = tags.some(({ name }) => name === "deprecated");
  if (isDeprecated) return withProse({ ...rendered, schema: { ...rendered.schema, deprecated: true } }, prose);
  return description || prose !== rendered.prose ? withProse(rendered, prose) : rendered;
}
