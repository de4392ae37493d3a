// `toolsig/code`.

import type { AnyTool } from "../call/any-tool.js";
import type { ValidCall } from "../call/core.js";
import { interruptible } from "../call/interrupt.js";
import type { CallSettings } from "../call/types.js";
import type { FunctionSchema } from "../json/schema.js";
import { declarations } from "../search/declarations/declarations.js";
import { createFinder, optionsWithin, type SearchOptions, searchTool } from "../search/finder.js";
import { behind, gatewayTo, standingFor } from "../search/gateway.js";
import { SEARCHED } from "../search/searchable.js";
import { coreOf } from "../tools/brands.js";
import { toolset } from "../tools/toolset.js";
import type { AnyToolset, Toolset } from "../tools/toolset-types.js";
import { type Executor, type ProgramLimits, runInQuickJs } from "./executor.js";
import { runProgram } from "./program.js";

export type { Executor, Program, ProgramLimits } from "./executor.js";

/** The second argument of `codeMode`. */
export interface CodeModeOptions extends Partial<ProgramLimits> {
  /** Shows `search_tools` in place of the declarations. Default: only for a `searchable` set, or more than 50 tools. */
  search?: boolean | SearchOptions | undefined;
  /** Replaces the `run` package's sandbox. */
  executor?: Executor | undefined;
}

const MOST_DECLARED = 50;

const HOW =
  "Runs JavaScript in a sandbox, as the body of an async function. Call tools as `await tools.name({ … })`, and `return` " +
  "only what you need. A call that fails throws. There is no network, import or timer, and nothing is kept between runs.";

function runCodeTool(tools: AnyToolset, description: string, options: CodeModeOptions): AnyTool {
  // A program gets each result whole, so it is the program's own result that is paged.
  const pager = [...tools].map(coreOf).find((core) => core.pager)?.pager;
  const {
    executor = runInQuickJs,
    timeoutMs = 30_000,
    memoryBytes = 2 ** 26,
    calls = 200,
    outputLength = pager ? 10_000_000 : 50_000,
  } = options;
  const limits = { timeoutMs, memoryBytes, calls, outputLength };
  const schema: FunctionSchema = {
    name: "run_code",
    description,
    parameters: { type: "object", properties: { code: { type: "string" } }, required: ["code"] },
  };
  // Middleware and the caller's timeout are for each call that the program makes. It has a time limit of its own.
  function perform(call: ValidCall, settings: CallSettings): unknown {
    const run = { tools: behind(call.core, tools), executor, limits, call, settings };
    return interruptible(() => runProgram(call.args.written().code as string, run), settings.signal, Infinity);
  }
  return gatewayTo(tools, schema, () => ({ perform, pager }), { resultTypes: [{}] });
}

/**
 * Gives a model one tool, `run_code`, with which it calls these tools from a program.
 * @example forAnthropic(codeMode(tools))
 */
export function codeMode<C>(given: Toolset<C>, options: CodeModeOptions = {}): Toolset<C> {
  const searched = (given as { [SEARCHED]?: { tools: AnyToolset; options: SearchOptions } })[SEARCHED];
  const tools: AnyToolset = searched?.tools ?? given;
  const { search = searched?.options ?? [...tools].length > MOST_DECLARED } = options;
  const finder = search ? createFinder(tools, search === true ? (searched?.options ?? {}) : search) : undefined;
  const pinned = [...tools].filter((tool) => coreOf(tool).isPinned);
  const declared = (finder?.always ?? [...tools]).filter((tool) => !pinned.includes(tool));
  const description = [
    HOW,
    finder && "Find tools with search_tools first.",
    declared.length > 0 && declarations(declared),
  ];
  const runCode = runCodeTool(tools, description.filter(Boolean).join("\n"), options);
  const shown = toolset(finder ? [searchTool(finder, declarations)] : [], runCode, pinned);
  const remake = (others: AnyToolset): unknown =>
    codeMode(others, { ...options, search: typeof search === "object" ? optionsWithin(others, search) : search });
  return standingFor(shown, tools, remake, {}) as Toolset<C>;
}
