// A file's text for showing. The engine reads the file's own bytes.
import { CutShort, chunks, isGzip } from "../engine/chunks.js";

/** More than this is analysed, but not unpacked a second time just to be looked at. */
const MOST_BYTES = 1 << 30;

/** The file with gzip, UTF-16 and a byte-order mark taken off, cut after about `most` bytes. */
export async function plainBytes(file: Blob, most = MOST_BYTES): Promise<Blob> {
  const plain = (await isGzip(file)) ? await collect(file, most, (chunk) => chunk) : file;
  const [a, b, c, d] = new Uint8Array(await plain.slice(0, 4).arrayBuffer());
  const isLittle = (a === 0xff && b === 0xfe) || (b === 0 && d === 0);
  if (isLittle || (a === 0xfe && b === 0xff) || (a === 0 && c === 0)) {
    const decoder = new TextDecoder(isLittle ? "utf-16le" : "utf-16be");
    return collect(plain, most, (chunk) => decoder.decode(chunk, { stream: true }));
  }
  return a === 0xef && b === 0xbb && c === 0xbf ? plain.slice(3) : plain;
}

async function collect(file: Blob, most: number, convert: (chunk: Uint8Array<ArrayBuffer>) => BlobPart): Promise<Blob> {
  const parts: Blob[] = [];
  let size = 0;
  try {
    for await (const chunk of chunks(file)) {
      // As a blob, each part leaves this tab's memory.
      parts.push(new Blob([convert(chunk)]));
      size += chunk.length;
      if (size > 2 * most) break;
    }
  } catch (error) {
    if (!(error instanceof CutShort)) throw error;
  }
  return new Blob(parts);
}

/** UTF-8 where the bytes are that, and Windows-1252 where they are not, as in the engine. */
export function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
