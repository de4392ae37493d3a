import fc from "fast-check";
import { forOpenAI, fromSchema, toolset } from "toolsig";
import { expect, test } from "vitest";

function shown(pattern: string) {
  const find = fromSchema({ name: "find", parameters: { properties: { id: { type: "string", pattern } } } }, () => {});
  return forOpenAI(toolset(find), { strict: true }).tools[0].function.parameters.properties.id;
}

test.for([
  ["^[a-z]+$", "^[a-z]+$"],
  ["^\\d{5}(?:-\\d{4})?$", "^[0-9]{5}(-[0-9]{4})?$"],
  ["^[\\w.\\-]+?@x\\.io$", "^[A-Za-z0-9_.\\x2d]+@x[.]io$"],
  ["^(?<major>v\\d)\\/é*\\[\\^$", "^(v[0-9])[/][é]*[\\x5b][\\x5e]$"],
  ["^yes$|^no$", "^(yes|no)$"],
])("%s is rewritten for grammars as %s", ([pattern, expected]) => {
  expect(shown(pattern).pattern).toBe(expected);
});

test.for([
  "^ord_",
  "[a-z]+",
  "^a|b$",
  "^a\\$",
  "^.+$",
  "^[^@]+$",
  "^a\\sb$",
  '^"a"$',
  "^\\P{Ll}*$",
  "^\\p{Lu}$",
  "^(?!x)[a-z]$",
  "^(?<=x)a$",
  "^(a)\\1$",
  "^\\ba$",
  "^(a|$)b$",
  "^(a?)*$",
  "^a{1,5000}$",
])("%s has no form for a grammar, and is described", (pattern) => {
  expect(shown(pattern)).toEqual({ type: ["string", "null"], description: `pattern: ${JSON.stringify(pattern)}` });
});

test("a rewritten pattern matches exactly the same strings", () => {
  const atoms =
    "a 1 - _ é 😀 . $ ^ \\d \\w \\W \\. \\[ \\] \\^ \\$ \\| \\x61 \\u00e9 [a-c] [\\w-] [\\d\\-a] [\\]\\^] [[a] [$|^] [^a]".split(
      " ",
    );
  const quantifier = fc.constantFrom("", "", "", "?", "*", "+", "+?", "{2}", "{0,2}");
  const { body } = fc.letrec<{ body: string }>((tie) => {
    const group = fc.tuple(fc.constantFrom("(", "(?:"), tie("body")).map(([open, inner]) => `${open}${inner})`);
    const atom = fc.oneof({ maxDepth: 2 }, { weight: 5, arbitrary: fc.constantFrom(...atoms) }, group);
    const term = fc.tuple(atom, quantifier).map(([each, times]) => (/^[$^]$/.test(each) ? each : each + times));
    const terms = fc.array(term, { maxLength: 2 }).map((each) => each.join(""));
    return {
      body: fc
        .tuple(fc.array(terms, { minLength: 1, maxLength: 2 }), fc.constantFrom("|", "$|^"))
        .map(([each, or]) => each.join(or)),
    };
  });
  const letters = ["", ...'ab1-_é😀.[]^$|"'];
  const texts = letters.flatMap((first) => letters.flatMap((second) => [first + second, first + second + first]));
  let rewritten = 0;
  const property = fc.property(body, (inner) => {
    const { pattern } = shown(`^${inner}$`);
    if (!pattern) return;
    rewritten++;
    const [before, after] = [`^${inner}$`, pattern].map((source) => new RegExp(source, "u"));
    expect(
      texts.filter((text) => before.test(text) !== after.test(text)),
      pattern,
    ).toEqual([]);
  });
  fc.assert(property, { seed: 17, numRuns: 2000 });
  expect(rewritten).toBeGreaterThan(400);
});
