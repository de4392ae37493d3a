import { MAY_GIVE_MCP_RESULT } from "../call/mcp-results.js";
import { type CompiledTool, FORMAT_VERSION } from "../compiled/format.js";
import type { RootNotes } from "../decode/prepare.js";
import { quote } from "../errors/messages.js";
import type { JsonObject, ParametersSchema } from "../json/schema.js";
import type { PlainObject } from "../json/values.js";
import { createTool } from "../tools/tool.js";
import type { InputSchema, KeptOptions, Tool, ToolOptions, WithInput } from "../tools/types.js";
import { adoptParameters, adoptRemote, adoptResult, type Refuse } from "./adopt.js";
import { hintsIn, type ListedHints } from "./hints.js";
import { asStandard, outputJsonOf } from "./standard.js";

/** A tool's definition, written by hand or taken from elsewhere. With no schema, the tool takes no arguments. */
export interface WrittenSchema extends ListedHints {
  name: string;
  description?: string | undefined;
  /** JSON Schema of an object, or a schema such as `tool()` takes for `input`. */
  parameters?: object | undefined;
  /** MCP's name for `parameters`. */
  inputSchema?: object | undefined;
  /** Anthropic's name for `parameters`. */
  input_schema?: object | undefined;
  /** Either kind of schema. It becomes the tool's `returns`, and results are cut to it. */
  outputSchema?: object | undefined;
}

/** Were another library's schema to seem to fit as JSON Schema, the handler's parameter would not get its type. */
type NotStandard = ((object | PlainObject) & { "~standard"?: undefined }) | undefined;

type HandlerExtras = [context?: unknown, signal?: AbortSignal];

const schemaIn = (definition: WrittenSchema): unknown =>
  definition.parameters ?? definition.inputSchema ?? definition.input_schema;

/** Such as `schema`, `parametersJsonSchema`, `args`, `properties` or OpenAI's `function`, but not `outputSchema`. */
const UNREAD_SCHEMA =
  /^(?!(parameters|inputSchema|input_schema)$|output|response).*(schema|param|args|arguments|input|properties|^function$)/i;

function toTool<F extends (...args: never[]) => unknown>(
  definition: WrittenSchema,
  parameters: ParametersSchema,
  extras: Partial<CompiledTool> & { notes?: RootNotes },
  handler: F,
  options?: KeptOptions,
): Tool<F> {
  const { name, description } = definition;
  const schema = typeof description === "string" ? { name, description, parameters } : { name, parameters };
  // Making a signal costs more than the rest of a call, so none is made for a handler that seems to have no use for it.
  const ignoresSignal = handler?.length === 1 || handler?.length === 2;
  const args = [options?.input ? "@input" : "*", "@context?", ignoresSignal ? "@signal?" : "@signal"];
  return createTool(handler, { v: FORMAT_VERSION, schema, args, hints: hintsIn(definition), ...extras }, options);
}

/**
 * Makes a tool from another library's schema, with no build step.
 * The handler receives the schema's output, then the call's context and signal.
 * @example fromSchema({ name: "greet", parameters: z.object({ name: z.string() }) }, ({ name }) => `Hello, ${name}`)
 */
export function fromSchema<Input, Output, Result = unknown, Rest extends HandlerExtras = []>(
  definition: WrittenSchema &
    ({ parameters: InputSchema<Input, Output> } | { inputSchema: InputSchema<Input, Output> }),
  handler: (args: Output, ...rest: Rest) => Result,
  options?: ToolOptions<(args: Output, context: Rest[0]) => Result>,
): Tool<(args: Output, ...rest: Rest) => Result> & WithInput<Input>;
/**
 * Makes a tool from JSON Schema, with no build step. It throws if the schema has a constraint that it cannot enforce.
 * The handler receives the checked arguments, then the call's context and signal.
 * @example fromSchema({ name: "ping", parameters: { type: "object", properties: {} } }, () => "pong")
 */
export function fromSchema<Args = JsonObject, Result = unknown, Rest extends HandlerExtras = []>(
  definition: WrittenSchema & { parameters?: NotStandard; inputSchema?: NotStandard },
  handler: (args: Args, ...rest: Rest) => Result,
  options?: ToolOptions,
): Tool<(args: Args, ...rest: Rest) => Result>;
export function fromSchema(
  definition: WrittenSchema,
  handler: (...args: never[]) => unknown,
  options?: object,
): unknown {
  function refuse(what: string, at: string): never {
    throw new Error(`fromSchema cannot enforce ${what} at ${at} in the tool ${quote(definition.name)}.`);
  }
  const written = schemaIn(definition);
  // A schema under a name that we do not read would leave the tool with no arguments.
  const unread = Object.keys(definition).find((key) => UNREAD_SCHEMA.test(key));
  if (!written && unread) refuse(`a schema under ${quote(unread)} in place of "parameters"`, "#");
  if (options && "input" in options) refuse('the option "input" in place of "parameters"', "#");
  const input = asStandard(written, `The schema of ${quote(definition.name)}`);
  const parameters = adoptParameters((!input && written) || { properties: {} }, refuse);
  const output = outputJsonOf(definition.outputSchema, `The outputSchema of ${quote(definition.name)}`);
  // Nothing enforces a result's constraints, but it cannot be cut to a schema whose keys are unknown.
  const refuseKeys: Refuse = (what, at, isOfValues) => isOfValues || refuse(what, `${at} of the outputSchema`);
  const data = {
    ...MAY_GIVE_MCP_RESULT,
    ...(!!output && { returns: adoptResult(output as PlainObject, (root) => adoptParameters(root, refuseKeys)) }),
    fill: Object.keys(parameters.properties),
    // No type is known for what a `toModel` option gives, so that is sent whole.
    toModel: {},
  };
  return toTool(definition, parameters, data, handler, { ...options, input });
}

/**
 * Like `fromSchema`, for a tool whose server checks the arguments again. No schema makes it throw: what it cannot enforce
 * is shown to the model in a description, and left to the server, as are the defaults of the root's properties.
 * `data` may say what the handler takes and gives.
 */
export function fromRemoteSchema<F extends (...args: never[]) => unknown>(
  definition: WrittenSchema,
  handler: F,
  options?: ToolOptions,
  data?: Partial<CompiledTool>,
): Tool<F> {
  const parameters = adoptRemote(schemaIn(definition));
  return toTool(definition, parameters, { ...data, fill: [], notes: { takesGarbled: true } }, handler, options);
}
