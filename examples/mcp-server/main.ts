// An MCP server on stdio. Needs `@modelcontextprotocol/server`. Have your client start it as
//   node --import toolsig/register main.ts
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { registerMcp, tool, toolset } from "toolsig";

const notes: { text: string; tags: string[] }[] = [];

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

const tools = toolset(addNote, listNotes, clearNotes);

serveStdio(() => {
  const server = new McpServer({ name: "notes", version: "1.0.0" });
  registerMcp(server, tools);
  return server;
});
