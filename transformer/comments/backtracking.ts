// A repeated group takes exponential time if some text can be matched by it in two ways: each copy of that text then
// doubles the ways that a failing match must try. refa turns the group into an automaton, in which those ways are paths.
import { createRequire } from "node:module";
import type { CharSet, ENFA, JS } from "refa";
import { memoise, once } from "../memoise.js";

type State = ENFA.ReadonlyNode;
type Repeat = Extract<JS.ParsableElement, { type: "Quantifier" }>;

/** A group that repeats no more often than this costs a small power of the text's length at worst. */
const MOST_HARMLESS_REPEATS = 8;

const load = (name: string): unknown => createRequire(import.meta.url)(name);

/** A character that can be read next, or without `chars`, the end. */
interface Step {
  chars?: CharSet;
  to: State;
}

/** Where two paths have got to after reading the same text. */
interface Pair {
  a: State;
  b: State;
  haveParted: boolean;
}

/** A step that can be reached in two ways is listed twice. */
function stepsFrom(start: State, final: State): Step[] {
  const steps: Step[] = [];
  const visits = new Map<State, number>();
  (function visit(state: State, path: State[]): void {
    const count = visits.get(state) ?? 0;
    // JavaScript never takes a repeat that reads nothing.
    if (count === 2 || path.includes(state)) return;
    visits.set(state, count + 1);
    if (state === final) steps.push({ to: state });
    for (const [to, chars] of state.out) {
      if (chars) steps.push({ chars, to });
      else visit(to, [...path, state]);
    }
  })(start, []);
  return steps;
}

/** Whether two different paths read the same text as one or more copies of the automaton's language. */
function repeatsAmbiguously({ initial, final }: ENFA): boolean {
  const first = stepsFrom(initial, final).filter(({ chars }) => chars);
  // At the end of one copy, a path may stop or start another.
  const stepsAfter = memoise((state: State) =>
    stepsFrom(state, final).flatMap((step) => (step.chars ? step : [step, ...first.map((again) => ({ ...again }))])),
  );
  const pairAt = memoise((a: State) =>
    memoise((b: State) => [false, true].map((haveParted): Pair => ({ a, b, haveParted }))),
  );
  const pairs = new Set(pairAt(initial)(initial).slice(0, 1));
  for (const { a, b, haveParted } of pairs) {
    const [fromA, fromB] = a === initial ? [first, first] : [stepsAfter(a), stepsAfter(b)];
    for (const one of fromA) {
      for (const other of fromB) {
        const differ = haveParted || one !== other;
        if (!one.chars && !other.chars && differ) return true;
        if (!one.chars || !other.chars || one.chars.isDisjointWith(other.chars)) continue;
        pairs.add(pairAt(one.to)(other.to)[Number(differ)] as Pair);
      }
    }
  }
  return false;
}

/** The groups that repeat often enough to matter, the innermost first. */
function repeatsIn(element: JS.ParsableElement): Repeat[] {
  if (element.type === "Quantifier")
    return [
      ...repeatsIn(element.element),
      ...(element.max > MOST_HARMLESS_REPEATS && element.element.raw.startsWith("(") ? [element] : []),
    ];
  if (element.type === "Alternative") return element.elements.flatMap(repeatsIn);
  return "alternatives" in element ? element.alternatives.flatMap(repeatsIn) : [];
}

/** The part of a valid Unicode-mode pattern that can take exponential time, if there is one. */
export const findExponentialPart = memoise((source): string | undefined => {
  if (!/\)[*+{]/.test(source)) return undefined;
  const refa = load("refa") as typeof import("refa");
  const literal = { source, flags: "u" };
  const parser = refa.JS.Parser.fromLiteral(literal);

  function isAmbiguous({ element }: Repeat): boolean {
    try {
      const options = { assertions: "disable", backreferences: "disable", simplify: false } as const;
      const { expression, maxCharacter } = parser.parseElement(element, options);
      return repeatsAmbiguously(refa.ENFA.fromRegex(expression, { maxCharacter }));
    } catch (error) {
      if (error instanceof refa.TooManyNodesError) return false;
      throw error;
    }
  }

  // An automaton leaves out the paths through a lookahead or a backreference. scslre follows those, and finds nested repeats.
  const nested = once(
    () => (load("scslre") as typeof import("scslre")).analyse(literal, { assumeRejectingSuffix: true }).reports,
  );
  const holdsNested = ({ start, end }: Repeat): boolean =>
    nested().some((report) => {
      const inner = report.type === "Trade" ? report.startQuant : report.quant;
      return report.exponential && start < inner.start && inner.end < end;
    });
  return repeatsIn(parser.ast.pattern).find((repeat) => isAmbiguous(repeat) || holdsNested(repeat))?.raw;
});
