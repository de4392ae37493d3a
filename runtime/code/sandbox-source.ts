// The JavaScript that surrounds a model's program in the sandbox. It gives the program `console` and `tools`.

const CONSOLE = `
  const logs = [];
  function plain(each) {
    if (typeof each === "bigint" || each instanceof Error) return String(each);
    if (each instanceof Promise) return "[a promise that was not awaited]";
    if (each instanceof Map) return Object.fromEntries(each);
    return typeof each === "object" && each?.[Symbol.iterator] && !Array.isArray(each) ? [...each] : each;
  }
  const show = (value) => (typeof value === "string" ? value : JSON.stringify(value, (_, each) => plain(each)));
  const log = (...values) => void logs.push(values.map(show).join(" "));
  const console = { log, info: log, warn: log, error: log, debug: log, table: log, dir: log };`;

/**
 * `run` hides a host function's errors from the program, so they cross as data and are thrown again inside.
 * Arguments that JSON would lose are refused, since a refund of `NaN` would otherwise become a refund in full.
 */
const CALL = `
  const fail = ({ message, code }) => { throw Object.assign(new Error(message), { name: "ToolError", code }); };
  const refuse = (why) => fail({ message: "The call did not run: " + why + ".", code: "invalid_arguments" });
  function lossless(key, each) {
    const given = this[key];
    const kind = Object.prototype.toString.call(given).slice(8, -1);
    const refuseAs = (what) => refuse((key || "the argument") + " is " + what + ", which JSON cannot hold");
    if (/^(Number|Date)$/.test(kind) && !Number.isFinite(+given)) refuseAs(given);
    if (given === undefined && Array.isArray(this)) refuseAs(given);
    if (!/^(Undefined|Null|Boolean|Number|String|BigInt|Date|Object|Array|Set|Map|Error)$/.test(kind)) refuseAs("a " + kind);
    return plain(each);
  }
  async function call(name, given) {
    if (given.length > 1 || (given.length === 1 && given[0] == null)) refuse("a tool takes one object of arguments");
    const { value, error } = JSON.parse(await host.call(name, JSON.stringify(given[0] ?? {}, lossless)));
    return error ? fail(error) : value;
  }`;

/**
 * The sandbox drops a rejection that nothing awaits, and the model would take that call for a success. So they are kept.
 * Reading an answer without `await` throws, since `order.cents` would be `undefined`, and so left out of the next call.
 */
const TOOLS = `
  const failures = [];
  class Answer extends Promise {
    isAwaited = false;
    then(...handlers) { this.isAwaited = true; return super.then(...handlers); }
  }
  Object.setPrototypeOf(Answer.prototype, new Proxy(Promise.prototype, {
    get(members, key) {
      if (key in members || key === "toJSON") return members[key];
      throw new TypeError("A call's result was used without await");
    },
  }));
  const toolNamed = (name) => (...given) => {
    const answer = Answer.resolve(call(name, given).catch((error) => { failures.push({ name, answer, error }); throw error; }));
    return answer;
  };
  const tools = new Proxy({}, { get: (_, name) => (typeof name === "string" && name !== "then" ? toolNamed(name) : undefined) });`;

/** This is all put on one line, so that an error's line number is that of the model's own code. */
const BEFORE = `${CONSOLE}${CALL}${TOOLS}
  const lineOf = (error) => Number(error?.stack?.match(/run\\.js:(\\d+)/)?.[1]);
  const lineZero = lineOf(new Error()) - 1;
  try { const value = await (async () => {`.replace(/\n\s*/g, " ");

/** `run` fails with an error of its own if calls are still pending, so the program's error is handed over first. */
const AFTER = `
  })();
    if (typeof value === "function") throw "It gave a function, and did not call it.";
    const missed = failures.find(({ answer }) => !answer.isAwaited);
    if (missed) throw missed.name + " was not awaited, and failed: " + missed.error.message;
    return show({ value, logs });
  } catch (error) {
    const line = lineOf(error) - lineZero;
    await host.fail([show(plain(error)) + (line > 1 ? " at line " + line : ""), ...logs].join("\\n"));
  }`;

export const withinSandbox = (code: string): string => BEFORE + code + AFTER;
