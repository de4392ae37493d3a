// The ways into a toolset other than a plain `invoke`. All are checked and timed alike.
import assert from "node:assert/strict";
import { fromSchema, type Toolset, toolset } from "toolsig";
import type { Driver } from "../drivers/driver.js";
import type { Entry } from "../harness/compiled.js";
import type { Call } from "../model/calls.js";
import { withFault } from "../model/values.js";
import { connect } from "./connect.js";
import { type Operation, over, serve } from "./serve.js";

export interface WayJob {
  way: string;
  entry: Entry;
  calls: Call[];
}

export interface Way {
  /** Turns the toolset into the definitions of a request, where that is a step of its own. */
  offer?(tools: Toolset): unknown;
  /** Does the untimed work of making a request, and gives the function that sends it and resolves to the result. */
  request(name: string, text: string): () => Promise<unknown>;
  /** Set where every request is one that must be refused. */
  refuses?: true;
}

export type OpenWay = (tools: Toolset, driver: Driver) => Way | Promise<Way>;

/** Envelopes hold a result as JSON text or as a value, and a refusal as anything else. */
async function resultOf(send: () => Promise<unknown>): Promise<unknown> {
  const answer = await send().catch(String);
  const text = typeof answer === "string" ? answer : JSON.stringify(answer);
  return text?.startsWith('{"received":') ? JSON.parse(text) : `refused: ${text}`;
}

async function checkWay({ request, refuses }: Way, { name, text, expected, faults }: Call): Promise<void> {
  const result = await resultOf(request(name, text));
  if (refuses) assert.equal(typeof result, "string");
  else assert.deepEqual(result, JSON.parse(expected));
  for (const fault of faults) {
    const refusal = await resultOf(request(name, withFault(text, fault)));
    assert.equal(typeof refusal, "string", `${name} ran with ${JSON.stringify(fault)}`);
  }
}

/** Adapters remember the tools that they have lowered, so each offer is of new tools with the same schemas. */
function offering(offer: (tools: Toolset) => unknown, tools: Toolset): Operation {
  let fresh = tools;
  return {
    inputs: 1,
    reset() {
      fresh = toolset(tools.schemas.map((schema) => fromSchema(structuredClone(schema), () => {})));
    },
    run: () => offer(fresh),
  };
}

export function serveWays(ways: Record<string, OpenWay>): void {
  serve(async ({ way: label, entry, calls }: WayJob) => {
    const tools: Toolset = (await import(entry.tools)).tools;
    const way = await (ways[label] as OpenWay)(tools, await connect(entry));
    const requests = calls.map(({ name, text }) => way.request(name, text));
    return {
      async check() {
        for (const call of calls) await checkWay(way, call);
      },
      operations: {
        call: over(requests, (send) => send()),
        ...(way.offer && { offer: offering(way.offer, tools) }),
      },
    };
  });
}
