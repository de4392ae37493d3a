import { tool } from "toolsig";

/** Where an order is. */
enum Status {
  /** Not paid yet */
  NotStarted = "not_started",
  Shipped = "shipped",
  /** Sent back */
  Returned = "returned",
}
enum Numeric {
  Low = 1,
  High = 5,
}
enum Numerals {
  choice1 = "1",
  choice2 = "2",
}
enum Mixed {
  No = 0,
  Yes = "yes",
}
const enum Constant {
  B = "b",
  A = "a",
}
enum Computed {
  Read = 1 << 0,
  Write = 1 << 1,
  Both = Read | Write,
}
declare enum Ambient {
  On = "on",
  Off = "off",
}
enum Single {
  Only = "only",
}
const COLOURS = { Red: "red", Green: "green", Blue: "blue" } as const;
const SIZES = ["small", "medium", "large"] as const;

export const strings = tool((_status: Status) => {});
/** @param status Which orders */
export const described = tool((status?: Status | null) => void status);
export const numbers = tool((_a: Numeric, _b: Numerals, _c: Numeric | null, _d: Computed) => {});
export const others = tool((_a: Mixed, _b: Constant, _c: Ambient, _d: Single) => {});
export const subsets = tool(
  (_a: Status.Returned | Status.Shipped, _b: Exclude<Status, Status.Shipped>, _c: Mixed.No, _d: Numeric.High) => {},
);
export const asConst = tool(
  (_a: (typeof COLOURS)[keyof typeof COLOURS], _b: keyof typeof COLOURS, _c: (typeof SIZES)[number]) => {},
);
export const returned = tool((): { level: Numeric; status: Status } => ({ level: 1, status: Status.Shipped }));
