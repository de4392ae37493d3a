import { resultToJson } from "../results/json.js";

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

/**
 * Marks a tool's whole result as a picture, given as bytes or in base64.
 * @example const screenshot = tool(async (url: string) => image(await capture(url), "image/png"));
 */
export function image(data: Uint8Array | ArrayBuffer | string, mediaType: ImageType): ToolImage {
  const picture = {
    [BRAND]: true,
    data: resultToJson(data) as string,
    mediaType,
    toJSON: () => `[An ${mediaType} picture, which cannot be shown here]`,
  };
  return picture;
}

export const isImage = (value: unknown): value is ToolImage =>
  typeof value === "object" && value !== null && BRAND in value;

export const dataUrl = ({ data, mediaType }: ToolImage): string => `data:${mediaType};base64,${data}`;
