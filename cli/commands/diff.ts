import { copyJson } from "../../runtime/json/values.js";
import { SOURCE_FILE } from "../../transformer/workspace/disk.js";
import { compareLists } from "../diff/compare-lists.js";
import { toMarkdown, toText } from "../diff/print.js";
import { parseToolList, type ToolList } from "../diff/tool-list.js";
import { EXIT, explained, UsageError } from "../process/errors.js";
import { withOutput } from "../process/output.js";
import { readTextFile } from "../process/text.js";
import { GENERATED_HEADER } from "../schema/module.js";

export interface DiffOptions {
  json?: boolean;
  markdown?: boolean;
  run?: boolean;
}

function readSaved(path: string): ToolList {
  const text = readTextFile(path);
  if (text === undefined) throw new UsageError(`there is no file at ${path}.`);
  return parseToolList(text, path);
}

async function readCurrent(path: string | undefined, options: DiffOptions): Promise<ToolList> {
  const isSource = path === undefined || (SOURCE_FILE.test(path) && !readTextFile(path)?.startsWith(GENERATED_HEADER));
  if (!isSource && options.run) throw new UsageError("--run needs the file that exports the tools.");
  if (!isSource) return readSaved(path);
  const { contractOf } = await import("../contract/contract.js");
  return { kind: "contract", entries: copyJson(await contractOf(path, options)) };
}

export function diff(oldPath: string, newPath: string | undefined, options: DiffOptions): Promise<void> {
  return withOutput(async (print) => {
    const [old, now] = [readSaved(oldPath), await readCurrent(newPath, options)];
    const report = explained(() => compareLists(old, now), "cannot compare the tools", EXIT.usage);
    if (report.changes.some(({ severity }) => severity !== "compatible")) process.exitCode = EXIT.failed;
    print(options.json ? `${JSON.stringify(report, null, 2)}\n` : (options.markdown ? toMarkdown : toText)(report));
  });
}
