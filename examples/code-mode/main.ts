// One task, done with plain tool calls and then with one program. The model is a script, so this needs no key or network.
import { countTokens } from "gpt-tokenizer";
import { forOpenAI, type Toolset, tool, toolset } from "toolsig";
import { codeMode } from "toolsig/code";

interface Invoice {
  id: string;
  customer: string;
  cents: number;
  status: "paid" | "open" | "overdue";
}

const invoices: Invoice[] = Array.from({ length: 300 }, (_, index) => ({
  id: `inv_${index}`,
  customer: `Customer ${index % 40}`,
  cents: 1000 + ((index * 7919) % 90_000),
  status: index % 25 === 0 ? "overdue" : index % 3 === 0 ? "open" : "paid",
}));
const reminded: string[] = [];

/** Lists all invoices */
const listInvoices = tool((): Invoice[] => invoices);
/** Reminds a customer of an invoice */
const remind = tool((invoiceId: string): void => void reminded.push(invoiceId));
const billing = toolset({ listInvoices, remind });

/** What the scripted model calls in each turn. */
type Script = [name: string, args: object][][];

/** Plays a script, and counts the tokens of every request and reply, as an API would bill them. */
async function play(label: string, tools: Toolset, script: Script): Promise<void> {
  const gpt = forOpenAI(tools);
  const messages: unknown[] = [{ role: "user", content: "Send a reminder for every overdue invoice." }];
  let tokens = 0;
  for (const [turn, calls] of [...script, []].entries()) {
    const tool_calls = calls.map(([name, args], index) => ({
      id: `call_${turn}_${index}`,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
    }));
    const message = { role: "assistant", content: calls.length > 0 ? null : "Done.", tool_calls };
    tokens += countTokens(JSON.stringify([gpt.tools, messages, message]));
    messages.push(message, ...(await gpt.run({ choices: [{ message }] })));
  }
  console.log(`${label}: ${reminded.splice(0).length} reminders, ${tokens} tokens`);
}

const overdue = invoices.filter(({ status }) => status === "overdue");
await play("Plain calls", billing, [[["listInvoices", {}]], overdue.map(({ id }) => ["remind", { invoiceId: id }])]);

const code = `const overdue = (await tools.listInvoices()).filter(({ status }) => status === "overdue");
for (const { id } of overdue) await tools.remind({ invoiceId: id });
return overdue.length;`;
await play("One program", codeMode(billing), [[["run_code", { code }]]]);
