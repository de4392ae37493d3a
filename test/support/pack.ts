// Vitest's global set-up: builds and packs the package once for all tests that use it as a user would.
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    tarball: string;
    unpackedPackage: string;
  }
}

export default function pack(project: TestProject): () => void {
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  const directory = mkdtempSync(join(tmpdir(), "toolsig-pack-"));
  execSync(`npm pack --silent --pack-destination ${JSON.stringify(directory)}`, { cwd });
  const tarball = join(directory, ...readdirSync(directory));
  execFileSync("tar", ["-xzf", tarball, "-C", directory]);
  project.provide("tarball", tarball);
  project.provide("unpackedPackage", join(directory, "package"));
  return () => rmSync(directory, { recursive: true, force: true });
}
