// npm run fuzz -- [--seed N] [--runs N]
import { parseArgs } from "node:util";
import { COSTLY, SLOW, sendAll } from "./costly.js";
import { fuzz } from "./fuzz.js";

const { values } = parseArgs({ options: { seed: { type: "string" }, runs: { type: "string", default: "1000000" } } });
const seed = Number(values.seed ?? Date.now() % 2 ** 31);
await sendAll({ ...COSTLY, ...SLOW });
console.log(`Fuzzing ${values.runs} inputs with seed ${seed}`);
console.table(await fuzz(seed, Number(values.runs)));
