// A user's project outside the checkout, with the packed package in it.
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import {
  cpSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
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

/** The installed packages of removed projects. Moving one is faster than copying, so no test may edit the package. */
const spareInstalls: string[] = [];

/**
 * Copies the unpacked tarball in and links its dependencies, which is what an install leaves, without the network.
 * `packages` maps more names to the installed folders that they stand for, relative to the checkout.
 */
export function createConsumer(packages: Record<string, string> = {}): Consumer {
  const root = mkdtempSync(join(tmpdir(), "toolsig-test-"));
  const path = (file: string): string => join(root, file);
  const installed = path("node_modules/toolsig");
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
    remove() {
      if (lstatSync(installed, { throwIfNoEntry: false })?.isDirectory()) {
        const spare = `${inject("unpackedPackage")}-${basename(root)}`;
        renameSync(installed, spare);
        spareInstalls.push(spare);
      }
      rmSync(root, { recursive: true, force: true });
    },
  };

  const spare = spareInstalls.pop();
  mkdirSync(path("node_modules"));
  if (spare) renameSync(spare, installed);
  else {
    cpSync(inject("unpackedPackage"), installed, { recursive: true });
    const { dependencies } = JSON.parse(consumer.read("node_modules/toolsig/package.json"));
    for (const name of Object.keys(dependencies))
      link(name, `node_modules/${name}`, "node_modules/toolsig/node_modules");
  }
  for (const [name, target] of Object.entries(packages)) link(name, target, "node_modules");
  consumer.write({ "package.json": { type: "module", private: true } });
  return consumer;
}
