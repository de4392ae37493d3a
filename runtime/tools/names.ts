/** A name without what some models and gateways put around it: spaces, `functions.` or `<|channel|>commentary`. */
export const bareName = (name: unknown): string =>
  String(name)
    .replace(/<\|.*/s, "")
    .trim()
    .replace(/^(functions?|tools?|default_api)[.:/]/, "");

/** A name that every provider accepts: the name itself, wherever it can be. */
export function portableName(name: string): string {
  const legal = name.replace(/[^\w-]|^(?=[\d-])/g, "_");
  if (legal.length <= 64 && /^[ -~]*$/.test(name)) return legal;
  // Too much is lost to tell such names apart, so a hash does.
  let hash = 0;
  for (let index = 0; index < name.length; index++) hash = (hash * 65_599 + name.charCodeAt(index)) >>> 0;
  return `${legal.slice(0, 56)}_${hash.toString(36)}`;
}
