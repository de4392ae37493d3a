// The rules for an installed package's types and comments, and for a schema's size. test/libraries has real packages.
import { join } from "node:path";
import { toolset } from "toolsig";
import { describe, expect, test } from "vitest";
import { abridge } from "../../transformer/comments/abridge.js";
import { runCompiled, VIRTUAL_FILE } from "./compile.js";
import { analyseOnClassic, analyseOnNative } from "./engines.js";

const VENDOR = `export declare class Money { private cents: number }
  export interface Line { price?: Money; note: string | (() => string); fees?: { fee: Money }[]; lines?: Line[] }
  export interface Request { Bucket: string | undefined; Prefix?: string | undefined }
  export type Rows<T> = T[] & Iterable<T> & { count: number; statement: { string: string } };
  export interface Box<T> { item: T }
  export interface Open { signal?: AbortSignal; [key: string]: unknown }
  export interface Client { send(line: Line, options?: { apiKey?: string; fetch?: () => void }): void }
  export interface Described {
    /** <p>The size, in <a href="https://example.com/units">bytes</a>.</p><p>A long story.</p>
     * @maximum 9
     * @default 3 */
    size?: number;
    inner?: { /** A city. */ to?: string };
    /** A city. */
    from?: string;
  }
  export interface Wide { small: string; heavy: ${Array.from({ length: 2500 }, (_, index) => `"choice${index}"`).join("|")} }`;

const ADDRESS = `{
  /** The street and the number of the house, as the postal service of that country would write them. */
  street: string;
  /** When the customer moved in, which decides the address that older invoices are sent to. */
  since: Date;
  /** The country. @default "NO" */
  country?: "NO" | "SE" | "DK";
  /** @minimum 0 */
  floor?: number;
}`;

const SOURCE = `import { tool } from "toolsig";
  import type * as vendor from "./node_modules/vendor/index.js";
  interface Address ${ADDRESS}
  export const line = tool((line: vendor.Line) => 1);
  export const required = tool((a: vendor.Request, b: { own: string | undefined }, c: vendor.Box<string | undefined>) => 1);
  export const described = tool((input: vendor.Described) => 1);
  export const own = tool((
    /** One.\n *\n * Two, with <b>markup</b>. */ a: string,
    /** One.\n *\n * Two, with <b>markup</b>. */ b: string) => 1);
  const rows = () => Object.assign([{ id: 1 }], { count: 1, statement: { string: "select" } });
  export const query = tool((): vendor.Rows<{ id: number }> => rows());
  export const wide = tool((input: vendor.Wide) => 1);
  export const move = tool((/** Where from. */ from: Address, to: Address, stops: Address[], bill?: ${ADDRESS}) => [to, bill]);
  function neverCalled(client: vendor.Client) {
    const direct = tool(client.send);
    const ownUnion = tool((price: string | vendor.Money) => 1);
    const open = tool((options: vendor.Open) => 1);
  }`;

describe.for([
  { engine: "classic", run: analyseOnClassic },
  { engine: "native", run: analyseOnNative },
])("on the $engine engine", ({ run }) => {
  const [analysis] = run({
    [VIRTUAL_FILE]: SOURCE,
    [join(import.meta.dirname, "node_modules/vendor/index.d.ts")]: VENDOR,
  });
  const tools = runCompiled(SOURCE, analysis);
  const propertiesOf = (name) => tools[name].schema.parameters.properties;

  test("what has no JSON form is left out, with whatever cannot do without it", () => {
    expect(propertiesOf("line")).toEqual({ note: { type: "string" }, lines: expect.anything() });
    expect(Object.keys(tools.line.schema.parameters.$defs.Line.properties)).toEqual(["note", "lines"]);
  });

  test("but not from a client's own method, the user's own union, or a type that takes any key", () => {
    const errors = analysis.diagnostics.filter(({ severity }) => severity === "error");
    expect(new Set(errors.map(({ message }) => /toolsig: (\w+)/.exec(message)[1]))).toEqual(
      new Set(["direct", "ownUnion", "open"]),
    );
    expect(errors.at(-1).code).toBe(77061);
  });

  test("a list that a package adds properties to is sent as its items", () => {
    expect(tools.query.returns).toMatchObject({ type: "array", items: { required: ["id"] } });
  });

  test("`| undefined` is required only where the package wrote it", () => {
    expect(Object.values(propertiesOf("required")).map(({ required }) => required)).toEqual([
      ["Bucket"],
      undefined,
      undefined,
    ]);
  });

  test("a package's comments are abridged and said once, and the user's are not", () => {
    expect(propertiesOf("described")).toEqual({
      size: { type: "number", description: "The size, in bytes.", maximum: 9, default: 3 },
      inner: { type: "object", properties: { to: { type: "string" } } },
      from: { type: "string", description: "A city." },
    });
    const whole = { type: "string", description: "One.\n\nTwo, with <b>markup</b>." };
    expect(propertiesOf("own")).toEqual({ a: whole, b: whole });
  });

  test("a repeated type is written once, and keeps its bounds, defaults and classes", async () => {
    const $ref = "#/$defs/Address";
    expect(propertiesOf("move")).toEqual({
      from: { $ref, description: "Where from." },
      to: { $ref },
      stops: { type: "array", items: { $ref } },
      bill: { $ref },
    });
    const address = { street: "s", since: "2027-01-02T00:00:00Z" };
    const move = (bill) => toolset(tools.move).invoke("move", { from: address, to: address, stops: [], bill });
    const decoded = { street: "s", since: new Date(address.since), country: "NO" };
    expect(await move(address)).toEqual([decoded, decoded]);
    await expect(move({ ...address, floor: -1 })).rejects.toMatchObject({ code: "invalid_arguments" });
  });

  test("a large schema gets a warning", () => {
    expect(analysis.diagnostics.filter(({ severity }) => severity === "warning")).toMatchObject([
      { code: 77060, message: expect.stringMatching(/wide: .* about 7,\d00 tokens .* for `heavy` .*`Pick`/) },
    ]);
  });
});

test.each([
  ["One\nline.\n\nAnother.", "One line."],
  ["See [the (full) list](https://a.example/x_(y)) of `<b>` tags.", "See the (full) list of `<b>` tags."],
  ["Use <code>a&lt;b</code> in <bucket-name>, as Array<string>.", "Use `a<b` in <bucket-name>, as Array<string>."],
  ["<note><p>Not everywhere.</p></note><p>The key.</p>", "The key."],
  ["> **Note:** Not everywhere.\n\nThe key.", "The key."],
  ["<p>One of:</p><ul><li><p>a</p></li><li><p>b</p></li></ul><p>More.</p>", "One of: - a - b"],
  ["The mode.\n\n- a long aside", "The mode."],
  ["The size.\n\nA story.\n\nDefault: 10\n\nValid range: 1 to 99", "The size. Default: 10 Valid range: 1 to 99"],
  ["The key. For more information, see [Keys](https://a.example). At most 9.", "The key. At most 9."],
  ["Defaults to https://a.example/v1.", "Defaults to https://a.example/v1."],
])("%j is abridged to %j", (comment, abridged) => {
  expect(abridge(comment)).toBe(abridged);
});
