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

/**
 * The tools that a request asks for by name. A name that is also a word, such as `search`, counts only in a list of names,
 * where at least half of the words are names.
 */
function namesIn(query: string, known: ReadonlyMap<string, unknown>): string[] {
  if (known.has(query.trim())) return [query.trim()];
  const words = query.split(/[\s,;:|"'`()[\]]+|\.(?!\S)/).filter((word) => word && !/^(and|or)$/i.test(word));
  const names = words.filter((word) => known.has(word));
  const isList = names.length > 1 && names.length * 2 >= words.length;
  return names.filter((name) => isList || /.[^a-z]/.test(name));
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
    for (const name of namesIn(query, byName)) scores[byName.get(name) as number] = Infinity;
    return best(scores, limit).map((index) => tools[index] as AnyTool);
  };
}
