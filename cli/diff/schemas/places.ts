import type { Branch } from "./branch.js";
import { takes } from "./questions.js";
import { arrayOf, objectOf, sampleOf, samplesOf } from "./samples.js";

/** A place in both schemas. `embed` puts a value there, in a whole value that is made for the old schema. */
export interface Place {
  path: string;
  embed(value: unknown): unknown;
}

export const pathTo = (path: string, key: string): string =>
  /^[\p{L}\p{N}_$-]+$/u.test(key) ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`;

export const propertyAt = ({ path, embed }: Place, old: Branch, key: string): Place => ({
  path: pathTo(path, key),
  embed: (value) => embed({ ...objectOf(old), [key]: value }),
});

export const itemAt = ({ path, embed }: Place, old: Branch, index: number, isRest: boolean): Place => ({
  path: `${path}[${isRest ? "" : index}]`,
  embed: (value) => embed(arrayOf(old, Math.max(old.min.value, index + 1))?.with(index, value)),
});

/** The place of an object's keys themselves. */
export const keysAt = ({ path, embed }: Place, old: Branch): Place => ({
  path: `${path}.(keys)`,
  embed: (key) => embed({ ...objectOf(old), [`${key}`]: sampleOf(old.member(`${key}`).meaning) }),
});

/** The place under any key that an object does not name. */
export const othersAt = ({ path, embed }: Place, old: Branch): Place => ({
  path: `${path}.*`,
  embed(value) {
    const keys = ["other", ...samplesOf(old.keys())] as string[];
    const key = keys.find((each) => takes(old.keys(), each) && !old.properties().has(each));
    return embed({ ...objectOf(old), [`${key}`]: value });
  },
});
