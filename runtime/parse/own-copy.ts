import { exceed, type ResolvedLimits } from "../errors/limits.js";
import { isObject, isPlain, type PlainObject, setOwn } from "../json/values.js";

/**
 * Copies arguments that came as an object, so that nobody can change them once they are checked. It refuses them if they
 * are too deep, or would be too long as text, in which an object that appears twice counts twice.
 */
export function ownCopy(root: unknown, limits: ResolvedLimits): unknown {
  let size = 0;
  function copy(value: unknown, depth: number): unknown {
    size += typeof value === "string" || Array.isArray(value) ? value.length : 1;
    if (size > limits.size) exceed("size", limits);
    if (!isObject(value)) return value;
    if (depth >= limits.depth) exceed("depth", limits);
    if (Array.isArray(value)) return [...value].map((item) => copy(item, depth + 1));
    if (!isPlain(value)) return value;
    const own: PlainObject = {};
    for (const key of Object.keys(value)) {
      size += key.length;
      const member = copy(value[key], depth + 1);
      if (member !== undefined) setOwn(own, key, member);
    }
    return own;
  }
  return copy(root, 0);
}
