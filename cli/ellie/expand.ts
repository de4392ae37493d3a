import { homedir } from "node:os";

const EXPANSION = /^~(?=$|[/\\])|\$\$|\$([\p{L}\p{N}_]+)|\$\{([^}]+?)(?::-([^}]*))?\}/gu;

/** Expands a leading `~`, `$NAME`, `${NAME}`, `${NAME:-fallback}` and `$$`, as ellie does in a provider's `args`. */
export function expandArgument(argument: string): string {
  return argument.replace(EXPANSION, (match, bare?: string, braced?: string, fallback?: string) => {
    const name = bare ?? braced;
    if (name === undefined) return match === "~" ? homedir() : "$";
    const value = process.env[name] ?? fallback;
    if (value === undefined) throw new Error(`its args use the variable ${name}, which is not set`);
    return value;
  });
}

/** Writes an absolute path or a name so that expanding it gives it back. */
export const escapeArgument = (argument: string): string => argument.replaceAll("$", () => "$$");
