// The built-in ranking: it matches a request's words against each tool's name, description, parameters and examples.

import type { AnyTool } from "../../call/any-tool.js";
import { allNodes, choicesOf } from "../../json/schema-queries.js";
import { isObject } from "../../json/values.js";
import { coreOf } from "../../tools/brands.js";
import { indexDocuments } from "./bm25.js";
import { piecesOf, stemOf, wordsIn } from "./words.js";

const WEIGHTS = { name: 2, description: 1, parameters: 0.7, examples: 1 };
/** How much the pieces of a word count, beside the word itself. A word has several, so each counts for little. */
const PIECE_WEIGHT = 0.15;

const stringsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : isObject(value) ? Object.values(value).flatMap(stringsIn) : [];

function fieldsOf(tool: AnyTool): Record<keyof typeof WEIGHTS, string[]> {
  const { name, description = "", parameters } = tool.schema;
  const nodes = allNodes(parameters);
  return {
    name: [name, tool.hints.title ?? ""],
    description: [description],
    parameters: nodes.flatMap((node) => [
      ...Object.keys(node.properties ?? {}),
      node.description ?? "",
      ...stringsIn(choicesOf(node)),
    ]),
    examples: [...(coreOf(tool).data?.requests ?? []), ...nodes.flatMap(({ examples }) => stringsIn(examples))],
  };
}

/** Gives the tools that match a request at all, the best first. */
export type Search = (query: string, limit: number) => AnyTool[];

/** The indexes of the highest scores above zero. Sorting them all would take most of a search's time. */
function best(scores: Float64Array, limit: number): number[] {
  const top: number[] = [];
  for (let index = 0; index < scores.length; index++) {
    const score = scores[index] as number;
    let place = top.length;
    while (place > 0 && (scores[top[place - 1] as number] as number) < score) place--;
    if (score === 0 || place >= limit) continue;
    top.splice(place, 0, index);
    if (top.length > limit) top.pop();
  }
  return top;
}

export function indexTools(tools: readonly AnyTool[]): Search {
  const documents = tools.map((tool) => Object.values(fieldsOf(tool)).map((texts) => wordsIn(texts.join("\n"))));
  const weights = Object.values(WEIGHTS);
  const scoreStems = indexDocuments(documents, weights, (word) => [stemOf(word)]);
  const scorePieces = indexDocuments(documents, weights, piecesOf);
  const byName = new Map(
    tools.flatMap((tool, index) => [tool.schema.name, tool.openai.function.name].map((name) => [name, index])),
  );

  return (query, limit) => {
    const words = [...new Set(wordsIn(query))];
    const scores = new Float64Array(tools.length);
    scoreStems(words, 1, scores);
    scorePieces(words, PIECE_WEIGHT, scores);
    const named = byName.get(query.trim());
    if (named !== undefined) scores[named] = Infinity;
    return best(scores, limit).map((index) => tools[index] as AnyTool);
  };
}
