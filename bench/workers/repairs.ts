import { BLUNDERS, SLIPS } from "../model/slips.js";
import { type OpenWay, serveWays } from "./ways.js";

const repaired =
  (slip: (text: string) => string): OpenWay =>
  (_, { fromText }) => ({
    request(name, text) {
      const sent = slip(text);
      return () => fromText(name, sent);
    },
  });

const refused =
  (blunder: (text: string) => string): OpenWay =>
  (_, { fromText }) => ({
    refuses: true,
    request(name, text) {
      const sent = blunder(text);
      return () => fromText(name, sent).catch((error: Error) => error.message);
    },
  });

serveWays(
  Object.fromEntries([
    ...Object.entries(SLIPS).map(([label, slip]) => [label, repaired(slip)]),
    ...Object.entries(BLUNDERS).map(([label, blunder]) => [label, refused(blunder)]),
  ]),
);
