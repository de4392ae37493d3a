// Ajv and the decoder judge what the diff says of generated pairs of schemas. DIFF_PAIRS sets how many there are.
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { seededRandom } from "../../../bench/model/random.js";
import { findMismatches } from "../../../runtime/decode/conforms.js";
import { fromSchema } from "../../../runtime/index.js";
import { createGenerator } from "./generate.js";
import { changesOfArguments } from "./support.js";

const PAIRS = Number(process.env.DIFF_PAIRS ?? 150);
const CALLS = 60;

const ajv = addFormats(new Ajv({ strict: false, validateSchema: false, code: { optimize: false } }));

function judgesOf(parameters) {
  const byAjv = ajv.compile(parameters);
  ajv.removeSchema(parameters);
  try {
    const { schema } = fromSchema({ name: "t", parameters }, () => 0);
    return { byAjv, byDecoder: (call) => findMismatches(schema.parameters, call).length === 0 };
  } catch {
    // It has a keyword that only Ajv enforces.
    return { byAjv };
  }
}

test("a call that was valid stays valid after a compatible change, and each breaking change's call was valid", () => {
  const generator = createGenerator(seededRandom());
  const seen = { compatible: 0, calls: 0, decoded: 0, breaking: 0, withCall: 0, refused: 0 };
  for (let count = 0; count < PAIRS; count++) {
    const pair = [generator.edited(generator.root())];
    pair.splice(count % 2, 0, generator.edited(pair[0]));
    const [old, now] = pair;
    const breaks = changesOfArguments(old, count % 3 ? now : generator.respelled(now)).filter(
      ({ severity }) => severity !== "compatible",
    );
    const [before, after] = pair.map(judgesOf);
    const check = (isRight, call) => isRight || expect.fail(JSON.stringify({ count, old, now, call, breaks }));
    if (breaks.length > 0) {
      const calls = breaks.flatMap(({ call }) => call ?? []);
      for (const call of calls) check(before.byAjv(call), call);
      seen.breaking++;
      if (calls.length > 0) seen.withCall++;
      if (calls.some((call) => !after.byAjv(call) || after.byDecoder?.(call) === false)) seen.refused++;
      continue;
    }
    seen.compatible++;
    for (const call of Array.from({ length: CALLS }, () => generator.call(old))) {
      if (!before.byAjv(call) || before.byDecoder?.(call) === false) continue;
      const hasDecoder = before.byDecoder && after.byDecoder;
      check(after.byAjv(call) && (!hasDecoder || after.byDecoder(call)), call);
      seen.calls++;
      if (hasDecoder) seen.decoded++;
    }
  }
  if (process.env.DIFF_PAIRS) console.log(seen);
  // A diff that called everything breaking, or a generator of invalid calls, would pass the checks above.
  expect(seen.compatible).toBeGreaterThan(PAIRS / 3);
  expect(seen.decoded).toBeGreaterThan(PAIRS * 5);
  expect(seen.refused / seen.breaking).toBeGreaterThan(0.7);
}, 3_600_000);

test("another spelling of a schema is no change", () => {
  const generator = createGenerator(seededRandom());
  for (let count = 0; count < PAIRS; count++) {
    const old = generator.edited(generator.root());
    const now = generator.respelled(old);
    expect(changesOfArguments(old, now), JSON.stringify({ old, now })).toEqual([]);
  }
});
