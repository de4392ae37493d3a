// A user's project outside the checkout, with the packed package in it.
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { inject } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export interface Result {
  status: number | null;
  stdout: string;
  stderr: string;
  output: string;
}

export interface Consumer {
  root: string;
  path(file: string): string;
  read(file: string): string;
  write(files: Record<string, string | object>): void;
  /** Runs Node, in the project's folder. */
  node(args: string[], options?: SpawnSyncOptions): Result;
  remove(): void;
}

/**
 * Copies the unpacked tarball in and links its dependencies, which is what an install leaves, without the network.
 * `packages` maps more names to the installed folders that they stand for, relative to the checkout.
 */
export function createConsumer(packages: Record<string, string> = {}): Consumer {
  const root = mkdtempSync(join(tmpdir(), "toolsig-test-"));
  const path = (file: string): string => join(root, file);
  const link = (name: string, target: string, under: string): void => {
    mkdirSync(dirname(path(`${under}/${name}`)), { recursive: true });
    symlinkSync(join(ROOT, target), path(`${under}/${name}`), "junction");
  };
  const consumer: Consumer = {
    root,
    path,
    read: (file) => readFileSync(path(file), "utf8"),
    write(files) {
      for (const [file, content] of Object.entries(files)) {
        mkdirSync(dirname(path(file)), { recursive: true });
        writeFileSync(path(file), typeof content === "string" ? content : JSON.stringify(content, null, 2));
      }
    },
    node(args, options) {
      const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, timeout: 240_000, ...options });
      return { status, stdout: `${stdout}`, stderr: `${stderr}`, output: `${stdout}${stderr}` };
    },
    remove: () => rmSync(root, { recursive: true, force: true }),
  };

  cpSync(inject("unpackedPackage"), path("node_modules/toolsig"), { recursive: true });
  const { dependencies } = JSON.parse(consumer.read("node_modules/toolsig/package.json"));
  for (const name of Object.keys(dependencies)) link(name, `node_modules/${name}`, "node_modules/toolsig/node_modules");
  for (const [name, target] of Object.entries(packages)) link(name, target, "node_modules");
  consumer.write({ "package.json": { type: "module", private: true } });
  return consumer;
}
