import { getOwn, isObject, type PlainObject, setOwn } from "../../json/values.js";
import type { GeminiReply } from "../gemini.js";

/** One value of a call's arguments, or one piece of a string. Vertex AI sends these if asked to. */
type PartialArg = { jsonPath?: string; stringValue?: string; numberValue?: number; boolValue?: boolean };
type FunctionCall = { name?: string; args?: PlainObject; willContinue?: boolean; partialArgs?: PartialArg[] };
type Part = { text?: string; thought?: boolean; thoughtSignature?: string; functionCall?: FunctionCall };

const STEP = /\.([^.[]+)|\[(\d+)\]|\['((?:[^'\\]|\\['\\])*)'\]|\["((?:[^"\\]|\\["\\])*)"\]/gy;

/** The keys and indexes of a path such as `$.rows[0]['unit price']`, or none if it is not one. */
function stepsOf(path: string): (string | number)[] {
  const steps = [...path.slice(1).matchAll(STEP)];
  if (`$${steps.map(([text]) => text).join("")}` !== path) return [];
  return steps.map(
    ([, key, index, single, double]) => key ?? (single ?? double)?.replace(/\\(.)/g, "$1") ?? Number(index),
  );
}

/** Puts a piece in its place, and says whether that could be done. */
function place(args: PlainObject, { jsonPath = "", stringValue, numberValue, boolValue }: PartialArg): boolean {
  const steps = stepsOf(jsonPath);
  let holder: unknown = args;
  for (const [index, step] of steps.entries()) {
    const fits = Array.isArray(holder) ? typeof step === "number" && step <= holder.length : typeof step === "string";
    if (!isObject(holder) || !fits) return false;
    const held = getOwn(holder, `${step}`);
    const next = steps[index + 1];
    const leaf = stringValue === undefined ? (numberValue ?? boolValue ?? null) : `${held ?? ""}${stringValue}`;
    const value = next === undefined ? leaf : (held ?? (typeof next === "number" ? [] : {}));
    setOwn(holder, `${step}`, value);
    holder = value;
  }
  return steps.length > 0;
}

/** A part with a signature goes back as it came, so only plain text is joined. */
const isPlainText = (part: Part | undefined): part is Part =>
  part?.text !== undefined && Object.keys(part).every((key) => key === "text" || key === "thought");

function joinParts(pieces: readonly Part[]): { parts: Part[]; isWhole: boolean } {
  const parts: Part[] = [];
  let open: Part | undefined;
  let isWhole = true;
  for (const { functionCall, ...rest } of pieces) {
    const last = parts.at(-1);
    if (!functionCall) {
      if (isPlainText(rest) && isPlainText(last) && !rest.thought === !last.thought) last.text += rest.text as string;
      else if (!isPlainText(rest) || rest.text) parts.push(rest);
      continue;
    }
    const { willContinue, partialArgs = [], ...call } = functionCall;
    if (call.name) {
      isWhole &&= !open;
      open = { functionCall: {} };
      parts.push(open);
    }
    if (open) {
      const args = { ...open.functionCall?.args, ...structuredClone(call.args) };
      Object.assign(open, rest, { functionCall: { ...open.functionCall, ...call, args } });
      isWhole &&= partialArgs.every((piece) => place(args, piece));
    } else isWhole &&= partialArgs.length === 0;
    if (!willContinue) open = undefined;
  }
  return { parts, isWhole: isWhole && !open };
}

/**
 * Joins the chunks of a Gemini stream, `partialArgs` included, into the response that `run` and `history` take.
 * @example const reply = gatherGemini(await Array.fromAsync(await ai.models.generateContentStream(request)));
 */
export function gatherGemini<Chunk extends GeminiReply>(chunks: readonly Chunk[]): Pick<Chunk, "candidates"> {
  // With several candidates, a chunk may hold only a later one.
  const candidates = chunks.flatMap((chunk) => chunk.candidates?.find((each) => !Object(each).index) ?? []);
  const { parts, isWhole } = joinParts(candidates.flatMap(({ content }) => (content?.parts ?? []) as Part[]));
  const last = candidates.findLast(({ finishReason }) => finishReason) ?? { finishReason: "FINISH_REASON_UNSPECIFIED" };
  const finishReason = last.finishReason === "STOP" && !isWhole ? "MALFORMED_FUNCTION_CALL" : last.finishReason;
  return { candidates: [{ ...last, finishReason, content: { role: "model", parts } }] } as unknown as Chunk;
}
