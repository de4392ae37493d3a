import { isObject } from "../json/values.js";
import type { ContentBlock } from "./blocks.js";
import { tagOf, toBase64 } from "./built-ins.js";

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

/** How each kind of file begins. */
const SIGNATURES: [ImageType, RegExp][] = [
  ["image/png", /^\x89PNG/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/gif", /^GIF8[79]a/],
  ["image/webp", /^RIFF.{4}WEBP/s],
];

export function base64Of(data: Uint8Array | ArrayBuffer | string): string {
  if (typeof data === "string") return data.replace(/^data:[^,]*;base64,|\s+/g, "");
  return /^(Uint8Array|ArrayBuffer)$/.test(tagOf(data)) ? toBase64(data) : "";
}

export const isBase64 = (text: string): boolean => text.length % 4 === 0 && /^[a-z\d+/]*=?=?$/i.test(text);

/** The picture that some base64 holds, if it is of a kind that every provider takes. */
export function pictureOf(base64: string): ToolImage | undefined {
  const start = isBase64(base64) ? atob(base64.slice(0, 16)) : "";
  const [mediaType] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? [];
  if (!mediaType) return undefined;
  const picture = {
    [BRAND]: true,
    data: base64,
    mediaType,
    toJSON: () => `[An ${mediaType} picture, which cannot be shown here]`,
  };
  return picture;
}

/**
 * Makes a picture, given as bytes, in base64 or as a data URL. Return it as a tool's whole result, or within `content()`.
 * The bytes decide its type, so `_mediaType` may be left out.
 * @example const screenshot = tool(async (url: string) => image(await capture(url)));
 */
export function image(data: Uint8Array | ArrayBuffer | string, _mediaType?: ImageType): ToolImage {
  const picture = pictureOf(base64Of(data));
  // A provider refuses the whole request for one bad picture, and again for as long as it stays in the history.
  if (!picture)
    throw new TypeError("image() takes a PNG, JPEG, GIF or WebP file's bytes, their base64, or a data URL.");
  return picture;
}

/** It never throws, even for a proxy that does, since the tool's action has already happened. */
export function isBranded(value: unknown, brand: symbol): boolean {
  try {
    return isObject(value) && Object.hasOwn(value, brand);
  } catch {
    return false;
  }
}

export const isImage = (value: unknown): value is ToolImage => isBranded(value, BRAND);

export function imageBlock({ data, mediaType }: ToolImage): ContentBlock {
  return { type: "image", data, mimeType: mediaType };
}

export const dataUrl = ({ data, mediaType }: ToolImage): string => `data:${mediaType};base64,${data}`;
