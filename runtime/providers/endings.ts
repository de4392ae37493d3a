/** Many servers stand behind one format, each with its own word for a good ending, so only the bad ones are listed. */
const UNSAFE =
  /length|max_?(output_)?tokens|exceeded|incomplete|insufficient|too_many|error|fail|abort|cancel|malformed|unexpected|filter|refusal|safety|guardrail|sensitive|recitation|blocklist|prohibited|spii/i;

/** Whether a stop reason, of whichever provider, says that the response was cut off, filtered or refused. */
export const isUnsafeEnding = (reason: unknown): boolean => typeof reason === "string" && UNSAFE.test(reason);
