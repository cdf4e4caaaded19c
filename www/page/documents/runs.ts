// One input of a document, and its way into storage and out of it.
import { fromBase64, toBase64 } from "../../engine/base64.js";
import { isGzip } from "../../engine/chunks.js";
import { MOST_TEXT_BYTES, textOf } from "../../engine/text.js";
import type { StoredRun } from "../../state/stored.js";

export interface Run {
  /** What the engine reads. */
  input: string | Blob;
  /** The same as text, unless it is too large to edit or to put into a link. */
  text: string | null;
  name: string;
  /** The same in the form that is stored, once that has been made. */
  gzip?: string | undefined;
}

export const runOfText = (text: string, name = ""): Run => ({ input: text, text, name });

export async function runOf(given: string | Blob, name = ""): Promise<Run> {
  const input = typeof given === "string" && given.length > MOST_TEXT_BYTES ? new Blob([given]) : given;
  return { input, text: await textOf(input), name };
}

export async function restoredRun({ log, gzip, name }: StoredRun): Promise<Run> {
  return { ...(await runOf(log ?? new Blob([fromBase64(gzip ?? "")]), String(name ?? ""))), gzip };
}

/** It has neither text nor bytes if the run is large and has not been packed. */
export const storedRun = ({ text, gzip, name }: Run): StoredRun =>
  gzip === undefined ? { log: text ?? undefined, name } : { gzip, name };

export const sizeOf = ({ input }: Run): number => (typeof input === "string" ? input.length : input.size);

/** `undefined` if that would be over `most` bytes. */
export async function packed({ input }: Run, most: number): Promise<string | undefined> {
  let gzip = new Blob([input]);
  if (!(await isGzip(gzip))) gzip = await new Response(gzip.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  return gzip.size > most ? undefined : toBase64(new Uint8Array(await gzip.arrayBuffer()));
}
