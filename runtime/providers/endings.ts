// Many servers stand behind one format, each with its own word for a good ending, so only the bad ones are listed.

const CUT_OFF = /length|max_?(output_)?tokens|exceeded|limit|truncat|too_many|insufficient|time_?out/i;
const UNFINISHED = /incomplete|in_progress|queued|pause|compaction|continuation|abort|cancel|interrupt/i;
const BROKEN = /error|fail|malformed|unexpected|missing|unspecified|no_image|repetition|(^|_)other$/i;
const BLOCKED =
  /filter|refusal|safety|guardrail|sensitive|recitation|block|prohibited|spii|language|armor|escalation|disabled/i;

/** Whether a stop reason, of whichever provider, says that the response was cut off, filtered or refused. */
export const isUnsafeEnding = (reason: unknown): boolean =>
  typeof reason === "string" && [CUT_OFF, UNFINISHED, BROKEN, BLOCKED].some((words) => words.test(reason));
