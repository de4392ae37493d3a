import type { Notes } from "../../runtime/compiled/format.js";
import { findMismatches } from "../../runtime/decode/conforms.js";
import type { JsonSchema } from "../../runtime/json/schema.js";
import { isConstraint } from "../comments/tags.js";
import { type Problem, problems } from "../diagnostics/catalogue.js";
import { isThirdParty, type Place } from "../diagnostics/report.js";
import { once } from "../memoise.js";
import type { AnnotatedShape, Choice, CodecShape, Shape, ShapeOf } from "../shape.js";
import { applyConstraints, applyDescription, applyValues, type Judge } from "./annotations.js";
import { findAmbiguousSpelling, renderChoices } from "./choices.js";
import { type PathStep, type RenderChild, renderArray, renderObject, renderTuple } from "./containers.js";
import { createDefinitions } from "./definitions.js";
import type { Rendered } from "./rendered.js";
import { sayOnce } from "./repeated-comments.js";
import { shareRepeatedTypes } from "./repeated-types.js";
import { withTypeName } from "./type-names.js";
import { describedChoicesOf, renderResultUnion, renderUnion, withoutShadowedBytes } from "./unions.js";

/**
 * - `input`: what a model may write;
 * - `check`: the same, without defaults or examples, for judging those;
 * - `output`: what a result looks like, which promises no constraint that nothing enforces.
 */
export type Mode = "input" | "check" | "output";

export interface Finding {
  problem: Problem;
  /** The nearest parameter, property or tag in the user's own code. */
  place: Place | undefined;
  path: string;
}

/** Models write a type best where it is in place, so repeats are shared only to save this many characters. */
const LEAST_SAVING = 800;

const INSTANCES = {
  Date: { type: "string", format: "date-time" },
  URL: { type: "string", format: "uri" },
  Uint8Array: { type: "string", contentEncoding: "base64" },
  Buffer: { type: "string", contentEncoding: "base64" },
} satisfies Record<string, JsonSchema>;

/** Opens the shared types that a constraint must reach into, since a `$ref` cannot take it. */
function inline(shape: Shape): Shape {
  if (shape.kind === "shared" && shape.body.kind !== "object") return inline(shape.body);
  if (shape.kind === "annotated" || shape.kind === "codec") return { ...shape, shape: inline(shape.shape) };
  return shape.kind === "union" ? { ...shape, members: shape.members.map(inline) } : shape;
}

/** The note goes on each branch of a union, since those may be merged into another. */
function withCodecNote({ schema, notes }: Rendered, codec: number): Notes {
  if (!schema.anyOf) return { ...notes, codec };
  const branches = schema.anyOf.map((each, at) => withCodecNote({ schema: each, notes: notes?.anyOf?.[at] }, codec));
  return { ...notes, anyOf: { ...branches } };
}

/** What a codec says of its text stays beside any description of the place where it is used. */
function renderCodec({ index, decodes }: CodecShape, wire: Rendered): Rendered {
  const { schema } = wire;
  return { schema, notes: decodes ? withCodecNote(wire, index) : wire.notes, legend: schema.description };
}

const isLiteral = (shape: Shape): shape is ShapeOf<"choice"> => shape.kind === "choice" && !shape.choices[0]?.byName;

/** Renders a whole schema, `$defs` included. Its problems are added to `findings`. */
export function renderShape(root: Shape, mode: Mode, findings: Finding[] = []): Rendered {
  const definitions = createDefinitions();
  const comments = { own: new Set<string>(), installed: new Set<string>() };
  const steps: PathStep[] = [];

  function fail(problem: Problem, own?: Place): void {
    const places = [...steps.map((step) => (typeof step === "string" ? undefined : step.place)), own];
    const place = places.findLast((candidate) => candidate && !isThirdParty(candidate));
    const path = steps.map((step) => (typeof step === "string" ? step : `.${step.name}`)).join("");
    findings.push({ problem, place, path: path.replace(/^\./, "") });
  }

  const child: RenderChild = (shape, step) => {
    steps.push(step);
    const rendered = render(shape);
    steps.pop();
    return rendered;
  };

  function judgeFor(shape: Shape, { schema }: Rendered): Judge {
    // A definition that is still being rendered cannot be consulted, so the shape is rendered afresh.
    // That may take in every type that it links to, so it waits until there is a value to judge.
    const whole = once(() => (definitions.hasReferences() ? renderShape(shape, "check").schema : schema));
    return (value) => findMismatches(whole(), value)[0];
  }

  function renderAnnotated(annotated: AnnotatedShape): Rendered {
    const { shape, description, isInstalled, tags, initializer } = annotated;
    if (description) comments[isInstalled ? "installed" : "own"].add(description);
    if (mode === "output" || (tags.length === 0 && !initializer)) return applyDescription(render(shape), annotated);
    const findingsBefore = findings.length;
    const constrained = tags.some(isConstraint)
      ? definitions.enter(annotated, shape.kind === "shared" ? shape.name : undefined, () => {
          const inner = render(inline(shape));
          return findings.length > findingsBefore ? inner : applyConstraints(inner, annotated, fail);
        })
      : render(shape);
    const described = applyDescription(constrained, annotated);
    const hasValues = initializer || tags.some(({ name }) => name === "default" || name === "example");
    if (mode === "check" || !hasValues || findings.length > findingsBefore) return described;
    return applyValues(described, annotated, judgeFor(annotated, described), fail);
  }

  function renderMembers(shapes: Shape[]): Rendered {
    // Literals are by far the commonest members, and need not be rendered one by one.
    if (shapes.every(isLiteral)) return render({ kind: "choice", choices: shapes.flatMap(({ choices }) => choices) });
    const members = shapes.map(render);
    const clash = findAmbiguousSpelling(members.flatMap(describedChoicesOf));
    if (clash !== undefined)
      fail(problems.inexpressible(`two values that are both spelled ${clash}`, "Rename one of the enum members"));
    return mode === "output" ? renderResultUnion(members) : renderUnion(withoutShadowedBytes(members));
  }

  function render(shape: Shape): Rendered {
    switch (shape.kind) {
      case "any":
      case "opaque":
        return { schema: {} };
      case "null":
      case "boolean":
      case "number":
      case "integer":
        return { schema: { type: shape.kind } };
      case "string":
        return { schema: shape.pattern ? { type: "string", pattern: shape.pattern } : { type: "string" } };
      case "bigint": {
        const values =
          shape.literal === undefined ? { pattern: "^(0|-?[1-9]\\d*)$" } : { enum: [String(shape.literal)] };
        return { schema: { type: "string", ...values }, notes: { as: "bigint" } };
      }
      case "instance":
        return { schema: INSTANCES[shape.of], notes: { as: shape.of } };
      case "choice":
        return renderChoices(mode === "output" ? shape.choices.map(forResult) : shape.choices);
      case "array":
        return renderArray(shape, child, mode !== "output");
      case "tuple":
        return renderTuple(shape, child);
      case "object":
        return renderObject(shape, child);
      case "union":
        return renderMembers(shape.members);
      case "shared": {
        const isObject = shape.body.kind === "object" || shape.body.kind === "annotated";
        return definitions.enter(shape, shape.name ?? (isObject ? "Type" : undefined), () =>
          withTypeName(render(shape.body), shape.name),
        );
      }
      case "codec":
        return renderCodec(shape, render(shape.shape));
      case "annotated":
        return renderAnnotated(shape);
      case "invalid":
        fail(shape.problem);
        return { schema: {} };
    }
  }

  const whole = definitions.attachTo(render(root));
  if (comments.installed.size === 0) return definitions.hasRepeats() ? shareRepeatedTypes(whole, LEAST_SAVING) : whole;
  for (const own of comments.own) comments.installed.delete(own.split("\n", 1)[0] as string);
  return sayOnce(shareRepeatedTypes(whole, LEAST_SAVING), comments.installed);
}

/** A result holds an enum member's value, so a number's name goes to the description. */
function forResult(choice: Choice): Choice {
  const { value, name, byName, description } = choice;
  return byName ? { value, description: description ? `${name}. ${description}` : name } : { value, description };
}
