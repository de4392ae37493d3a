import { readFileSync } from "node:fs";

/** The worker's side of `runScript`. */
export async function script<Job>(work: (job: Job) => Promise<unknown>): Promise<void> {
  console.log(JSON.stringify(await work(JSON.parse(readFileSync(0, "utf8")))));
}
