import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { createConsumer, type Result } from "../support/consumer.js";

export const BIN = "node_modules/toolsig/dist/cjs/cli/bin.js";
export const NATIVE = { typescript: "node_modules/typescript7" };
export const CLASSIC = { typescript: "node_modules/typescript" };
/** Only for the tests that need them, since reading them is a large part of a command's time. */
export const NODE_TYPES = { "@types/node": "node_modules/@types/node" };

const WITHOUT_DOM = { compilerOptions: { module: "preserve", lib: ["es2022"], types: [], strict: true } };

export const WEATHER = `import { tool } from "toolsig";

export enum Unit { Celsius = "celsius", Fahrenheit = "fahrenheit" }

/**
 * Get the current weather in a given location
 * @param location The city and state, e.g. San Francisco, CA
 * @readOnly
 */
export const getWeather = tool((location: string, unit = Unit.Fahrenheit) => ({ location, temperature: 72, unit }));
`;

export const WEATHER_SCHEMA = {
  name: "getWeather",
  description: "Get the current weather in a given location",
  parameters: {
    type: "object",
    properties: {
      location: { type: "string", description: "The city and state, e.g. San Francisco, CA" },
      unit: { type: "string", enum: ["celsius", "fahrenheit"], default: "fahrenheit" },
    },
    required: ["location"],
  },
};

/** A project that lasts for one test. Its commands see none of the developer's keys, endpoints or providers. */
export function createProject(files: Record<string, string | object> = {}, packages: Record<string, string> = NATIVE) {
  const consumer = createConsumer(packages);
  onTestFinished(consumer.remove);
  consumer.write(files);
  // A short run of TypeScript 5 or 6 ends before V8's optimiser has earned back its cost, which is a quarter of the run.
  const flags = packages.typescript === CLASSIC.typescript || "ts-morph" in packages ? ["--no-opt"] : [];
  const env = { PATH: process.env.PATH, HOME: consumer.root, APPDATA: consumer.root };

  function startProgram(command: string, args: string[], options: SpawnOptions = {}) {
    const child = spawn(command, args, { cwd: consumer.root, ...options, env: { ...env, ...options.env } });
    onTestFinished(() => void child.kill());
    const seen = { stdout: "", stderr: "", output: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream]?.setEncoding("utf8").on("data", (text) => {
        seen[stream] += text;
        seen.output += text;
      });
    }
    const done: Promise<Result> = once(child, "close").then(([status]) => ({ status, ...seen }));
    return { child, seen, done };
  }

  return {
    ...consumer,
    env,
    startProgram,
    start: (args: string[], options?: SpawnOptions) =>
      startProgram(process.execPath, [...flags, consumer.path(BIN), ...args], options),
    toolsig: (args: string[], input: string | Buffer = "") => consumer.node([...flags, BIN, ...args], { input, env }),
  };
}

/** Without a tsconfig.json, a third of each command's time goes to reading the types of the DOM. */
export const createQuickProject: typeof createProject = (files, packages) =>
  createProject({ "tsconfig.json": WITHOUT_DOM, ...files }, packages);

export type Project = ReturnType<typeof createProject>;
