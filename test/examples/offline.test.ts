import { cpSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createConsumer, ROOT } from "../support/consumer.js";

const project = createConsumer({
  typescript: "node_modules/typescript",
  "ts-patch": "node_modules/ts-patch",
  run: "node_modules/run",
  "gpt-tokenizer": "node_modules/gpt-tokenizer",
});
cpSync(join(ROOT, "examples"), project.path("examples"), { recursive: true, filter: (path) => !path.endsWith("dist") });
afterAll(() => project.remove());

test("the weather example prints both schemas and both results", () => {
  expect(project.node(["node_modules/ts-patch/bin/tspc.js", "-p", "examples/weather"]).output).toBe("");
  const sections = project.node(["examples/weather/dist/main.js"]).stdout.trim().split("\n\n");
  const [openai, gorilla, messages, values] = sections.map((section) =>
    JSON.parse(section.slice(section.indexOf("\n"))),
  );
  const schema = {
    name: "getWeather",
    description: "Get the current weather in a given location",
    parameters: {
      type: "object",
      properties: {
        location: { type: "string", description: "The city and state, e.g. San Francisco, CA" },
        unit: {
          type: "string",
          description: "The temperature unit scale",
          enum: ["celsius", "fahrenheit"],
          default: "fahrenheit",
        },
      },
      required: ["location"],
    },
  };
  expect(openai).toEqual([{ type: "function", function: schema }]);
  expect(gorilla).toEqual([{ api_call: "getWeather", ...schema }]);
  expect(messages).toEqual([
    { role: "tool", tool_call_id: "call_1", content: '{"location":"Boston, MA","temperature":72,"unit":"fahrenheit"}' },
  ]);
  expect(values).toEqual([{ location: "Oslo", temperature: 22, unit: "celsius" }]);
});

test("the support agent runs all ten tools, and refuses the two bad calls", () => {
  const { stdout, stderr } = project.node(["--import", "toolsig/register", "examples/support-agent/main.ts"]);
  expect(stderr).toBe("");
  for (const line of [
    'searchOrders: [{"id":"ord_123"',
    "getOrder refused (failed): This customer has no order ord_999.",
    'changeAddress: {"street":"2 Harbour Road","city":"Oslo","country":"NO"}',
    "labelOrder: done",
    "refund refused (invalid_arguments)",
    'refund: {"refunded":500,"to":"card"}',
    'openTicket: {"id":1,"subject":"Parcel arrived damaged","priority":2,"openedBy":"cus_1"}',
    '"note":null}',
    'scheduleCallback: "Booked for Mon, 04 Jan 2027 09:00:00 GMT"',
    'nearestStore: "Oslo"',
    "totalSpent: 12500",
  ]) {
    expect(stdout).toContain(line);
  }
});

test("the code mode example does its task both ways, and one program takes a tenth of the tokens", () => {
  const { stdout, stderr } = project.node(["--import", "toolsig/register", "examples/code-mode/main.ts"]);
  const [plain, program] = [...stdout.matchAll(/12 reminders, (\d+) tokens/g)].map(([, tokens]) => Number(tokens));
  expect([stderr, program < plain / 10]).toEqual(["", true]);
});

test("the large results example does its task both ways, and paging takes a fifth of the tokens", () => {
  const { stdout, stderr } = project.node(["--import", "toolsig/register", "examples/large-results/main.ts"]);
  const [whole, paged] = [...stdout.matchAll(/escalated T-1871, .* (\d+) tokens/g)].map(([, tokens]) => Number(tokens));
  expect([stderr, paged < whole / 5]).toEqual(["", true]);
});
