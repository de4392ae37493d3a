// An MCP server on stdio. Needs `@modelcontextprotocol/server`. Have your client start it as
//   node --import toolsig/register main.ts
// To publish it, take `private` out of package.json and run `npm publish`, which runs build.js.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { type Caller, content, registerMcp, schema, tool, toolset } from "toolsig";

const notes: { text: string; tags: string[] }[] = [];
const asText = (): string => notes.map(({ text }) => text).join("\n");

/** Keeps a note */
const addNote = tool((text: string, tags: string[] = []) => ({ count: notes.push({ text, tags }) }));

/**
 * Lists the notes, or those with one tag
 * @readOnly
 */
const listNotes = tool((tag?: string) => ({ notes: notes.filter(({ tags }) => !tag || tags.includes(tag)) }));

/**
 * Deletes every note, once the user has approved
 * @title Clear notes
 * @destructive
 */
const clearNotes = tool(() => ({ deleted: notes.splice(0).length }));

/**
 * Exports the notes, in a format that the user picks
 * @readOnly
 * @openWorld false
 */
const exportNotes = tool(async (caller: Caller) => {
  const format = await caller.ask("Which format?", schema<"text" | "json">());
  if (!format) return content("Nothing was exported.");
  const text = format === "json" ? JSON.stringify(notes) : asText();
  return content(`Exported ${notes.length} notes.`, { type: "resource", resource: { uri: "notes://export", text } });
});

const tools = toolset(addNote, listNotes, clearNotes, exportNotes);

serveStdio(() => {
  const server = new McpServer({ name: "notes", version: "1.0.0" });
  registerMcp(server, tools);
  // Resources and prompts are the SDK's own, and sit beside the tools.
  server.registerResource("notes", "notes://all", {}, ({ href }) => ({ contents: [{ uri: href, text: asText() }] }));
  server.registerPrompt("review", { description: "Reviews the notes" }, () => ({
    messages: [{ role: "user", content: { type: "text", text: `Which of these are out of date?\n${asText()}` } }],
  }));
  return server;
});
