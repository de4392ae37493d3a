// Writes a model file in GGUF, version 3: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md

export type Metadata = Record<string, string | boolean | number | string[] | Int32Array | Float32Array>;

export interface Tensor {
  name: string;
  shape: number[];
  values: Float32Array;
}

const TYPE = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const FLOAT_TENSOR = 0;
const ALIGNMENT = 32;

const bytesOf = ({ buffer }: { buffer: ArrayBufferLike }) => Buffer.from(buffer);
const uint32 = (value: number) => bytesOf(new Uint32Array([value]));
const uint64 = (value: number) => bytesOf(new BigUint64Array([BigInt(value)]));
const text = (value: string) => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
const aligned = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

function typed(value: Metadata[string]): Buffer[] {
  if (typeof value === "string") return [uint32(TYPE.string), text(value)];
  if (typeof value === "boolean") return [uint32(TYPE.bool), Buffer.of(Number(value))];
  if (typeof value === "number") {
    if (Number.isInteger(value)) return [uint32(TYPE.uint32), uint32(value)];
    return [uint32(TYPE.float32), bytesOf(new Float32Array([value]))];
  }
  const list = (type: number) => [uint32(TYPE.array), uint32(type), uint64(value.length)];
  if (Array.isArray(value)) return [...list(TYPE.string), ...value.map(text)];
  return [...list(value instanceof Int32Array ? TYPE.int32 : TYPE.float32), bytesOf(value)];
}

export function toGguf(metadata: Metadata, tensors: Tensor[]): Buffer {
  const entries = Object.entries(metadata);
  const header: Buffer[] = [Buffer.from("GGUF"), uint32(3), uint64(tensors.length), uint64(entries.length)];
  for (const [key, value] of entries) header.push(text(key), ...typed(value));
  const data = tensors.map(({ values }) => aligned(bytesOf(values)));
  let offset = 0;
  for (const [index, { name, shape }] of tensors.entries()) {
    header.push(text(name), uint32(shape.length), ...shape.map(uint64), uint32(FLOAT_TENSOR), uint64(offset));
    offset += data[index].length;
  }
  return Buffer.concat([aligned(Buffer.concat(header)), ...data]);
}
