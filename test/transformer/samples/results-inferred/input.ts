import { image, tool } from "toolsig";

interface Dog {
  name: string;
  breed: string;
}
type Box<T> = { item: T };
const pet = { name: "Tom" };
declare const dog: Dog;
declare const totals: Record<string, number>;
declare const boxes: (Box<number> | Box<string>)[];

export const spread = tool(() => ({ ...totals, total: 3 }));
export const subtypes = tool((isDog: boolean) => {
  if (isDog) return dog;
  return pet;
});
export const twins = tool((n: number) => (n ? { id: 1 } : { id: 2 }));
export const nested = tool((n: number) => ({ pets: [pet, dog], best: n ? dog : pet }));
export const orNothing = tool((n: number) => [dog][n] ?? {});
export const nothing = tool(() => ({}));
export const generic = tool(() => boxes);
export const picture = tool((bytes: Uint8Array) => (bytes.length > 0 ? image(bytes) : pet));
export const collections = tool(() => ({
  pairs: new Map([[pet, 1]]),
  numbers: new Float32Array(),
  bytes: new ArrayBuffer(0),
  pattern: /a/,
}));
