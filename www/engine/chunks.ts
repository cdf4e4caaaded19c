// Any input as a sequence of byte chunks, decompressed if it is gzip.
import type { Input } from "../report.js";

export type Chunks = AsyncGenerator<Uint8Array<ArrayBuffer>, void>;

/** Thrown after the last good chunk of a gzip stream that is cut short or damaged. */
export class CutShort extends Error {}

const BUFFER = 2 << 20;
/** Small writes bound what a highly compressed file can inflate to at once. */
const GZIP_WRITE = 1 << 14;

export async function isGzip(blob: Blob): Promise<boolean> {
  return hasGzipMark(new Uint8Array(await blob.slice(0, 2).arrayBuffer()));
}

const hasGzipMark = ([first, second]: Iterable<number>): boolean => first === 0x1f && second === 0x8b;

export function toBlobOrStream(input: Input): Blob | ReadableStream<Uint8Array> {
  if (typeof input === "string" || ArrayBuffer.isView(input)) return new Blob([input as BlobPart]);
  if (Array.isArray(input)) return new Blob([input.join("\n")]);
  if (input && typeof input === "object" && ("getReader" in input || "stream" in input)) return input;
  throw new TypeError("The log must be a string, an array of strings, a Uint8Array, a Blob or a ReadableStream.");
}

/** `onRead` is told how many of the source's own bytes have been read. */
export async function* chunks(source: Blob | ReadableStream<Uint8Array>, onRead?: (bytes: number) => void): Chunks {
  const raw = "getReader" in source ? streamed(source) : refilled(source);
  try {
    const head: Uint8Array<ArrayBuffer>[] = [];
    const magic: number[] = [];
    while (magic.length < 2) {
      const { value } = await raw.next();
      if (!value) break;
      head.push(value.length < 2 ? value.slice() : value);
      magic.push(...value.subarray(0, 2));
    }
    async function* all(): Chunks {
      let bytes = 0;
      for (const part of [head, raw]) {
        for await (const chunk of part) {
          yield chunk;
          bytes += chunk.length;
          onRead?.(bytes);
        }
      }
    }
    yield* hasGzipMark(magic) ? gunzipped(all()) : all();
  } finally {
    await raw.return();
  }
}

/** One buffer is filled again and again, which is faster and leaves no garbage. So a chunk lasts only until the next. */
async function* refilled(blob: Blob): Chunks {
  let reader: ReadableStreamBYOBReader;
  try {
    reader = blob.stream().getReader({ mode: "byob" });
  } catch {
    return yield* streamed(blob.stream());
  }
  try {
    let part = await reader.read(new Uint8Array(Math.min(blob.size + 1, BUFFER)));
    for (; !part.done; part = await reader.read(new Uint8Array(part.value.buffer))) yield part.value;
  } finally {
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

async function* gunzipped(compressed: Chunks): Chunks {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  // A failure shows on the reading side too, and is dealt with there.
  const succeeds = (work: Promise<void>): Promise<boolean> => work.then(() => true).catch(() => false);
  let unreadable: unknown;
  const pump = async (): Promise<void> => {
    try {
      for await (const chunk of compressed) {
        for (let at = 0; at < chunk.length; at += GZIP_WRITE) {
          // A copy, since Node goes on reading it after the chunk is gone.
          if (!(await succeeds(writer.write(chunk.slice(at, at + GZIP_WRITE))))) return;
        }
      }
    } catch (error) {
      unreadable = error;
    }
    // An empty write returns only when all output has been taken, which a failing close would throw away.
    if (await succeeds(writer.write(new Uint8Array()))) await succeeds(writer.close());
  };
  void pump();
  try {
    yield* streamed(readable);
  } catch {
    throw unreadable ?? new CutShort();
  }
  if (unreadable) throw unreadable;
}
