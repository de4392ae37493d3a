import { visible, warn } from "../process/output.js";

/** A shorter key is a placeholder such as "none". Hiding that in the log would garble ordinary words. */
const SHORTEST_KEY = 8;

/** All that `chat` says on standard error. None of it shows the key, even where a server or a tool repeats it. */
export interface Log {
  hideKey(text: string): string;
  problem(message: string): void;
  /** Shown with `-v`. */
  call(message: string): void;
  /** Shown with `-vv`. */
  payload(direction: "request" | "response", body: object): void;
}

export function createLog(verbosity: number, key = ""): Log {
  const hideKey = (text: string): string => (key.length < SHORTEST_KEY ? text : text.replaceAll(key, "[key]"));
  const line = (text: string): void => void process.stderr.write(`${visible(hideKey(text))}\n`);
  return {
    hideKey,
    problem: (message) => warn(hideKey(message).split(/\r?\n/).map(visible).join("\n  ")),
    call(message) {
      if (verbosity >= 1) line(message);
    },
    payload(direction, body) {
      if (verbosity >= 2) line(`${direction} ${JSON.stringify(body)}`);
    },
  };
}
