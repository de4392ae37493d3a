import type { TypeSymbol } from "./engine.js";

interface Declared extends TypeSymbol {
  readonly declarations?: readonly unknown[] | undefined;
}

/** Makes an engine's `resolveAlias`. The compilers answer for a broken import with a symbol that nothing declares. */
export function createAliasResolver<Own extends Declared>(
  aliasFlag: number,
  targetOf: (alias: Own) => Own,
): (symbol: TypeSymbol | undefined) => TypeSymbol | undefined {
  return (symbol) => {
    const own = symbol as Own | undefined;
    const target = own && own.flags & aliasFlag ? targetOf(own) : own;
    return target?.declarations?.length ? target : undefined;
  };
}
