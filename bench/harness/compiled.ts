// Each contestant's tools, built and ready to be imported.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import type { Contestant } from "../contestants.js";
import type { ToolModel } from "../model/shapes.js";
import { renderSources, type Source } from "../sources/source.js";
import { TOOLSIG } from "../sources/toolsig.js";
import { runNode, TSPC } from "./commands.js";
import { BENCH, type Engine, type Project, type Sandbox, tsconfig } from "./projects.js";

/** The URLs of the modules that a worker imports to meet a contestant. */
export interface Entry {
  tools: string;
  driver: string;
  driverName: string;
}

/** The config that builds a project without its transformer. */
export const NO_PLUGIN = "tsconfig.plain.json";

const urlOf = (path: string): string => pathToFileURL(path).href;

export class Builder {
  readonly #projects = new Map<string, Promise<Project>>();
  readonly #scripts = new Set<string>();

  constructor(readonly sandbox: Sandbox) {}

  /** A new project that holds these tools, not yet built. */
  sources(source: Source, tools: ToolModel[], engine: Engine = "classic"): Project {
    const files = {
      "tsconfig.json": tsconfig(source.plugin),
      [NO_PLUGIN]: tsconfig(),
      ...renderSources(source, tools),
    };
    return this.sandbox.createProject(`${source.name}-${tools.length}`, engine, files);
  }

  /** A built project, which suites share and must not change. */
  built(source: Source, tools: ToolModel[]): Promise<Project> {
    const key = [source.name, tools[0]?.name, tools.length].join();
    const project = this.#projects.get(key) ?? build(this.sources(source, tools), source);
    this.#projects.set(key, project);
    return project;
  }

  /** Builds one file with toolsig's transformer, and gives its URL. */
  async module(name: string, text: string): Promise<string> {
    const files = { "tsconfig.json": tsconfig(TOOLSIG.plugin), "src/index.ts": text };
    return urlOf((await build(this.sandbox.createProject(name, "classic", files), TOOLSIG)).path("dist/index.js"));
  }

  /** Bundles one of the benchmark's own modules, so that it runs with no loader and imports the packed package. */
  script(module: string): string {
    const outfile = join(this.sandbox.root, `${module}.mjs`);
    if (!this.#scripts.has(module)) {
      const entryPoints = [join(BENCH, `${module}.ts`)];
      buildSync({ entryPoints, outfile, bundle: true, format: "esm", packages: "external", tsconfigRaw: {} });
      this.#scripts.add(module);
    }
    return outfile;
  }

  /** For a project whose `dist` has been built. */
  entryIn(project: Project, { driver: [file, driverName] }: Contestant): Entry {
    return { tools: urlOf(project.path("dist/index.js")), driver: urlOf(this.script(`drivers/${file}`)), driverName };
  }

  async entry(contestant: Contestant, tools: ToolModel[]): Promise<Entry> {
    return this.entryIn(await this.built(contestant.source, tools), contestant);
  }
}

async function build(project: Project, { plugin }: Source): Promise<Project> {
  if (plugin) await runNode(project, [TSPC, "--noCheck"]);
  else buildSync({ absWorkingDir: project.root, entryPoints: ["src/*.ts"], outdir: "dist" });
  return project;
}
