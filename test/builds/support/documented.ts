import { readFileSync } from "node:fs";

const PAGE = readFileSync(new URL("../../../docs/setup.md", import.meta.url), "utf8");

/** The first code block in docs/setup.md that holds this text, so that the tests run what users are told to write. */
export function documented(text: string): string {
  const block = [...PAGE.matchAll(/^```\w+\n(.*?)^```/gms)].find(([, code]) => code?.includes(text))?.[1];
  if (!block) throw new Error(`docs/setup.md has no block with ${text}`);
  return block;
}

/** A config file that is the documented one, with what the fixture needs added to it. */
export const extending = (
  file: string,
  additions: string,
  base = documented(`// ${file}`),
): Record<string, string> => ({
  "documented.js": base,
  [file]: `import base from "./documented.js";\nexport default { ...base, ${additions} };`,
});
