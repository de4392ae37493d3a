// An application in which tools are a small part: many modules, which import each other and a large SDK's types.
import type { Files } from "../harness/projects.js";
import { ENTRY } from "../hosts.js";

const TOOLS = 10;

const sdkCall = (
  index: number,
): string => `export async function summarise${index}(client: OpenAI, report: Report${index}): Promise<string> {
  const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: "user", content: report.title }];
  const { choices } = await client.chat.completions.create({ model: "any", messages });
  return choices[0]?.message.content ?? "";
}
`;

/** The modules form a tree, whose root is `service0`. */
function service(index: number, total: number): string {
  const children = [1, 2, 3].map((step) => index * 3 + step).filter((child) => child < total);
  return `import type OpenAI from "openai";
${children.map((child) => `import { report${child} } from "./service${child}.js";\n`).join("")}
export interface Report${index} {
  title: string;
  status: "open" | "closed";
  lines: { label: string; cents: number }[];
  usage?: OpenAI.CompletionUsage;
}

${index % 10 === 0 ? sdkCall(index) : ""}
export function report${index}(title: string): Report${index} {
  const parts: { lines: Report${index}["lines"] }[] = [${children.map((child) => `report${child}(title)`).join(", ")}];
  return { title, status: "open", lines: parts.flatMap(({ lines }) => lines.filter(({ cents }) => cents > ${index})) };
}
`;
}

const reportTool = (index: number): string => `import { report${index} } from "./services/service${index}.js";
/** Writes report ${index} */
export const write${index} = tool((title: string, effort?: OpenAI.ReasoningEffort) => report${index}(title + effort));
`;

export function applicationFiles(modules: number): Files {
  const services = Array.from({ length: modules }, (_, index) => [
    `src/services/service${index}.ts`,
    service(index, modules),
  ]);
  const tools = Array.from({ length: TOOLS }, (_, index) => reportTool(index));
  return {
    ...Object.fromEntries(services),
    [ENTRY]: ['import type OpenAI from "openai";\nimport { tool } from "toolsig";', ...tools].join("\n"),
  };
}
