// @ts-nocheck
import { schema, tool } from "toolsig";

function overloaded(value: string): string;
function overloaded(value: number): number;
function overloaded(value: unknown): unknown {
  return value;
}
function declaresThis(this: Date, days: number): number {
  return this.getDay() + days;
}
class Counter {
  count = 0;
  add(step: number): void {
    this.count += step;
  }
}
declare const loose: Function;
declare const untyped: any;
const functions = [(a: string) => a];

export const mapped = functions.map(tool);
export const called = tool.call(undefined, functions[0]);
export const notTyped = [tool(loose), tool(untyped), tool(...functions)];
export const ambiguous = tool(overloaded);
export const needsThis = [tool(declaresThis), tool(new Counter().add)];
export default tool((a: string) => a);
export const clash = tool((id: string, { id: other }: { id: number }) => id + other);
export const make = <T>() => tool((input: T) => void input, { name: "made" });
export const makeAny = <F extends () => void>(fn: F) => tool(fn, { name: "madeAny" });
export const generator = tool(function* () {
  yield 1;
});
export const noType = schema();

export const stillCompiled = tool((a: string) => void a);
