import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { CommandError, codeOf, messageOf, UsageError } from "./errors.js";

/** Drops a byte order mark, and refuses other encodings, whose letters would otherwise be lost without a word. */
function decodeUtf8(bytes: Uint8Array, origin: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError(`${origin} is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** A file's text, or `undefined` if there is no such file. */
export function readTextFile(path: string): string | undefined {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw new UsageError(`cannot read ${path}: ${messageOf(error)}`);
  }
  return decodeUtf8(bytes, path);
}

export function writeTextFile(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new CommandError(`cannot write ${path}: ${messageOf(error)}`);
  }
}

const MAX_INPUT_BYTES = 128 * 2 ** 20;

export async function readStandardInput(): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > MAX_INPUT_BYTES) throw new UsageError("standard input is larger than 128 MB.");
    chunks.push(chunk);
  }
  return decodeUtf8(Buffer.concat(chunks), "standard input");
}
