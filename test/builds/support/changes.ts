// Changes to a project that leave the tool's own file alone. Each gives the type `Q` a property named "new".
import { rmSync, symlinkSync } from "node:fs";
import type { Consumer } from "../../support/consumer.js";

type Project = Pick<Consumer, "path" | "write">;

export interface Change {
  name: string;
  files: Record<string, string | object>;
  prepare?(project: Project): void;
  change(project: Project): void;
}

export const SHOWS_Q = `import { tool } from "toolsig";
import type { Q } from "./q.js";
export const t = tool((a: Q, b: 0) => {});
`;

const OLD = "export interface Q { old: 1 }";
const NEW = "export interface Q { new: 1 }";
const FROM_PACKAGE = { "q.ts": 'export type { Q } from "shapes";' };
const GLOBAL = { "q.ts": "export type Q = Shared;", "old.d.ts": "interface Shared { old: 1 }" };

const manifest = (exports: string) => ({ name: "shapes", version: "1.0.0", type: "module", exports });
const writes = (files: Change["files"]) => (project: Project) => project.write(files);
const links = (from: string, to: string) => (project: Project) => {
  rmSync(project.path(from), { force: true });
  symlinkSync(project.path(to), project.path(from), "junction");
};

export const CHANGES: Change[] = [
  {
    name: "a linked package is pointed at another folder",
    files: {
      ...FROM_PACKAGE,
      "one/package.json": manifest("./index.ts"),
      "one/index.ts": OLD,
      "two/package.json": manifest("./index.ts"),
      "two/index.ts": NEW,
    },
    prepare: links("node_modules/shapes", "one"),
    change: links("node_modules/shapes", "two"),
  },
  {
    name: "a linked folder of sources is pointed elsewhere",
    files: { "q.ts": 'export type { Q } from "./current/q.js";', ".one/q.ts": OLD, ".two/q.ts": NEW },
    prepare: links("current", ".one"),
    change: links("current", ".two"),
  },
  {
    name: "a workspace package's exports change",
    files: { ...FROM_PACKAGE, "lib/package.json": manifest("./old.ts"), "lib/old.ts": OLD, "lib/new.ts": NEW },
    prepare: links("node_modules/shapes", "lib"),
    change: writes({ "lib/package.json": manifest("./new.ts") }),
  },
  {
    name: "a client is generated again inside node_modules",
    files: {
      ...FROM_PACKAGE,
      "node_modules/shapes/package.json": manifest("./index.js"),
      "node_modules/shapes/index.d.ts": 'import type { Key } from ".client/index.js";\nexport type Q = Record<Key, 1>;',
      "node_modules/.client/index.d.ts": 'export type Key = "old";',
    },
    change: writes({ "node_modules/.client/index.d.ts": 'export type Key = "new";' }),
  },
  {
    name: "a package's inner barrel changes",
    files: {
      ...FROM_PACKAGE,
      "node_modules/shapes/package.json": manifest("./index.js"),
      "node_modules/shapes/index.d.ts": 'export * from "./inner.js";\nimport "./old.js";\nimport "./new.js";',
      "node_modules/shapes/inner.d.ts": 'export * from "./old.js";',
      "node_modules/shapes/old.d.ts": OLD,
      "node_modules/shapes/new.d.ts": NEW,
    },
    change: writes({ "node_modules/shapes/inner.d.ts": 'export * from "./new.js";' }),
  },
  {
    name: "a nearer copy of a package is installed",
    files: {
      "q.ts": 'export type { Q } from "./deep/q.js";',
      "deep/q.ts": FROM_PACKAGE["q.ts"],
      "node_modules/shapes/package.json": manifest("./index.js"),
      "node_modules/shapes/index.d.ts": OLD,
    },
    change: writes({
      "deep/node_modules/shapes/package.json": manifest("./index.js"),
      "deep/node_modules/shapes/index.d.ts": NEW,
    }),
  },
  {
    name: "a global declaration file is added in a new folder",
    files: GLOBAL,
    change: writes({ "types/deep/new.d.ts": "interface Shared { new: 1 }" }),
  },
  {
    name: "an unrelated module starts to declare a global",
    files: { ...GLOBAL, "other.ts": "export {};" },
    change: writes({ "other.ts": "export {};\ndeclare global { interface Shared { new: 1 } }" }),
  },
  {
    name: "a module that only a global type imports changes",
    files: {
      ...GLOBAL,
      "old.d.ts": 'type Shared = Record<import("./key.js").Key extends 1 ? "old" : "new", 1>;',
      "key.ts": "export type Key = 1;",
    },
    change: writes({ "key.ts": "export type Key = 2;" }),
  },
];
