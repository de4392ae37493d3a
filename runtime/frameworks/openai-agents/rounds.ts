// The SDK starts all the calls of a response at once. It asks the run's context whether each is approved, in the model's
// order, and asks the tool only about the rest. So that question is the one place where the order shows, and where an
// approval is known to be for this agent's tool, whatever its namespace. It is listened to, and never changed.
import { entryOf } from "../../json/maps.js";
import { Lineup, type Place } from "../lineup.js";
import type { Agent, RunContext } from "./types.js";

type Run = RunContext<unknown>;

export interface CallPlace extends Place {
  /** What the SDK has on record: approval of this call, or of its tool for good. */
  approval?: "once" | "always" | undefined;
}

/** The calls of one response. */
interface Round {
  readonly lineup: Lineup;
  /** How many requests the run had made, which tells one response from the next. */
  readonly requests: number | undefined;
}

const rounds = new WeakMap<Run, Round>();
const heard = new WeakSet<Run | Agent>();

export function approvalIn(isApproved: (callId: string) => unknown, callId: string): CallPlace["approval"] {
  if (isApproved(callId) !== true) return undefined;
  // The SDK keeps `alwaysApprove` for every id, even one that no call has.
  return isApproved("") === true ? "always" : "once";
}

function listenTo(run: Run): void {
  const ask = run.isToolApproved.bind(run);
  const isToolApproved: Run["isToolApproved"] = (call) => {
    // Only the runner's own question names an agent.
    if ("agent" in call) {
      const place: CallPlace = lineupOf(run).placeOf(call.callId);
      place.approval = approvalIn((callId) => ask({ ...call, callId }), call.callId);
      place.isComing = place.approval && true;
    }
    return ask(call);
  };
  Object.defineProperty(run, "isToolApproved", { value: isToolApproved, configurable: true, writable: true });
}

export function lineupOf(run: Run): Lineup {
  if (!heard.has(run)) listenTo(run);
  heard.add(run);
  const requests = run.usage?.requests;
  if (rounds.get(run)?.requests !== requests) rounds.delete(run);
  return entryOf(rounds, run, () => ({ lineup: new Lineup(), requests })).lineup;
}

/** The SDK asks which tools are enabled before each request, and before it resumes. */
export function startRound(run: Run, agent: Agent | undefined): void {
  rounds.delete(run);
  lineupOf(run);
  if (!agent || heard.has(agent)) return;
  heard.add(agent);
  // This also fires for a call that never reaches us: one that a guardrail answers, or another tool's.
  agent.on("agent_tool_start", (started, _tool, { toolCall }) => {
    setTimeout(lineupOf(started).placeOf(toolCall.callId ?? "").leave);
  });
}
