export type { Context, Int, IntMark } from "./markers.js";
