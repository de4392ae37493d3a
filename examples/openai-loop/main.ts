// A tool loop on OpenAI's Chat Completions, in strict mode. Needs `openai` and OPENAI_API_KEY.
//   node --import toolsig/register main.ts "Will it rain in Oslo?"
import OpenAI from "openai";
import { forOpenAI, type Int, ToolError, tool, toolset } from "toolsig";

const RAIN_MM = new Map([
  ["Oslo", [4, 0, 11]],
  ["Cairo", [0, 0, 0]],
]);

/**
 * Forecasts the rain in a city, in millimetres a day
 * @param days How many days to cover, from today
 */
const forecastRain = tool((city: string, days: Int = 1) => {
  const rain = RAIN_MM.get(city);
  if (!rain) throw new ToolError(`There are forecasts only for ${[...RAIN_MM.keys()].join(" and ")}.`);
  return rain.slice(0, days);
});

const client = new OpenAI();
const model = process.env.MODEL ?? "gpt-5";
const gpt = forOpenAI(toolset(forecastRain), { strict: true });
const messages: OpenAI.ChatCompletionMessageParam[] = [
  { role: "user", content: process.argv[2] ?? "Will it rain in Oslo?" },
];

for (let turn = 0; turn < 10; turn++) {
  const reply = await client.chat.completions.create({ model, messages, tools: gpt.tools });
  const { message } = reply.choices[0];
  if (message.content) console.log(message.content);

  const results = await gpt.run(reply);
  if (results.length === 0) break;
  messages.push(...gpt.history(reply), ...results);
}
