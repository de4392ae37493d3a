import { type Int, tool } from "toolsig";
import { describe, expect, it } from "vitest";
import { call, refusal } from "./support.js";

interface Booking {
  city: string;
  /** @minimum 1 @maximum 14 */
  nights: Int;
  room: "single" | "double";
  guests: { name: string; born?: Date }[];
  extras?: Record<string, boolean>;
}
const book = tool((booking: Booking) => booking);
const keep = tool((data: unknown) => data);

describe("messages", () => {
  it("list every problem, one line each", async () => {
    const args = {
      town: "Oslo",
      nights: "soon",
      room: "duble",
      guests: [{ nmae: "A" }, 5],
      extras: { "late out": [] },
    };
    expect((await refusal(call(book, args))).message.split("\n")).toEqual([
      "Invalid arguments. Fix these and try again:",
      '- town: expected one of the keys "city", "nights", "room", "guests", "extras", received an unknown key.',
      '- nights: expected an integer (>= 1, <= 14), received "soon".',
      '- room: expected one of "single", "double", received "duble". Did you mean "double"?',
      '- guests[0].nmae: expected one of the keys "name", "born", received an unknown key. Did you mean "name"?',
      "- guests[0].name: expected a string, received nothing.",
      '- guests[1]: expected an object (with "name"), received 5.',
      '- extras["late out"]: expected a boolean, received an array of length 0.',
      "- city: expected a string, received nothing.",
    ]);
  });

  it.each(["", "n/a", "None", "-"])("say that an optional value may be left out, in place of %j", async (filler) => {
    const page = tool((size: number, offset?: number) => [size, offset]);
    expect((await refusal(call(page, { size: filler, offset: filler }))).issues).toMatchObject([
      { expected: "a number" },
      { expected: "a number (optional: it may be left out)" },
    ]);
  });

  it("stop at the limit on issues, and say so", async () => {
    const sum = tool((numbers: number[]) => numbers);
    const error = await refusal(call(sum, { numbers: Array(1000).fill("x") }));
    expect(error.issues).toHaveLength(20);
    expect(error.message).toMatch(/\n- and more\.$/);
    expect((await refusal(call(sum, { numbers: ["x", "y"] }, { limits: { issues: 2 } }))).message).not.toMatch(/more/);
  });

  it("quote only the start of a long value or key, cut at a code point", async () => {
    const { issues, message } = await refusal(call(book, { nights: `a${"😀".repeat(500)}`, ["k".repeat(1e5)]: 1 }));
    expect(issues[0].received).toBe(`"a${"😀".repeat(99)}…"`);
    expect(message.length).toBeLessThan(1000);
  });
});

describe("limits", () => {
  const nested = (depth: number) => `{"data":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;
  const codeOf = async (args: unknown, limits = {}) => (await refusal(call(keep, args, { limits }))).code;

  it("allow 256 levels and no more, on every path", async () => {
    for (const form of [(text: string) => text, JSON.parse, (text: string) => `${text} ok`]) {
      expect(await call(keep, form(nested(256)))).toHaveLength(1);
      expect(await codeOf(form(nested(257)))).toBe("too_large");
    }
  });

  it("refuse great depth without overflowing the stack, even when raised", async () => {
    expect(await codeOf("[".repeat(1e6))).toBe("too_large");
    expect(await codeOf(nested(1e5))).toBe("too_large");
    expect(await codeOf(nested(1e5), { depth: Infinity })).toBe("too_large");
    expect(await codeOf(`${nested(1e5)} ok`, { depth: Infinity })).toBe("too_large");
  });

  it("bound the size of text and of objects", async () => {
    const args = { data: "x".repeat(2000) };
    expect(await codeOf(args, { size: 1000 })).toBe("too_large");
    expect(await codeOf(JSON.stringify(args), { size: 1000 })).toBe("too_large");
    expect(await codeOf({ data: new Array(2 ** 31) })).toBe("too_large");
    expect(await call(keep, args, { limits: { size: 2011, depth: undefined } })).toBe(args.data);
  });

  it("count each value once, however often it is tried or repaired", async () => {
    const text = "x".repeat(900);
    const either = tool((data: string | string[], byKey?: Record<`x${string}`, number>) => [data, byKey]);
    const options = { limits: { size: 1000 } };
    expect(await call(either, { data: text }, options)).toEqual([text, undefined]);
    expect(await call(either, { data: "", byKey: { [text]: 1 } }, options)).toEqual(["", { [text]: 1 }]);

    const rows = tool((data: { text: string }[]) => data);
    const args = { data: JSON.stringify([{ text }, { text: "" }]) };
    for (const sent of [args, JSON.stringify(args)]) {
      expect(await call(rows, sent, options)).toEqual([{ text }, { text: "" }]);
    }
    const files = tool((data: Uint8Array[]) => data.length);
    for (const sent of [{ data: text }, JSON.stringify({ data: text })])
      expect(await call(files, sent, options)).toBe(1);
    const padded = { data: `[${" ".repeat(1000)}]` };
    expect((await refusal(call(rows, padded, options))).code).toBe("too_large");
    const over = { data: JSON.stringify([{ text }, { text }]) };
    expect((await refusal(call(rows, over, options))).code).toBe("too_large");
  });

  it("refuse cycles, and shared objects that would expand without end", async () => {
    const cycle = { data: [] };
    cycle.data.push(cycle, cycle);
    let doubled = [];
    for (let level = 0; level < 100; level++) doubled = [doubled, doubled];
    expect(await codeOf(cycle)).toBe("too_large");
    expect(await codeOf({ data: doubled }, { size: 1e5 })).toBe("too_large");
  });
});
