/**
 * Says how one class travels. Write it as a `const` object literal: `satisfies Codec` checks one, but an annotation
 * would hide the tags of `decode` from the compiler.
 */
export interface Codec {
  /** Makes an instance from what a model writes. Its parameter gives the schema. */
  readonly decode?: ((json: never) => object) | undefined;
  /** Gives what a model is sent for an instance. */
  readonly encode?: ((value: never) => unknown) | undefined;
}

/** The compiled data names each codec by its position, so a list that the compiler did not see would be misread. */
export function requireCodecs(codecs: readonly Codec[] = [], count = 0): readonly Codec[] {
  if (codecs.length !== count) throw new TypeError("These codecs were not compiled. Write them in the call itself.");
  return codecs;
}
