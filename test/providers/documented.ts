// The functions that docs/providers.md shows, so that tests run the very code that a reader copies.
import { readFileSync } from "node:fs";
import Anthropic from "@anthropic-ai/sdk";
import { BedrockRuntime } from "@aws-sdk/client-bedrock-runtime";
import { GoogleGenAI } from "@google/genai";
import { NodeHttpHandler } from "@smithy/node-http-handler";
import { transformSync } from "esbuild";
import { Ollama } from "ollama";
import OpenAI from "openai";
import * as toolsig from "toolsig";

const page = readFileSync(new URL("../../docs/providers.md", import.meta.url), "utf8");

/** The block is not compiled by toolsig, so `standIn` takes the place of a tool that it makes. */
export function documented(name: string, standIn?: toolsig.AnyTool) {
  const block = page.split("```").find((each) => each.includes(`function ${name}(`)) ?? "";
  const { code } = transformSync(block.slice("ts".length), { loader: "ts", format: "cjs" });
  const module = { exports: {} as Record<string, (...args: unknown[]) => Promise<unknown>> };
  new Function("module", "require", code)(module, () => ({ ...toolsig, tool: () => standIn }));
  return module.exports[name];
}

export const clients = {
  openai: (url: string) => new OpenAI({ baseURL: url, apiKey: "dummy" }),
  anthropic: (url: string) => new Anthropic({ baseURL: url, apiKey: "dummy" }),
  gemini: (url: string) => new GoogleGenAI({ apiKey: "dummy", vertexai: false, httpOptions: { baseUrl: url } }),
  ollama: (url: string) => new Ollama({ host: url }),
  bedrock: (url: string) =>
    new BedrockRuntime({
      endpoint: url,
      region: "us-east-1",
      defaultsMode: "standard",
      credentials: { accessKeyId: "dummy", secretAccessKey: "dummy" },
      // The default handler speaks HTTP/2.
      requestHandler: new NodeHttpHandler(),
    }),
};
