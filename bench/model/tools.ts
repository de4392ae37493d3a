import { type Random, seededRandom } from "./random.js";
import { type Field, type ObjectShape, type Shape, TAG, type ToolModel } from "./shapes.js";
import { sampleOf } from "./values.js";
import { ACTIONS, BRANCH_TAGS, CHOICES, GROUPS, LISTS, SCALARS, SUBJECTS, TABLES } from "./vocabulary.js";

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

function generateTool(random: Random, index: number): ToolModel {
  const subject = random.pick(SUBJECTS);
  const about = (words: string): string => words.replaceAll("$", subject);
  const place = ({ name, description = "", shape }: Field, optional: boolean): Field => ({
    name: about(name),
    description: about(description),
    shape,
    // Libraries disagree on whether null and absence are one thing, so no field allows both.
    optional: optional && shape.kind !== "nullable",
  });
  const scalars = (least: number, most: number): Field[] =>
    random
      .sample(SCALARS, random.between(least, most))
      .map((field, position) => place(field, position > 0 && random.chance(50)));
  const object = (): ObjectShape => ({ kind: "object", fields: scalars(2, 4) });
  const branch = (tag: string): ObjectShape => ({
    kind: "object",
    fields: [{ name: TAG, shape: { kind: "enum", values: [tag] } }, ...scalars(1, 2)],
  });
  const headed = ([name, description]: [string, string], shape: Shape): Field =>
    place({ name, description, shape }, random.chance(40));

  const fields = scalars(2, 5).map((field) => withDefault(field, random));
  if (random.chance(30)) fields.push(place(random.pick(LISTS), random.chance(60)));
  if (random.chance(30)) fields.push(headed(random.pick(GROUPS), object()));
  if (random.chance(20)) fields.push(headed(random.pick(TABLES), { kind: "array", items: object() }));
  if (random.chance(12)) {
    const branches = random.sample(BRANCH_TAGS, random.between(2, 3)).map(branch);
    fields.push(headed(random.pick(CHOICES), { kind: "union", branches }));
  }
  const [action, description] = random.pick(Object.entries(ACTIONS));
  return {
    name: `${action}${capitalised(subject)}${index}`,
    description: about(description),
    parameters: fields.sort((a, b) => Number(a.optional) - Number(b.optional)),
    style: random.chance(50) ? "positional" : "object",
  };
}

function withDefault(field: Field, random: Random): Field {
  if (!field.optional || !["enum", "boolean", "number"].includes(field.shape.kind) || random.chance(30)) return field;
  return { ...field, default: sampleOf(field.shape, random) as Field["default"] };
}

/** Always the same tools, and a longer list begins with the shorter. */
export function generateTools(count: number): ToolModel[] {
  const random = seededRandom();
  return Array.from({ length: count }, (_, index) => generateTool(random, index));
}
