// Reads the calls that make tools, as far as the source tells.
import type * as ts from "typescript";
import type { CompiledMethods, CompiledTool } from "../../runtime/compiled/format.js";
import { entryOf } from "../../runtime/json/maps.js";
import { type PlainObject, setOwn } from "../../runtime/json/values.js";
import { analyse } from "../analyse.js";
import type { CompiledCall, Diagnostic, FileAnalysis } from "../analysis.js";
import type { Engine } from "../engines/engine.js";
import { isToolType } from "../find/calls.js";
import { memoise } from "../memoise.js";
import type { ToolShape } from "../shape.js";
import { shapesIn } from "../shape-graph.js";
import { valueOfDeclaration } from "../syntax.js";
import { ifKnown, ValueReader } from "./values.js";

/** A tool as the source describes it. */
export interface WrittenTool {
  /** For `tool()` and `toolsOf()`, the call's compiled data. It is absent if the call has errors. */
  compiled?: CompiledTool | undefined;
  /** For `fromSchema()`, the constant parts of its first argument. */
  definition?: PlainObject;
  /** The options that are constants. */
  options: PlainObject;
  computed: Computed;
  /** The tool that this one was given as its function, and whose guards it keeps. */
  inner?: WrittenTool | undefined;
}

/**
 * The expressions whose values only running the code can tell, by paths such as `check` or `parameters.shelf.enum`.
 * Three paths are no option's: `definition` is the first argument of `fromSchema()`, `options` stands for options whose
 * names are unknown, and `wraps` for an inner tool that cannot be found.
 */
export type Computed = Map<string, ts.Node[]>;

/** The objects that are read key by key, so that one computed value does not hide the constants beside it. */
const READ_IN_PARTS = /^(?:definition|hints|parameters(?:\.[^.]+)?)$/;
/** The options that a tool takes over from its inner tool. */
const INHERITED = /^(?!(?:name|description|strict|definition)\b)/;

export class ToolCallReader {
  readonly values: ValueReader;
  readonly #analyses = new Map<string, FileAnalysis>();
  readonly #tools = new Map<ts.Node, ToolShape[]>();
  readonly #unfinished = new Set<ts.Node>();
  readonly #dataIn = memoise((fileName: string) => {
    this.analyse([fileName]);
    return new Map(this.#analyses.get(fileName)?.calls.map(({ end, data }) => [end, data]));
  });

  constructor(private readonly engine: Engine) {
    this.values = new ValueReader(engine);
  }

  /** The problems of every file that has been read so far. */
  get diagnostics(): Diagnostic[] {
    return [...this.#analyses.values()].flatMap(({ diagnostics }) => diagnostics);
  }

  /** Compiles the calls of these files together, which is quicker than one by one. */
  analyse(fileNames: string[]): void {
    const unread = fileNames.filter((fileName) => !this.#analyses.has(fileName));
    const onTool = (call: ts.Node, tool: ToolShape): unknown => entryOf(this.#tools, call, () => []).push(tool);
    for (const each of analyse(this.engine, unread, { listsDependencies: false, sharesTables: false, onTool }))
      this.#analyses.set(each.fileName, each);
  }

  dataOf(call: ts.CallExpression): CompiledCall["data"] | undefined {
    return this.#dataIn(call.getSourceFile().fileName).get(call.end);
  }

  /** The names of the `@internal` properties that are left out of the arguments of a tool which has been compiled. */
  internalsOf(call: ts.CallExpression, name: string | undefined): string[] {
    const tools = this.#tools.get(call) ?? [];
    const tool = tools.find((each) => each.name === name) ?? tools[0];
    const shapes = tool ? [...shapesIn(tool.parameters)] : [];
    return [...new Set(shapes.flatMap((shape) => (shape.kind === "object" && shape.internals) || []))].sort();
  }

  /** The name that the called function was declared with, whatever it was imported as. */
  calleeOf({ expression }: ts.CallExpression): string | undefined {
    return this.engine.symbolOfType(this.engine.typeAt(expression))?.name;
  }

  readOptions(node: ts.Node | undefined): Pick<WrittenTool, "options" | "computed"> {
    const computed: Computed = new Map();
    return { options: node ? this.#readObject(node, "", computed) : {}, computed };
  }

  /** Reads a call of `tool()` or `fromSchema()`. */
  readTool(call: ts.CallExpression): WrittenTool {
    const isCompiled = this.calleeOf(call) === "tool";
    const args = ifKnown(() => this.values.items(call.arguments));
    const [definition = call, fn, options] = isCompiled ? [undefined, ...call.arguments] : (args ?? []);
    const { options: constants, computed } = this.readOptions(options);
    const made = isCompiled
      ? { compiled: this.dataOf(call) as CompiledTool | undefined }
      : { definition: this.#readObject(definition, "definition", computed) };
    const written = { ...made, options: constants, computed };
    return fn && isToolType(this.engine, this.engine.typeAt(fn)) ? this.#wrapping(fn, written) : written;
  }

  /** Reads a call of `toolsOf()`. */
  readMethods(call: ts.CallExpression): WrittenTool[] {
    const { engine } = this;
    const { methods = {}, tools = [] } = (this.dataOf(call) ?? {}) as Partial<CompiledMethods>;
    return Object.entries(methods).map(([name, compiled]) => {
      const [owner, , options] = call.arguments;
      const written = { compiled, ...this.readOptions(options) };
      if (!owner || !tools.includes(name)) return written;
      const member = engine.propertiesOf(engine.typeAt(owner)).find((each) => each.name === name);
      const [declaration] = engine.declarationsOf(member);
      return this.#wrapping((declaration && valueOfDeclaration(engine, declaration)) ?? owner, written);
    });
  }

  #wrapping(wrapped: ts.Node, outer: WrittenTool): WrittenTool {
    const call = ifKnown(() => this.values.follow(wrapped));
    const isKnown =
      this.engine.is(call, "CallExpression") &&
      !this.#unfinished.has(call) &&
      /^(?:tool|fromSchema)$/.test(this.calleeOf(call) ?? "");
    if (!isKnown) return { ...outer, computed: new Map([...outer.computed, ["wraps", [wrapped]]]) };
    this.#unfinished.add(call);
    const inner = this.readTool(call);
    this.#unfinished.delete(call);
    const inherited = [...inner.computed].filter(([path]) => INHERITED.test(path) && !(path in outer.options));
    return { ...outer, inner, computed: new Map([...inherited, ...outer.computed]) };
  }

  /** Gives an object's constant parts, and adds the others to `computed`. */
  #readObject(node: ts.Node, path: string, computed: Computed): PlainObject {
    const constants: PlainObject = {};
    const { members, unknown } = this.values.knownMembers(node);
    if (unknown.length > 0) computed.set(path || "options", unknown);
    for (const [key, member] of members) {
      if (member.getText() === "undefined") continue;
      const at = path ? `${path}.${key}` : key;
      const value = READ_IN_PARTS.test(at)
        ? this.#readObject(member, at, computed)
        : ifKnown(() => this.values.constant(member));
      if (value === undefined) computed.set(at, [member]);
      else setOwn(constants, key, value);
    }
    return constants;
  }
}
