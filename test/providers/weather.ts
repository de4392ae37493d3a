// The exchange that every SDK and framework goes through: a bad call, our message, the corrected call, the result.
import { type Int, tool, toolset } from "toolsig";
import type { Sent } from "./replies.js";

/** Forecasts the weather. */
const forecast = tool((city: string, days: Int = 1) => ({ city, days, sky: "clear" }));

export const weather = toolset(forecast);

export const BAD_CALL: Sent = ["forecast", { city: "Oslo", days: "soon" }];
export const GOOD_CALL: Sent = ["forecast", { city: "Oslo", days: 2 }];
export const COMPLAINT = 'Invalid arguments. Fix these and try again:\n- days: expected an integer, received "soon".';
export const RESULT = { city: "Oslo", days: 2, sky: "clear" };

export const script = (reply: (calls?: Sent[]) => object) => [reply([BAD_CALL]), reply([GOOD_CALL]), reply()];

/** The first bytes of a PNG file, and the same in base64. */
export const PNG = new Uint8Array([137, 80, 78, 71]);
export const PNG_BASE64 = "iVBORw==";
