import { expect } from "vitest";
import { testCases } from "./cases.js";

const PRELUDE = `import { type Caller, content } from "toolsig";
import { type CallToolResult, inputRequired } from "@modelcontextprotocol/server";
declare const own: CallToolResult;`;

testCases(PRELUDE, {
  "a Caller is hidden": [
    "const t = tool((id: string, caller: Caller) => id);",
    { args: ["id", "@caller"], properties: { id: { type: "string" } } },
  ],
  "so is an optional or destructured one, under any name": [
    "type Host = Caller; const t = tool(({ log }: Host, input: { id: string }, other?: Caller) => input.id);",
    { args: ["@caller", "*", "@caller"] },
  ],
  "the user's own type of that name is an argument": [
    "namespace phone { export interface Caller { id: string } } const t = tool((caller: phone.Caller) => 1);",
    { properties: { id: { type: "string" } } },
  ],
  "a Caller in a list": ["const t = tool((id: string, callers: Caller[]) => id);", [77017]],
  "a Caller in a union": ["const t = tool((id: string, caller: Caller | string) => id);", [77017]],
  "@openWorld": ["/** @openWorld false */ const t = tool(() => 1);", { hints: { openWorld: false } }],
  "content() has no schema": ['const t = tool(() => content("a"));', { returns: {} }],
  "the SDK's result type": [
    "const t = tool(async (): Promise<CallToolResult> => own);",
    { mcpResult: { hasData: true, meta: expect.any(Object) } },
  ],
  "an inferred result": [
    'const t = tool(() => ({ content: [{ type: "text" as const, text: "a" }] }));',
    { mcpResult: {}, returns: {} },
  ],
  "a constant result": [
    'const t = tool(() => ({ content: [{ type: "text", text: "a" }] }) as const);',
    { mcpResult: {} },
  ],
  "its data": [
    "const t = tool((): { content: []; structuredContent: { at: Date } } => null!);",
    { returns: { type: "object", properties: { at: { type: "string", format: "date-time" } }, required: ["at"] } },
  ],
  "data that is inferred to be any": [
    'const t = tool(() => ({ content: [], structuredContent: JSON.parse("") }));',
    [77031],
  ],
  "a stream of them": ["const t = tool(async function* () { yield own; });", [77041]],
  "one branch of a result": ['const t = tool((a: boolean) => (a ? "ok" : { content: [], isError: true }));', [77041]],
  "the SDK's question": ['const t = tool(() => inputRequired({ requestState: "a" }));', [77041]],
  "what toModel gives": ["const t = tool(() => 1, { toModel: () => own });", [77041]],
  "a result that toModel replaces": ["const t = tool(() => own, { toModel: (it) => content(...it.content) });", []],
  "a document with content": ['const t = tool(() => ({ id: 1, content: [{ type: "text", text: "a" }] }));', []],
  "other blocks": ['const t = tool(() => ({ content: [{ type: "heading" as const, text: "a" }] }));', []],
  "plain content": ['const t = tool(() => ({ content: "a", isError: false }));', []],
});
