import { visible, warn } from "../process/output.js";

/** A shorter key is a placeholder such as "none". Hiding that in the log would garble ordinary words. */
const SHORTEST_KEY = 8;

/** All that `chat` says on standard error. None of it shows the key, even where a server or a tool repeats it. */
export function createLog(verbosity = 0, key = "") {
  const hideKey = (text: string): string => (key.length < SHORTEST_KEY ? text : text.replaceAll(key, "[key]"));
  return {
    hideKey,
    problem: (message: string): void => warn(hideKey(message).split(/\r?\n/).map(visible).join("\n  ")),
    /** Shown only with at least this many `-v`. */
    detail(level: 1 | 2, message: string): void {
      if (verbosity >= level) process.stderr.write(`${visible(hideKey(message))}\n`);
    },
  };
}

export type ChatLog = ReturnType<typeof createLog>;
