// The worker's side of a race.

const WARM_UP_MS = 300;

export type Request =
  | { kind: "check"; job: unknown }
  | { kind: "prepare"; job: unknown; warmUpCalls: number }
  | { kind: "time"; operation: string; ms: number; cpuTime: boolean };

/** Work to be timed. Every pass goes through all its inputs, so each entrant meets the same mix. */
export interface Operation {
  inputs: number;
  /** Untimed work before each pass. */
  reset?(): void;
  run(index: number): unknown;
}

export interface Subject {
  /** Throws on a wrong answer. */
  check(): Promise<void>;
  operations: Record<string, Operation>;
}

export const over = <Input>(inputs: Input[], run: (input: Input) => unknown): Operation => ({
  inputs: inputs.length,
  run: (index) => run(inputs[index] as Input),
});

const wallClock = (): number => performance.now();

function cpuClock(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Reading the clock costs as much as a small call, so the passes between readings double until they are long enough. */
async function time({ inputs, reset, run }: Operation, ms: number, now: () => number): Promise<number> {
  const deadline = now() + ms;
  let done = 0;
  let elapsed = 0;
  let passes = 1;
  do {
    reset?.();
    const start = now();
    for (let pass = 0; pass < passes; pass++) {
      for (let index = 0; index < inputs; index++) await run(index);
    }
    const taken = now() - start;
    done += passes * inputs;
    elapsed += taken;
    if (!reset && taken < ms / 16) passes *= 2;
  } while (now() < deadline);
  return elapsed / done;
}

/** V8 optimises a function once it has run often enough, so with many inputs every entrant gets as many calls. */
async function warmUp(operation: Operation, calls: number): Promise<void> {
  const { inputs, run } = operation;
  if (inputs > 1) for (let call = 0; call < calls; call++) await run(call % inputs);
  await time(operation, WARM_UP_MS, cpuClock);
}

export function serve<Job>(prepare: (job: Job) => Promise<Subject>): void {
  let operations: Subject["operations"] = {};
  async function answer(request: Request): Promise<unknown> {
    if (request.kind === "time") {
      return time(operations[request.operation] as Operation, request.ms, request.cpuTime ? cpuClock : wallClock);
    }
    const subject = await prepare(request.job as Job);
    if (request.kind === "check") await subject.check();
    else for (const operation of Object.values(subject.operations)) await warmUp(operation, request.warmUpCalls);
    operations = subject.operations;
    return Object.keys(operations);
  }
  process.on("message", async (request: Request) => process.send?.(await answer(request)));
}
