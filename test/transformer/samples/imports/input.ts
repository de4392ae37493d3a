import * as toolsig from "toolsig";
import { tool as renamed } from "toolsig";
import * as barrel from "./barrel.js";
import { define, viaConstant } from "./barrel.js";
import { tool } from "./someone-else.js";

const local = renamed;
const { tool: destructured } = toolsig;

export const a = renamed((x: string) => void x);
export const b = toolsig.tool((x: string) => void x);
export const c = define((x: string) => void x);
export const d = barrel.define((x: string) => void x);
export const e = viaConstant((x: string) => void x);
export const f = local((x: string) => void x);
export const g = destructured((x: string) => void x);

export const notOurs = tool((x: () => void) => x);

export function shadowed(renamed: (value: unknown) => void): void {
  renamed(Symbol());
}

export const alreadyCompiled = renamed(() => {}, undefined, {
  v: 1,
  schema: { name: "alreadyCompiled", parameters: { type: "object", properties: {} } },
});
