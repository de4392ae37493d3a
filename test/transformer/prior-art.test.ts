// The examples from the READMEs of hypertion and @draftor/tools, rewritten in TypeScript.
import { forGorilla, type Int, tool, toolset } from "toolsig";
import { describe, expect, test } from "vitest";
import { compileAndRun } from "./compile.js";

describe("hypertion", () => {
  enum Unit {
    celsius = "celsius",
    fahrenheit = "fahrenheit",
  }
  /**
   * Get the current weather in a given location
   * @param location The city and state, e.g. San Francisco, CA
   * @param unit The temperature unit scale
   */
  const get_current_weather = tool((location: string, unit = Unit.fahrenheit) => ({
    location,
    temperature: "72",
    unit,
    forecast: ["sunny", "windy"],
  }));

  enum Choice {
    choice1 = "1",
    choice2 = "2",
  }
  /**
   * <Function's Description>
   * @name function
   * @param string_param <Description of the parameter>
   * @param enum_param <Description of the parameter>
   * @param int_param <Description of the parameter>
   */
  const first = tool((string_param: string, enum_param = Choice.choice1, int_param: Int = 10) => [
    string_param,
    enum_param,
    int_param,
  ]);

  /**
   * <Function's Description>
   * @param param1 <Description of the parameter>
   * @param param2 <Description of the parameter>
   */
  const new_function = tool((param1: string, param2: Int = 100) => [param1, param2]);

  const description = "<Description of the parameter>";
  const firstSchema = {
    name: "function",
    description: "<Function's Description>",
    parameters: {
      type: "object",
      properties: {
        string_param: { type: "string", description },
        enum_param: { type: "string", description, enum: ["choice1", "choice2"], default: "choice1" },
        int_param: { type: "integer", description, default: 10 },
      },
      required: ["string_param"],
    },
  };
  const secondSchema = {
    name: "new_function",
    description: "<Function's Description>",
    parameters: {
      type: "object",
      properties: { param1: { type: "string", description }, param2: { type: "integer", description, default: 100 } },
      required: ["param1"],
    },
  };

  test("the OpenAI and Gorilla schemas, key for key", () => {
    expect(JSON.stringify(toolset(first).schemas)).toBe(JSON.stringify([firstSchema]));
    expect(JSON.stringify(toolset(first).gorilla)).toBe(JSON.stringify([{ api_call: "function", ...firstSchema }]));
  });

  test("attaching one set to another", () => {
    expect(toolset(toolset(first), toolset(new_function)).gorilla).toEqual([
      { api_call: "function", ...firstSchema },
      { api_call: "new_function", ...secondSchema },
    ]);
  });

  test("invoking from a signature", async () => {
    const gorilla = forGorilla(toolset(get_current_weather));
    expect(await gorilla.invoke('get_current_weather(location="Boston", unit="celsius")')).toEqual([
      { location: "Boston", temperature: "72", unit: "celsius", forecast: ["sunny", "windy"] },
    ]);
  });

  test("invoking from a name and arguments gives the function its enum member", async () => {
    const args = { string_param: "x", enum_param: "choice2" };
    expect(await toolset(first).invoke({ name: "function", arguments: args })).toEqual(["x", Choice.choice2, 10]);
  });
});

describe("@draftor/tools", () => {
  const { diagnostics, exports } = compileAndRun(`import { tool, toolset } from "toolsig";
export function foo(bar: string) {
  /**
   * @description Converts a number to its string representation.
   * @param {boolean} bar - The number to convert.
   * @param {number} abc - The number to convert.
   * @param {string} xyz - The number to convert.
   * @param {undefined} mpn - The number to convert.
   * @returns {object} The string representation of the input number.
   */
  return bar.toString();
}
export const fooTool = tool(foo, { name: "foo" });
export const tools = toolset(tool(foo));
`);

  test("the comment in the body describes the tool, and the signature overrules its types", () => {
    expect(exports.tools.schemas).toEqual([
      {
        name: "foo",
        description: "Converts a number to its string representation.",
        parameters: {
          type: "object",
          properties: { bar: { type: "string", description: "The number to convert." } },
          required: ["bar"],
        },
      },
    ]);
    expect(exports.fooTool.returns).toEqual({
      type: "string",
      description: "The string representation of the input number.",
    });
  });

  test("each documented parameter that does not exist gets one warning", () => {
    expect(diagnostics.map(({ severity, code, line }) => [severity, code, line])).toEqual([
      ["warning", 77024, 6],
      ["warning", 77024, 7],
      ["warning", 77024, 8],
    ]);
  });

  test("executing a tool call, or a name and arguments", async () => {
    const call = {
      index: 0,
      id: "call_1",
      type: "function",
      function: { name: "foo", arguments: '{"bar":"Waba laba dub dub!"}' },
    };
    expect(await exports.tools.invoke(call)).toBe("Waba laba dub dub!");
    expect(await exports.tools.invoke("foo", { bar: "Waba laba dub dub!" })).toBe("Waba laba dub dub!");
  });
});
