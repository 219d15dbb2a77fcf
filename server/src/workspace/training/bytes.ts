/** A task's data in memory that threads share. Its typed arrays are aligned, so every thread reads them in place. */
import { DefaultDeserializer, DefaultSerializer } from "node:v8";

const ALIGNMENT = 8;

type ArrayKind = new (buffer: ArrayBufferLike, offset: number, length: number) => ArrayBufferView;

function aligned(offset: number): number {
  return Math.ceil(offset / ALIGNMENT) * ALIGNMENT;
}

class Writer extends DefaultSerializer {
  readonly arrays = new Map<NodeJS.TypedArray, number>();
  /** The first bytes say where the arrays end. */
  end = ALIGNMENT;

  _writeHostObject(array: NodeJS.TypedArray): void {
    this.writeValue([array[Symbol.toStringTag], this.end, array.length]);
    this.arrays.set(array, this.end);
    this.end = aligned(this.end + array.byteLength);
  }
}

class Reader extends DefaultDeserializer {
  constructor(private readonly bytes: Uint8Array) {
    super(bytes.subarray(new Float64Array(bytes.buffer, 0, 1)[0]));
  }

  _readHostObject(): ArrayBufferView {
    const [kind, offset, length] = this.readValue() as [string, number, number];
    return new (Reflect.get(globalThis, kind) as ArrayKind)(this.bytes.buffer, offset, length);
  }
}

export function shared(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

export function toBytes(data: unknown): Uint8Array {
  const writer = new Writer();
  writer.writeHeader();
  writer.writeValue(data);
  const rest = writer.releaseBuffer();
  const bytes = new Uint8Array(new SharedArrayBuffer(writer.end + rest.length));
  new Float64Array(bytes.buffer, 0, 1)[0] = writer.end;
  for (const [{ buffer, byteOffset, byteLength }, offset] of writer.arrays)
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
  bytes.set(rest, writer.end);
  return bytes;
}

export function fromBytes(bytes: Uint8Array): unknown {
  const reader = new Reader(bytes);
  reader.readHeader();
  return reader.readValue();
}
