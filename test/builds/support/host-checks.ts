// What must hold in every host.
import { setTimeout as delay } from "node:timers/promises";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { type Consumer, createConsumer } from "../../support/consumer.js";
import { EXPLODE_LINE, expectedSchema, FILES, query, readReport, THROW_LINE, tools } from "./fixture.js";
import { type Command, freePort, runAll, start } from "./processes.js";

export const CLASSIC = { typescript: "node_modules/typescript" };
export const TS_MORPH = { "ts-morph": "node_modules/ts-morph" };
export const NATIVE = { typescript: "node_modules/typescript7" };
export const RUN_OUTPUT: Command = ["node", "--enable-source-maps", "dist/main.js"];

export interface Host {
  name: string;
  packages: Record<string, string>;
  files?: Record<string, string | object>;
  env?: Record<string, string>;
  prepare?(project: Consumer): void;
  /** Builds the fixture and runs it, keeping whatever cache the host has. */
  commands: Command[];
  watch?: {
    /** `{port}` stands for a free port. */
    command: Command;
    /** Where the report is found: in what the watcher prints, at a path that it serves, or by running its output. */
    reportFrom: "output" | `/${string}` | Command;
    /** Set for a watcher that follows only the files that were there when it started. */
    missesNewFiles?: true;
  };
}

const PATIENCE_MS = 60_000;

async function checkWatching(
  project: Consumer,
  { command, reportFrom, missesNewFiles }: NonNullable<Host["watch"]>,
  env?: object,
) {
  const port = await freePort();
  const withPort = command.map((word) => word.replace("{port}", `${port}`));
  const watcher = start(project.root, withPort, env);
  onTestFinished(watcher.stop);

  async function look(): Promise<string> {
    if (reportFrom === "output") return watcher.output();
    if (typeof reportFrom !== "string") return runAll(project.root, [reportFrom]).output;
    return fetch(`http://127.0.0.1:${port}${reportFrom}`).then((response) => response.text(), String);
  }

  /** No watcher says when it has begun to watch a file, so the edit is saved again until it is noticed. */
  async function saveUntil(files: Record<string, string>, isDone: (seen: string) => boolean): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS;
    for (let attempt = 0; Date.now() < deadline; attempt++) {
      const edits = Object.entries(files).map(([name, text]) => [name, `${text}// ${attempt}\n`]);
      if (attempt % 25 === 0) project.write(Object.fromEntries(edits));
      await delay(150);
      if (isDone(await look())) return;
    }
    expect.fail(
      `No answer to ${JSON.stringify(files)}:\n${watcher.output().slice(-3000)}\n${(await look()).slice(-1000)}`,
    );
  }
  const shows = (limit: string) => (seen: string) => readReport(seen)?.schema === expectedSchema(limit);

  await saveUntil({}, shows("At most this many"));
  await saveUntil({ "src/types/query.ts": query("Edited") }, shows("Edited"));
  const printed = watcher.output().length;
  await saveUntil({ "src/types/index.ts": 'export type { Query } from "./later.js";\n' }, (seen) =>
    /tools\.ts.*TS\d+/.test(watcher.output().slice(printed) + (reportFrom === "output" ? "" : seen)),
  );
  const nudge = missesNewFiles && { "src/main.ts": FILES["src/main.ts"] };
  await saveUntil({ "src/types/later.ts": query("Created"), ...nudge }, shows("Created"));
}

export function describeHosts(hosts: Host[]): void {
  describe.each(hosts.map((host) => [host.name, host] as const))("%s", (_name, host) => {
    let project: Consumer;
    const run = () => runAll(project.root, host.commands, host.env);
    const reportOfRun = () => {
      const { status, output } = run();
      expect(status, output).toBe(0);
      return readReport(output) ?? expect.fail(output);
    };

    beforeAll(() => {
      project = createConsumer(host.packages);
      project.write({ ...FILES, ...host.files });
      host.prepare?.(project);
    });
    beforeEach(() => {
      for (const name of ["src/tools.ts", "src/types/query.ts"] as const) {
        if (project.read(name) !== FILES[name]) project.write({ [name]: FILES[name] });
      }
    });
    afterAll(() => project.remove());

    test("gives the same schema bytes, and a stack trace with the right line", () => {
      const { schema, stack } = reportOfRun();
      expect(schema).toBe(expectedSchema("At most this many"));
      expect(stack.split("\n")[1]).toContain(`tools.ts:${THROW_LINE}:`);
    });

    test("sees an edit to a comment two imports away on the next run", () => {
      project.write({ "src/types/query.ts": query("At most that many") });
      expect(reportOfRun().schema).toBe(expectedSchema("At most that many"));
    });

    test("fails on a diagnostic, with its file and line", () => {
      project.write({ "src/tools.ts": tools(", done: () => void = () => {}") });
      const { status, output } = run();
      expect(status, output).not.toBe(0);
      expect(output).toMatch(new RegExp(`tools\\.ts[:(]${EXPLODE_LINE}[:,]`));
      expect(output).toMatch(/TS\d+.*done/);
    });

    const { watch } = host;
    if (watch) {
      test(
        "follows edits while watching, and recovers once a missing file is created",
        { timeout: 4 * PATIENCE_MS },
        () => checkWatching(project, watch, host.env),
      );
    }
  });
}
