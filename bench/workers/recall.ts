import { RANKERS, type RankerName } from "../drivers/rankers.js";
import type { QuestionSet } from "../model/outside.js";
import { script } from "./script.js";

/** For each set, the share of its questions whose tool is found. */
await script(async ({ ranker, sets }: { ranker: RankerName; sets: QuestionSet[] }): Promise<number[]> => {
  const shares: number[] = [];
  for (const { definitions, questions } of sets) {
    const search = (await RANKERS[ranker](definitions))();
    let found = 0;
    for (const { query, answer } of questions) if ((await search(query)).includes(answer)) found++;
    shares.push(found / questions.length);
  }
  return shares;
});
