// Any input as a sequence of byte chunks.
import type { Input } from "../report.js";

export type Chunks = AsyncGenerator<Uint8Array<ArrayBuffer>, void>;

const BUFFER = 2 << 20;
/** Chromium collects a reader of this kind in mid-read if nothing else holds it, and the read then never ends. */
const busyReaders = new Set<ReadableStreamBYOBReader>();

export async function isGzip(blob: Blob): Promise<boolean> {
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  return first === 0x1f && second === 0x8b;
}

export function toBlobOrStream(input: Input): Blob | ReadableStream<Uint8Array> {
  if (typeof input === "string" || ArrayBuffer.isView(input)) return new Blob([input as BlobPart]);
  if (Array.isArray(input)) return new Blob([input.join("\n")]);
  if (input && typeof input === "object" && ("getReader" in input || "stream" in input)) return input;
  throw new TypeError("The log must be a string, an array of strings, a Uint8Array, a Blob or a ReadableStream.");
}

export async function toBlob(source: Blob | ReadableStream<Uint8Array>): Promise<Blob> {
  if ("size" in source) return source;
  const parts: BlobPart[] = [];
  for await (const part of streamed(source)) parts.push(part);
  return new Blob(parts);
}

export const chunks = (source: Blob | ReadableStream<Uint8Array>): Chunks =>
  "getReader" in source ? streamed(source) : refilled(source);

/** One buffer is filled again and again, which is faster and leaves no garbage. So a chunk lasts only until the next. */
async function* refilled(blob: Blob): Chunks {
  let reader: ReadableStreamBYOBReader;
  try {
    reader = blob.stream().getReader({ mode: "byob" });
  } catch {
    return yield* streamed(blob.stream());
  }
  busyReaders.add(reader);
  try {
    let part = await reader.read(new Uint8Array(Math.min(blob.size + 1, BUFFER)));
    for (; !part.done; part = await reader.read(new Uint8Array(part.value.buffer))) yield part.value;
  } finally {
    busyReaders.delete(reader);
    reader.cancel().catch(() => {});
  }
}

export async function* streamed(stream: ReadableStream<Uint8Array | string>): Chunks {
  const reader = stream.getReader();
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      yield (
        typeof part.value === "string" ? new TextEncoder().encode(part.value) : part.value
      ) as Uint8Array<ArrayBuffer>;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}
