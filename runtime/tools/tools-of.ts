import type { Codec } from "../compiled/codec.js";
import type { CompiledMethods } from "../compiled/format.js";
import { optionsAndCompiled } from "../compiled/require.js";
import { quote } from "../errors/messages.js";
import { getOwn } from "../json/values.js";
import { isTool } from "./brands.js";
import type { AnyFunction } from "./signature-types.js";
import { createTool } from "./tool.js";
import type { CodecOptions, CodedTool, Tool } from "./types.js";

// biome-ignore lint/complexity/noBannedTypes: a method of any signature will do.
type MethodName<Owner> = { [Key in keyof Owner]: Owner[Key] extends Function ? Key : never }[keyof Owner] & string;

/**
 * Makes a tool of each listed method, bound to the object. The transformer supplies `compiled`: never pass it yourself.
 * @example toolset(toolsOf(billing, ["listInvoices", "voidInvoice"]))
 */
export function toolsOf<Owner extends object, Name extends MethodName<Owner>, C extends Codec = never>(
  object: Owner,
  names: readonly Name[],
  options?: CodecOptions<C> | CompiledMethods,
  compiled?: CompiledMethods,
): { [Key in Name]: CodedTool<Tool<OmitThisParameter<Owner[Key]>>, C> } {
  const [{ codecs }, { methods, tools: guarded = [] }] = optionsAndCompiled<CodecOptions<C>, CompiledMethods>(
    options,
    compiled,
    "toolsOf",
  );
  const owner = object as Record<string, AnyFunction>;
  const tools = names.map((name) => {
    const [method, data] = [owner[name], getOwn(methods, name)];
    if (!data) throw new Error(`The method ${quote(name)} was not in the list when toolsOf() was compiled.`);
    if (guarded.includes(name) && !isTool(method))
      throw new Error(
        `The tool ${quote(name)} was wrapped or bound, and lost its guards. Give toolsOf() the plain object.`,
      );
    // An override may have other defaults than those that the model was shown, so these are passed.
    const fill = Object.keys(data.schema.parameters.properties);
    // Binding a method that is a tool already would hide its guards.
    return [
      name,
      createTool(isTool(method) ? method : method?.bind(object), { ...data, fill }, { codecs } as CodecOptions),
    ];
  });
  return Object.fromEntries(tools);
}
