import type { Json } from "../../runtime/json-schema.js";
import type { ToolIssue } from "../../runtime/tool-error.js";
import { type Tag, toProse } from "../comments/parse.js";
import { isConstraint, withDeprecation } from "../comments/tags.js";
import { type Problem, problems } from "../diagnostics/catalogue.js";
import { isThirdParty, type Place } from "../diagnostics/report.js";
import type { AnnotatedShape } from "../shape.js";
import { constrain } from "./constraints.js";
import { type Rendered, withProse, withSchema } from "./rendered.js";
import { readingsOf, toWire, valueTextOf } from "./values.js";

export type Fail = (problem: Problem, place: Place) => void;

/** What the decoder would say against a value. */
export type Judge = (value: Json) => ToolIssue | undefined;

/** A tag that its author never meant for this type, or that the user cannot edit, is skipped where it does not fit. */
const isExcused = (tag: Tag): boolean => tag.inherited === true || isThirdParty(tag);

export function applyConstraints(rendered: Rendered, { tags }: AnnotatedShape, fail: Fail): Rendered {
  return tags.filter(isConstraint).reduce((current, tag) => {
    const result = constrain(current, tag);
    if ("schema" in result) return result;
    if (!isExcused(tag)) fail(result, tag);
    return current;
  }, rendered);
}

function findDefault({ shape, tags, initializer }: AnnotatedShape, judge: Judge, fail: Fail): Json | undefined {
  const refuse = (value: Json, place: Place): undefined =>
    void fail(problems.badDefault(JSON.stringify(value), judge(value)?.expected ?? "valid"), place);

  if (initializer) {
    if (initializer.value === undefined) return undefined;
    const value = toWire(shape, initializer.value);
    // Without `strictNullChecks`, `= null` is the usual way to say "optional".
    return judge(value) ? (value === null ? undefined : refuse(value, initializer.place)) : value;
  }
  const tag = tags.find(({ name }) => name === "default");
  const text = tag && valueTextOf(tag);
  if (!tag || text === "undefined") return undefined;
  const readings = readingsOf(shape, text ?? "");
  const value = readings.find((reading) => !judge(reading));
  if (value !== undefined || isExcused(tag)) return value;
  if (readings[0] !== undefined) return refuse(readings[0], tag);
  return void fail(problems.malformedTag(`@default ${text}`.trim(), "a literal value"), tag);
}

/** Adds the default, and the examples that are valid values. Any other example of one line goes to the description. */
export function applyValues(rendered: Rendered, annotated: AnnotatedShape, judge: Judge, fail: Fail): Rendered {
  const examples: Json[] = [];
  let { prose } = rendered;
  for (const tag of annotated.tags.filter(({ name, text }) => name === "example" && text)) {
    const example = readingsOf(annotated.shape, valueTextOf(tag)).find((reading) => !judge(reading));
    if (example !== undefined) examples.push(example);
    else if (!tag.text.includes("\n")) prose = `${prose ? `${prose}\n` : ""}Example: ${toProse(tag.text)}`;
  }
  const own = findDefault(annotated, judge, fail);
  const schema = Object.assign({}, rendered.schema);
  if (examples.length > 0) schema.examples = examples;
  if (own !== undefined) schema.default = own;
  else if (annotated.initializer) delete schema.default;
  const valued = withSchema(rendered, schema);
  valued.choices = undefined;
  valued.isInitialized = annotated.initializer !== undefined;
  return prose === rendered.prose ? valued : withProse(valued, prose);
}

export function applyDescription(rendered: Rendered, { description, tags }: AnnotatedShape): Rendered {
  const prose = description || rendered.prose;
  const deprecation = tags.find(({ name }) => name === "deprecated");
  if (!deprecation) return description ? withProse(rendered, prose) : rendered;
  const deprecated = { ...rendered, schema: { ...rendered.schema, deprecated: true } };
  return withProse(deprecated, withDeprecation(prose, toProse(deprecation.text)));
}
