// Every sentence of a doc comment reaches the schema, or belongs to a tag that the docs say is left out.
// Each sentence is unique, so the judge is a search of the output. Set COMMENTS for more, and SEED for others.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ROOT } from "../support/consumer.js";
import { VIRTUAL_FILE } from "./compile.js";
import { analyseOnClassic, analyseOnNative } from "./engines.js";

/** Gives the lines of one part of a comment. `kept()` writes a sentence that must arrive, and `gone()` one that must not. */
type Part = (kept: () => string, gone: () => string) => string[];

const ANYWHERE: Record<string, Part> = {
  paragraph: (kept) => ["", kept(), kept()],
  list: (kept) => ["", `- ${kept()}`, `  @octocat ${kept()}`],
  css: (kept) => ["", kept(), "", `    @media print { ${kept()} }`, `    @import url(a.css); ${kept()}`, kept()],
  fence: (kept) => ["", kept(), "```", `@Injectable() ${kept()}`, "", `@since ${kept()}`, "```", kept()],
  atSigns: (kept) => ["", `Mail a@b.example or @ann. ${kept()}`, `@acme/cli ${kept()}`, `\\@see ${kept()}`],
  link: (kept) => ["", `See {@link Other ${kept()}}`],
  remarks: (kept) => [`@remarks ${kept()}`, "", kept()],
  note: (kept) => [`@note ${kept()}`, kept()],
  throws: (kept) => [`@throws {RangeError} ${kept()}`],
  see: (_, gone) => [`@see ${gone()}`, gone()],
  unknown: (kept, gone) => [`@owner ${gone()}`, "", kept()],
  indentedUnknown: (kept, gone) => [`@config ${gone()}`, "", `    ${gone()}`, "", kept()],
  // These run to the next tag, so one follows.
  example: (_, gone) => ["@example", `run("${gone()}");`, "", `run("${gone()}");`, "@since 1"],
  privateRemarks: (_, gone) => [`@privateRemarks ${gone()}`, "", gone(), "@since 1"],
};
const ON_FUNCTION: Record<string, Part> = {
  flag: (kept) => ["@idempotent", kept()],
  flagWithWords: (kept) => [`@destructive ${kept()}`, kept(), "", kept()],
  name: (kept) => ["@name renamed", kept()],
  title: (kept) => ["@title A title", "", kept()],
};
const ON_VALUE: Record<string, Part> = {
  bound: (kept) => ["@minimum 1", kept()],
  boundAndParagraph: (kept) => ["@maximum 9", "", kept()],
  fallback: (kept) => ["@default 5", "", kept()],
};
/** A second one of these would be overruled by the first. */
const ONCE: Record<string, Part> = {
  param: (kept) => [`@param n ${kept()}`, `  ${kept()}`, "@minimum 1", kept(), "", kept()],
  returns: (kept) => [`@returns ${kept()}`, "", kept()],
  deprecated: (kept) => [`@deprecated ${kept()}`],
};
const PARTS = { ...ANYWHERE, ...ON_FUNCTION, ...ON_VALUE, ...ONCE };

const PLACES: Record<string, (comment: string, name: string) => string> = {
  statement: (comment, name) => `${comment}\nconst ${name} = tool((n: number) => n);`,
  function: (comment, name) => `${comment}\nfunction ${name}(n: number) { return n; }\ntool(${name});`,
  body: (comment, name) => `const ${name} = tool((n: number) => {\n${comment}\nreturn n; });`,
  factory: (comment, name) => `${comment}\nconst ${name} = () => tool((n: number) => n);`,
  callee: (comment, name) =>
    `${comment}\nfunction ${name}f(n: number) { return n; }\nconst ${name} = tool((n: number) => ${name}f(n));`,
  property: (comment, name) => `const ${name} = tool((_: {\n${comment}\nn?: number }) => 1);`,
};

const comments = fc.constantFrom(...Object.keys(PLACES)).chain((place) => {
  const tables = place === "property" ? [ANYWHERE, ON_VALUE] : [ANYWHERE, ON_FUNCTION, ONCE];
  return fc.record({
    place: fc.constant(place),
    parts: fc.shuffledSubarray(tables.flatMap(Object.keys), { minLength: 1, maxLength: 6 }),
    margin: fc.constantFrom(" * ", " *   ", "\t * ", "   "),
    lineEnd: fc.constantFrom("\n", "\r\n"),
  });
});

const samples = fc
  .sample(comments, { seed: Number(process.env.SEED ?? 26), numRuns: Number(process.env.COMMENTS ?? 100) })
  .map(({ place, parts, margin, lineEnd }, index) => {
    const [kept, gone] = [[], []];
    const into = (list: string[]) => () => list[list.push(`Größe ${kept.length + gone.length} 文.`) - 1];
    const lines = [into(kept)(), ...parts.flatMap((part) => PARTS[part](into(kept), into(gone)))];
    const comment = ["/**", ...lines.map((line) => (margin + line).trimEnd()), " */"].join(lineEnd);
    return { kept, gone, source: PLACES[place](comment, `t${index}`) };
  });

test.for([
  { engine: "classic", run: analyseOnClassic },
  { engine: "native", run: analyseOnNative },
])("each sentence arrives or is left out, as the docs say, on the $engine engine", { timeout: 600_000 }, ({ run }) => {
  const source = ['import { tool } from "toolsig";', ...samples.map((each) => each.source)].join("\n");
  const [{ calls, diagnostics }] = run({ [VIRTUAL_FILE]: source });
  expect(diagnostics).toEqual([]);
  const wrong = samples.flatMap(({ kept, gone, source }, index) => {
    const { schema, returns } = calls[index].data;
    const sent = JSON.stringify([schema, returns]);
    const [lost, leaked] = [kept.filter((each) => !sent.includes(each)), gone.filter((each) => sent.includes(each))];
    return lost.length + leaked.length > 0 ? { source, lost, leaked } : [];
  });
  expect(wrong.slice(0, 3)).toEqual([]);
});

test("the docs name the tags that are left out", () => {
  const [, section] = readFileSync(join(ROOT, "docs/comments.md"), "utf8").split(
    /^### What is left out|^### Comments in/m,
  );
  for (const name of ["@see", "@example", "@privateRemarks"]) expect(section).toContain(`\`${name}\``);
});
