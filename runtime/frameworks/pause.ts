import { isObject } from "../json/values.js";

/** Whether an exception is how LangGraph or Genkit pauses or redirects a run, as in `interrupt()`. It must pass through. */
export const isPause = (error: unknown): boolean =>
  isObject(error) && (error.is_bubble_up === true || error.name === "ToolInterruptError");
