const BYTES_PER_TOKEN = 4;

/** About how many tokens a definition costs in a request. */
export const estimateTokens = (definition: object): number =>
  Math.ceil(Buffer.byteLength(JSON.stringify(definition)) / BYTES_PER_TOKEN);
