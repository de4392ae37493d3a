// What a stored chat must survive, on either version of the AI SDK.
import { toAiSdk, tool, toolset, withStaleCalls } from "toolsig";
import { expect, test, vi } from "vitest";

const toModel = ({ at }: { at: Date }) => `Booked in ${at.getUTCFullYear()}`;
const OUTPUT = { at: "2030-01-01T00:00:00.000Z", card: "4242", rows: [{ id: 1 }] };

function chatWith(more: object, output: object = OUTPUT) {
  const part = { type: "tool-book", toolCallId: "a", state: "output-available", output, ...more };
  return [{ id: "m", role: "assistant", parts: [part] }];
}

export function testStoredChats({ validateUIMessages, convertToModelMessages }) {
  async function load(stored, tools) {
    const messages = await validateUIMessages({ messages: withStaleCalls(stored, tools), tools });
    const [, { content }] = await convertToModelMessages(messages, { tools });
    return { type: messages[0].parts[0].type, told: content.at(-1).output.value };
  }

  const book = tool((room: string, nights = 2) => ({ at: new Date(), card: `${room}${nights}` }), { toModel });
  const approval = { id: "p", approved: true, inputSchemaInput: { room: "a" } };

  test.for([
    ["nothing changed", { input: { room: "a", nights: 2 }, approval }, "tool-book"],
    ["a parameter was removed", { input: { room: "a", nights: 2, breakfast: true } }, "dynamic-tool"],
    ["a parameter was added", { input: { nights: 2 } }, "dynamic-tool"],
    ["a default changed", { input: { room: "a", nights: 1 }, approval }, "dynamic-tool"],
  ] as const)("a stored chat loads after %s, and the model reads what it read before", async ([, part, type]) => {
    const onCall = vi.fn();
    expect(await load(chatWith(part), toAiSdk(toolset({ book }), { onCall }))).toEqual({
      type,
      told: "Booked in 2030",
    });
    expect(onCall).not.toHaveBeenCalled();
  });

  const grown = () => ({ at: new Date(), total: 5, card: true, rows: [{ id: 1, name: "a" }] });

  test("fields that the result has gained or changed do not matter to a toModel that does not read them", async () => {
    const tools = toAiSdk(toolset({ book: tool(grown, { name: "book", toModel }) }));
    expect((await load(chatWith({ input: {} }), tools)).told).toBe("Booked in 2030");
  });

  test("a toModel that reads such a field sends nothing", async () => {
    const onError = vi.fn();
    const readers = [
      tool(grown, { name: "book", toModel: ({ total }) => `${total}` }),
      tool(grown, { name: "book", toModel: ({ card }) => `${card}` }),
      tool(grown, { name: "book", toModel: ({ rows }) => rows.map(({ name }) => `${name}`) }),
    ];
    for (const reader of readers) {
      const { told } = await load(chatWith({ input: {} }), toAiSdk(toolset(reader), { onError }));
      expect(told).toContain("cannot be shown");
    }
    expect(onError).toHaveBeenCalledTimes(3);
  });
}
