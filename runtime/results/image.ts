import { resultToJson } from "./json.js";

/** The kinds of image that every provider takes. */
export type ImageType = "image/png" | "image/jpeg" | "image/gif" | "image/webp";

/** A picture that a tool gives a model. Made by {@link image}. */
export interface ToolImage {
  /** In base64. */
  readonly data: string;
  readonly mediaType: ImageType;
  /** What a model is told where the picture cannot be sent. */
  toJSON(): unknown;
}

const BRAND: unique symbol = /* @__PURE__ */ Symbol.for("toolsig.image");

/** A provider refuses the whole request for one bad picture, and again for as long as it stays in the history. */
function base64Of(data: Uint8Array | ArrayBuffer | string): string {
  const text = typeof data === "string" ? data.replace(/^data:[^,]*;base64,|\s+/g, "") : resultToJson(data);
  if (typeof text === "string" && text.length % 4 === 0 && /^[a-z\d+/]+=?=?$/i.test(text)) return text;
  throw new TypeError("image() takes a picture's bytes, their base64, or a data URL.");
}

/**
 * Marks a tool's whole result as a picture, given as bytes, in base64 or as a data URL.
 * @example const screenshot = tool(async (url: string) => image(await capture(url), "image/png"));
 */
export function image(data: Uint8Array | ArrayBuffer | string, mediaType: ImageType): ToolImage {
  const picture = {
    [BRAND]: true,
    data: base64Of(data),
    mediaType,
    toJSON: () => `[An ${mediaType} picture, which cannot be shown here]`,
  };
  return picture;
}

/** It never throws, even for a proxy that does: the action has already happened. */
export function isImage(value: unknown): value is ToolImage {
  try {
    return typeof value === "object" && value !== null && BRAND in value;
  } catch {
    return false;
  }
}

export const dataUrl = ({ data, mediaType }: ToolImage): string => `data:${mediaType};base64,${data}`;
