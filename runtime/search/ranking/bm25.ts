// BM25F (https://doi.org/10.1145/1031171.1031181): a rare term counts for more, and so does one in a short or weighty field.
import { entryOf } from "../../json/maps.js";

/** How soon more occurrences of a term stop adding to a score. */
const SATURATION = 1.5;
/** How much a field's length counts against it, from 0 to 1. */
const LENGTH_PENALTY = 0.85;

/** Adds what some terms score in each document to `scores`. */
export type Scorer = (terms: Iterable<string>, weight: number, scores: Float64Array) => void;

/** Each document is a list of fields, in step with `weights`, and each field is a list of terms. */
export function indexDocuments(documents: string[][][], weights: number[]): Scorer {
  const averages = weights.map((_, field) => {
    const lengths = documents.map((fields) => fields[field]?.length ?? 0).filter(Boolean);
    return lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
  });
  const postings = new Map<string, { documents: number[]; scores: number[] }>();
  for (const [document, fields] of documents.entries()) {
    const frequencies = new Map<string, number>();
    for (const [field, terms] of fields.entries()) {
      const share =
        (weights[field] ?? 0) / (1 - LENGTH_PENALTY + (LENGTH_PENALTY * terms.length) / (averages[field] ?? 1));
      for (const term of terms) frequencies.set(term, (frequencies.get(term) ?? 0) + share);
    }
    for (const [term, frequency] of frequencies) {
      const posting = entryOf(postings, term, () => ({ documents: [], scores: [] }));
      posting.documents.push(document);
      posting.scores.push(frequency / (frequency + SATURATION));
    }
  }

  return (terms, weight, scores) => {
    for (const term of terms) {
      const posting = postings.get(term);
      if (!posting) continue;
      const count = posting.documents.length;
      const rarity = weight * Math.log(1 + (documents.length - count + 0.5) / (count + 0.5));
      for (let index = 0; index < count; index++) {
        (scores[posting.documents[index] as number] as number) += rarity * (posting.scores[index] as number);
      }
    }
  };
}
