// Users' projects outside the checkout, with the packed package in them.
import { execFileSync, execSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const BENCH = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(BENCH, "..");
export const installed = (path: string): string => join(BENCH, "node_modules", path);

/** Classic is TypeScript 6, and native is TypeScript 7. */
export const ENGINES = ["native", "classic"] as const;
export type Engine = (typeof ENGINES)[number];

export type Files = Record<string, string | object>;

export interface Project {
  root: string;
  path(file: string): string;
  read(file: string): string;
  write(files: Files): void;
  remove(file: string): void;
}

function link(target: string, path: string): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.symlinkSync(target, path, "junction");
}

function projectAt(root: string): Project {
  const path = (file: string): string => join(root, file);
  return {
    root,
    path,
    read: (file) => fs.readFileSync(path(file), "utf8"),
    write(files) {
      for (const [file, content] of Object.entries(files)) {
        fs.mkdirSync(dirname(path(file)), { recursive: true });
        fs.writeFileSync(path(file), typeof content === "string" ? content : JSON.stringify(content, null, 2));
      }
    },
    remove: (file) => fs.rmSync(path(file), { recursive: true, force: true }),
  };
}

/** A temporary folder whose `node_modules` holds the packed package and its peers, for the projects below it. */
export class Sandbox {
  readonly root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "toolsig-bench-")));
  /** The path of the packed package. */
  readonly tarball: string;

  constructor() {
    const home = projectAt(this.root);
    // The package has just been built.
    execSync(`npm pack --silent --ignore-scripts --pack-destination ${JSON.stringify(this.root)}`, { cwd: ROOT });
    this.tarball = home.path(String(fs.readdirSync(this.root)[0]));
    fs.mkdirSync(home.path("node_modules/toolsig"), { recursive: true });
    execFileSync("tar", ["-xzf", this.tarball, "-C", "node_modules/toolsig", "--strip-components=1"], {
      cwd: this.root,
    });
    for (const name of Object.keys(JSON.parse(home.read("node_modules/toolsig/package.json")).dependencies)) {
      link(join(ROOT, "node_modules", name), home.path(`node_modules/toolsig/node_modules/${name}`));
    }
    for (const name of fs.readdirSync(installed("")).filter((each) => !each.startsWith("."))) {
      link(installed(name), home.path(`node_modules/${name}`));
    }
  }

  /** A path within the installed toolsig. */
  toolsig(file: string): string {
    return join(this.root, "node_modules/toolsig", file);
  }

  get command(): string {
    return this.toolsig("dist/cjs/cli/bin.js");
  }

  createProject(name: string, engine: Engine, files: Files): Project {
    const project = projectAt(fs.mkdtempSync(join(this.root, `${name}-`)));
    link(installed(engine === "native" ? "typescript7" : "typescript"), project.path("node_modules/typescript"));
    project.write({ "package.json": { type: "module", private: true }, ...files });
    return project;
  }

  remove(): void {
    fs.rmSync(this.root, { recursive: true, force: true });
  }
}

export const tsconfig = (plugin?: object, types: string[] = []): object => ({
  compilerOptions: {
    strict: true,
    target: "es2022",
    lib: ["es2022"],
    module: "nodenext",
    types,
    skipLibCheck: true,
    rootDir: "src",
    outDir: "dist",
    plugins: plugin && [plugin],
  },
  include: ["src"],
});
