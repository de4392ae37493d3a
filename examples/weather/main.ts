import { forGorilla, forOpenAI, tool, toolset } from "toolsig";

enum Unit {
  Celsius = "celsius",
  Fahrenheit = "fahrenheit",
}

/**
 * Get the current weather in a given location
 * @param location The city and state, e.g. San Francisco, CA
 * @param unit The temperature unit scale
 */
const getWeather = tool((location: string, unit = Unit.Fahrenheit) => ({
  location,
  temperature: unit === Unit.Celsius ? 22 : 72,
  unit,
}));

const tools = toolset(getWeather);

function show(heading: string, value: unknown): void {
  console.log(`${heading}\n${JSON.stringify(value, null, 2)}\n`);
}

show("OpenAI schema", tools.openai);
show("Gorilla schema", tools.gorilla);

// These stand in for what the two models would answer.
const call = { name: "getWeather", arguments: '{"location":"Boston, MA"}' };
const openAiReply = {
  choices: [
    { finish_reason: "tool_calls", message: { tool_calls: [{ id: "call_1", type: "function", function: call }] } },
  ],
};
const gorillaReply = "getWeather(location='Oslo', unit='celsius')";

show("Result of an OpenAI tool call", await forOpenAI(tools).run(openAiReply));
show("Result of a Gorilla call string", await forGorilla(tools).invoke(gorillaReply));
