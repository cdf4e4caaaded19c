// Loads Python at its first use, and says what it is doing.
import { signal } from "@preact/signals";
import { streamed } from "../../engine/chunks.js";
import type { Python } from "../../python/jobs.js";
import { clearError, toast } from "../../ui/toast.js";

const FILE = "exclusive-time.python.js";
const MISSING = `Running code needs the file ${FILE} beside this page, and it could not be loaded. It is built with the page.`;

/** `part` is from 0 to 1, where that is known. */
export const activity = signal<{ words: string; part?: number }>();
let loading: Promise<Python> | undefined;
let working: AbortController | undefined;

/** A script tag tells no progress, but is the only way to read from `file://`. */
async function address(): Promise<string> {
  if (location.protocol === "file:") return FILE;
  const { ok, body } = await fetch(FILE);
  if (!ok || !body) throw new Error();
  const parts: BlobPart[] = [];
  let size = 0;
  for await (const part of streamed(body)) {
    parts.push(part);
    size += part.length;
    activity.value &&= { words: "Loading Python…", part: size / PYTHON_BYTES };
  }
  return URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
}

async function load(): Promise<Python> {
  const src = await address();
  await new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })),
  );
  URL.revokeObjectURL(src);
  return (globalThis as { ExclusiveTimePython?: Python }).ExclusiveTimePython ?? Promise.reject();
}

/** Does one piece of work with Python, unless another is going on. */
export async function withPython(
  words: string,
  work: (python: Python, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  if (activity.value) return;
  working = new AbortController();
  const { signal } = working;
  const stopped = new Promise<never>((_, fail) => signal.addEventListener("abort", fail));
  clearError();
  try {
    activity.value = { words: "Loading Python…" };
    loading ??= load().catch(() => {
      loading = undefined;
      throw new Error(MISSING);
    });
    const python = await Promise.race([loading, stopped]);
    activity.value = { words: "Starting Python…" };
    await Promise.race([python.start(), stopped]);
    activity.value = { words };
    await work(python, signal);
  } catch (error) {
    if (!signal.aborted) toast((error as Error).message, { isError: true });
  } finally {
    activity.value = undefined;
  }
}

export const stopPython = (): void => working?.abort();
