// BM25F (https://doi.org/10.1145/1031171.1031181): a rare term counts for more, and so does one in a short or weighty field.
import { entryOf } from "../../json/maps.js";

/** How soon more occurrences of a term stop adding to a score. */
const SATURATION = 1.5;
/** How much a field's length counts against it, from 0 to 1. */
const LENGTH_PENALTY = 0.85;

/** Adds what some words score in each document to `scores`. */
export type Scorer = (words: string[], weight: number, scores: Float64Array) => void;

/** The documents that hold a term. A score is its weighted frequency in one, which is saturated once all are counted. */
interface Posting {
  documents: number[];
  scores: number[];
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function count({ documents, scores }: Posting, document: number, share: number): void {
  const last = documents.length - 1;
  if (last >= 0 && documents[last] === document) (scores[last] as number) += share;
  else {
    documents.push(document);
    scores.push(share);
  }
}

/**
 * Each document is a list of fields, in step with `weights`, and each field is a list of words. What is compared are the
 * terms that `termsOf` makes of each word, such as its stem.
 */
export function indexDocuments(
  documents: string[][][],
  weights: number[],
  termsOf: (word: string) => string[],
): Scorer {
  const byTerm = new Map<string, Posting>();
  const byWord = new Map<string, Posting[]>();
  const postingsOf = (word: string): Posting[] =>
    termsOf(word).map((term) => entryOf(byTerm, term, () => ({ documents: [], scores: [] })));
  const indexed = documents.map((fields) =>
    fields.map((words) => {
      const postings = words.map((word) => entryOf(byWord, word, postingsOf));
      return { postings, length: sum(postings.map(({ length }) => length)) };
    }),
  );
  const averages = weights.map((_, field) => {
    const lengths = indexed.map((fields) => fields[field]?.length ?? 0).filter(Boolean);
    return sum(lengths) / lengths.length;
  });
  for (const [document, fields] of indexed.entries()) {
    for (const [field, { postings, length }] of fields.entries()) {
      const share = (weights[field] ?? 0) / (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length) / (averages[field] ?? 1));
      for (const ofWord of postings) for (const posting of ofWord) count(posting, document, share);
    }
  }
  for (const posting of byTerm.values()) posting.scores = posting.scores.map((each) => each / (each + SATURATION));

  return (words, weight, scores) => {
    for (const term of new Set(words.flatMap(termsOf))) {
      const posting = byTerm.get(term);
      if (!posting) continue;
      const holders = posting.documents.length;
      const rarity = weight * Math.log(1 + (documents.length - holders + 0.5) / (holders + 0.5));
      for (let index = 0; index < holders; index++) {
        (scores[posting.documents[index] as number] as number) += rarity * (posting.scores[index] as number);
      }
    }
  };
}
