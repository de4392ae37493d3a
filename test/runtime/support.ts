import { type AnyTool, type AnyToolset, type CallReport, type Repair, ToolError, toolset } from "toolsig";

type Settings = Parameters<ReturnType<typeof toolset<[]>>["invoke"]>[1];

/** Calls one tool as a model would. */
export const call = (tool: AnyTool, args: unknown, options?: Settings): Promise<unknown> =>
  toolset(tool).invoke(tool.schema.name, args, options);

/** The `ToolError` that a promise rejects with. Anything else fails the test. */
export async function refusal(running: Promise<unknown>): Promise<ToolError> {
  const outcome = await running.then(
    (value) => new Error(`The call ran, and gave ${String(value)}`),
    (error) => error,
  );
  if (outcome instanceof ToolError) return outcome;
  throw outcome;
}

/** A call's value, with each repair as `kind` or `kind@path`. */
export async function repaired(tool: AnyTool, args: unknown, options?: Settings) {
  const repairs: Repair[] = [];
  const value = await call(tool, args, { ...options, onCall: (report: CallReport) => repairs.push(...report.repairs) });
  return { value, repairs: repairs.map(({ kind, path }) => (path.length > 0 ? `${kind}@${path.join(".")}` : kind)) };
}

export const namesOf = (tools: AnyToolset): string[] => tools.schemas.map(({ name }) => name);
