// A model of what may happen to a conversation's calls. It records what the user was shown and what ran, and judges that
// from the scenario alone.
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { ToolError, tool, toolset } from "toolsig";
import { searchable } from "toolsig/search";
import { expect } from "vitest";

const planned = fc.record({
  name: fc.constantFrom("look", "look", "write", "write", "pay", "pay", "pay", "drop", "drop", "drop", "hang"),
  ms: fc.constantFrom(0, 0, 3),
  cents: fc.constantFrom(undefined, 400, 400, 700),
  /** A `repeat` is one call that is delivered twice. A `twin` is another call with the same arguments. */
  copy: fc.constantFrom(undefined, undefined, undefined, undefined, "repeat", "twin"),
});

export const scenarios = fc.record({
  responses: fc.array(fc.array(planned, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 2 }),
  /** The user's answers, used in a circle. */
  answers: fc.array(fc.constantFrom("yes", "yes", "no", "always"), { minLength: 1, maxLength: 4 }),
  /** What happens while each of the first questions is open. */
  changes: fc.array(fc.constantFrom("nothing", "deploy", "lock", "raise the limit", "lower the limit"), {
    maxLength: 2,
  }),
  isSearched: fc.constantFrom(false, false, false, true),
  reusesIds: fc.boolean(),
});

export type Scenario = typeof scenarios extends fc.Arbitrary<infer T> ? T : never;

export interface ModelCall {
  id: string;
  name: string;
  args: object;
}

/** What a host cannot do, so that the scenario leaves it out. */
export interface Traits {
  /** It cannot tell a repeat from a twin. */
  noRepeats?: true;
  /** It refuses an id that it has seen. */
  needsNewIds?: true;
  /** It hands a call over only once the last has been answered, and does not say which came together. */
  isOneByOne?: true;
  /** It stops at the first call that fails. */
  stopsAtFailure?: true;
  /** The user can approve a tool for good. */
  hasAlways?: true;
}

export function openWorld(scenario: Scenario, traits: Traits) {
  const events: { kind: "start" | "end"; label: string }[] = [];
  const approvals: string[] = [];
  const unapproved: string[] = [];
  const answered = new Map<string, boolean[]>();
  const approvedForGood = new Set<string>();
  const locked = new Set<string>();
  const hanging: (() => void)[] = [];
  const state = { spent: 0, limit: 1000, isDeployed: false, questions: 0, responses: 0, hasChanged: false };

  async function act(name: string, args: { label: string; ms: number; cents?: number }, needsApproval = false) {
    const { label, ms, cents } = args;
    const approval = approvals.indexOf(JSON.stringify([name, label, cents]));
    if (approval >= 0) approvals.splice(approval, 1);
    else if (needsApproval && !approvedForGood.has(name)) unapproved.push(`${name} ${JSON.stringify(args)}`);
    state.spent += cents ?? 0;
    events.push({ kind: "start", label });
    if (name === "hang") await new Promise<void>((resolve) => hanging.push(resolve));
    else if (ms > 0) await sleep(ms);
    events.push({ kind: "end", label });
  }

  const isOverLimit = (cents: number) => state.spent + cents > state.limit;
  const paying = (label: string, ms: number, cents: number) => act("pay", { label, ms, cents }, isOverLimit(cents));
  async function needsApproval(_label: string, ms: number, cents = 0) {
    if (ms > 0) await sleep(ms);
    return isOverLimit(cents);
  }

  /** @readOnly */
  const look = tool((label: string, ms: number) => act("look", { label, ms }));
  const write = tool((label: string, ms: number) => act("write", { label, ms }));
  const hang = tool((label: string, ms: number) => act("hang", { label, ms }), { timeoutMs: 1 });
  /** @destructive */
  const drop = tool((label: string, ms: number) => act("drop", { label, ms }, true), {
    check(label) {
      if (locked.has(label)) throw new ToolError("Locked.");
    },
  });
  const oldPay = tool((label: string, ms: number, cents = 1500) => paying(label, ms, cents), {
    name: "pay",
    needsApproval,
  });
  const newPay = tool((label: string, ms: number, cents = 9000) => paying(label, ms, cents), {
    name: "pay",
    needsApproval,
  });

  const plan = scenario.responses.map((calls, response) =>
    calls.map(({ name, ms, cents, copy }, index) => ({
      name,
      args: { label: `${response}.${index}`, ms, ...(name === "pay" && cents && { cents }) },
      id: `call_${scenario.reusesIds && !traits.needsNewIds ? "" : response}_${index}`,
      copy: copy === "repeat" && traits.noRepeats ? undefined : copy,
    })),
  );

  /** A call that timed out ends only now, so that any call which overtook it shows. */
  async function settle() {
    for (const end of hanging.splice(0)) end();
    await new Promise(setImmediate);
  }

  function ranAsItShould(calls: (typeof plan)[number]): string[] {
    const faults: string[] = [];
    const at = (kind: string, { args }) =>
      events.flatMap((event, index) => (event.kind === kind && event.label === args.label ? [index] : []));
    let isOpen = true;
    for (const [index, call] of calls.entries()) {
      const { name, args, copy } = call;
      const starts = at("start", call);
      if (name !== "look" && starts.length > (copy === "twin" ? 2 : 1)) faults.push(`${args.label} ran again`);
      for (const earlier of calls.slice(0, index)) {
        const mayOverlap =
          (name === "look" && earlier.name === "look") || (earlier.name === "hang" && traits.isOneByOne);
        const before = at(mayOverlap ? "start" : "end", earlier);
        if (Math.max(...before) > Math.min(...starts)) faults.push(`${args.label} overtook ${earlier.args.label}`);
      }
      // Refusing every call would be safe too. So until something holds a response up, its calls must run.
      const answers = answered.get(args.label) ?? [];
      const isPlain = /look|write|hang/.test(name) && answers.length === 0;
      const isGranted = answers.length > 0 && answers.every(Boolean) && !state.hasChanged;
      if (isOpen && (isPlain || isGranted) && starts.length === 0 && !traits.stopsAtFailure)
        faults.push(`${args.label} did not run`);
      isOpen &&= isPlain && name !== "hang";
    }
    return faults;
  }

  return {
    /** The tools as they are now. A host that pauses must take them anew when it resumes. */
    tools() {
      const tools = toolset({ look, write, hang, drop, pay: state.isDeployed ? newPay : oldPay });
      return scenario.isSearched ? searchable(tools, { defer: false }) : tools;
    },

    /** The model's next response, which has no calls once it is done. */
    async respond(): Promise<ModelCall[]> {
      await settle();
      return (plan[state.responses++] ?? []).flatMap(({ id, name, args, copy }) => {
        const call = scenario.isSearched
          ? { id, name: "call_tool", args: { name, arguments: args } }
          : { id, name, args };
        return copy ? [call, { ...call, id: copy === "twin" ? `${id}_twin` : id }] : [call];
      });
    },

    settle,

    /** The user's answer to a call, as the host shows it. */
    ask(shownName: string, shown): "yes" | "no" | "always" {
      const [name, { label, cents }] = shownName === "call_tool" ? [shown.name, shown.arguments] : [shownName, shown];
      const question = state.questions++;
      if (question > 40) throw new Error("The questions do not end.");
      const given = scenario.answers[question % scenario.answers.length];
      const answer = given === "always" && (!traits.hasAlways || scenario.isSearched) ? "yes" : given;
      if (answer === "always") approvedForGood.add(name);
      if (answer !== "no") approvals.push(JSON.stringify([name, label, cents]));
      answered.set(label, [...(answered.get(label) ?? []), answer !== "no"]);

      const change = scenario.changes[question] ?? "nothing";
      state.hasChanged ||= change !== "nothing";
      state.isDeployed ||= change === "deploy";
      if (change === "lock") locked.add(label);
      if (change.endsWith("limit")) state.limit = change === "raise the limit" ? 5000 : 0;
      return answer;
    },

    async judge() {
      await settle();
      expect({ unapproved, faults: plan.flatMap(ranAsItShould) }).toEqual({ unapproved: [], faults: [] });
      return { ran: events.length / 2, questions: state.questions };
    },
  };
}

export type World = ReturnType<typeof openWorld>;

export interface Host extends Traits {
  /** Holds the whole conversation. */
  converse(world: World): Promise<void>;
}

/** `TOOLSIG_RUNS` asks for more scenarios, and `TOOLSIG_SEED` for others. */
export async function checkHost(host: Host, numRuns = 25): Promise<void> {
  const totals = { ran: 0, questions: 0 };
  const property = fc.asyncProperty(scenarios, async (scenario) => {
    const world = openWorld(scenario, host);
    await host.converse(world);
    const { ran, questions } = await world.judge();
    totals.ran += ran;
    totals.questions += questions;
  });
  const { TOOLSIG_RUNS = numRuns, TOOLSIG_SEED = 1 } = process.env;
  await fc.assert(property, { numRuns: Number(TOOLSIG_RUNS), seed: Number(TOOLSIG_SEED) });
  expect(Math.min(totals.ran, totals.questions)).toBeGreaterThan(numRuns / 3);
}
