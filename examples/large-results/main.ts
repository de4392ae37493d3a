// One task, done with whole results and then with paged ones. The model is a script, so this needs no key or network.
import { countTokens } from "gpt-tokenizer";
import { forOpenAI, type Toolset, tool, toolset } from "toolsig";
import { paged } from "toolsig/paged";

const tickets = Array.from({ length: 1000 }, (_, index) => ({
  id: `T-${1000 + index}`,
  title: index === 871 ? "Charged twice for one order" : `A question about order ${(index * 7919) % 90_000}`,
  status: "open",
  customer: { name: `Customer ${index % 40}`, plan: index % 5 === 0 ? "team" : "free" },
}));
const escalated: string[] = [];

/** Lists the open tickets @readOnly */
const listTickets = tool(() => tickets);
/** Hands a ticket to a person */
const escalate = tool((ticketId: string): void => void escalated.push(ticketId));
const support = toolset({ listTickets, escalate });

/** The scripted model's next call, from the last thing that it was sent. Like a real one, it knows nothing else. */
function nextCall(last: string): [name: string, args: object] | undefined {
  if (last.startsWith("Escalate")) return ["listTickets", {}];
  const ticketId = /(T-\d+)","title":"Charged twice/.exec(last)?.[1];
  if (ticketId) return ["escalate", { ticketId }];
  const handle = /res_\w+/.exec(last)?.[0];
  return handle ? ["read_result", { handle, search: "twice" }] : undefined;
}

/** Counts the tokens of every request and reply, as an API would bill them. */
async function play(label: string, tools: Toolset): Promise<void> {
  const gpt = forOpenAI(tools);
  const messages: { content: string | null }[] = [];
  const task = { role: "user", content: "Escalate the ticket about a double charge." };
  let tokens = 0;
  for (let sent: { content: string }[] = [task]; sent[0]; ) {
    const call = nextCall(sent[0].content);
    const tool_calls = call && [
      { id: `call_${messages.length}`, function: { name: call[0], arguments: JSON.stringify(call[1]) } },
    ];
    const message = { role: "assistant", content: call ? null : "Done.", tool_calls };
    messages.push(...sent, message);
    const texts = messages.map(({ content, ...rest }) => `${JSON.stringify(rest)}${content ?? ""}`);
    tokens += countTokens(JSON.stringify(gpt.tools) + texts.join("\n"));
    sent = await gpt.run({ choices: [{ message }] });
  }
  console.log(`${label}: escalated ${escalated.splice(0)}, in ${messages.length / 2} requests and ${tokens} tokens`);
}

await play("Whole results", support);
await play("Paged results", paged(support));
