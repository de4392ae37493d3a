// Which pictures each provider takes. One that it refuses fails the whole request, and every later one that still holds it.
import type { ToolImage } from "../results/image.js";
import type { PictureTest } from "../results/parts.js";

function tooManyBytes({ data }: ToolImage, maxBase64Length: number): string | undefined {
  if (data.length <= maxBase64Length) return undefined;
  const megabytes = (length: number): string => ((length * 0.75) / 2 ** 20).toFixed(2);
  return `[The picture is too large to show: it is ${megabytes(data.length)} MB, and the limit is ${megabytes(maxBase64Length)} MB]`;
}

/** A picture's width and height in pixels, from its header. A damaged header gives `NaN` or nothing. */
function sidesOf({ data, mediaType }: ToolImage): number[] {
  const bytes = atob(mediaType === "image/jpeg" ? data : data.slice(0, 40));
  const byte = (at: number): number => bytes.charCodeAt(at);
  const bigEndian = (at: number): number => byte(at) * 256 + byte(at + 1);
  const littleEndian = (at: number): number => byte(at + 1) * 256 + byte(at);
  if (mediaType === "image/png") return [16, 20].map((at) => bigEndian(at) * 65_536 + bigEndian(at + 2));
  if (mediaType === "image/gif") return [6, 8].map(littleEndian);
  if (mediaType === "image/webp") {
    // The extended and lossless kinds store each side less one, in 24 and 14 bits. The lossy kind stores 14 bits.
    if (bytes[15] === "X") return [24, 27].map((at) => littleEndian(at) + byte(at + 2) * 65_536 + 1);
    if (bytes[15] !== "L") return [26, 28].map((at) => littleEndian(at) & 0x3fff);
    const bits = littleEndian(21) | (littleEndian(23) << 16);
    return [bits, bits >> 14].map((side) => (side & 0x3fff) + 1);
  }
  // A JPEG is a run of segments, which padding may separate. The size is in the one that starts a frame.
  for (let at = 2; byte(at) === 0xff; at += byte(at + 1) === 0xff ? 1 : 2 + bigEndian(at + 2)) {
    if (/[\xc0-\xc3\xc5-\xc7\xc9-\xcb\xcd-\xcf]/.test(bytes.charAt(at + 1))) return [at + 7, at + 5].map(bigEndian);
  }
  return [];
}

const CLAUDE_SIDE = 8000;

function tooManyPixels(picture: ToolImage): string | undefined {
  const sides = sidesOf(picture);
  if (!sides.some((side) => side > CLAUDE_SIDE)) return undefined;
  return `[The picture is too large to show: it is ${sides.join(" x ")} pixels, and the limit is ${CLAUDE_SIDE} a side]`;
}

/** Bedrock states the same limit as 3.75 MB of bytes. */
export const claudePictures: PictureTest = (picture) => tooManyBytes(picture, 5_242_880) ?? tooManyPixels(picture);

/** Vertex AI allows 7 MB inline. */
export const geminiPictures: PictureTest = (picture) =>
  picture.mediaType === "image/gif" ? String(picture.toJSON()) : tooManyBytes(picture, 9_333_333);

/** An `image_url` may have 20 MiB of characters, of which the start of a data URL takes a few. */
export const responsesPictures: PictureTest = (picture) => tooManyBytes(picture, 20_971_490);
