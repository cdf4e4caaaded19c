// Loads Python, and says how far that has got.
import { signal } from "@preact/signals";
import { streamed } from "../../engine/chunks.js";
import type { Runtime } from "../../sandbox/jobs.js";
import { Sandbox } from "../../sandbox/sandbox.js";

const FILE = "exclusive-time.python.js";
const MISSING = `Running Python needs the file ${FILE} beside this page, and it could not be loaded. It is built with the page.`;

export interface Progress {
  words: string;
  /** From 0 to 1, where that is known. */
  part?: number;
}

export const pythonProgress = signal<Progress>();
let runtime: Runtime | undefined;
let isWanted = false;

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
    pythonProgress.value = { words: "Loading Python…", part: size / PYTHON_BYTES };
  }
  return URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
}

async function fetchRuntime(): Promise<Runtime | undefined> {
  const src = await address();
  await new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })),
  );
  URL.revokeObjectURL(src);
  return (globalThis as { ExclusiveTimePython?: Runtime }).ExclusiveTimePython;
}

async function load(): Promise<Runtime> {
  runtime ??= await fetchRuntime().catch(() => undefined);
  if (!runtime) throw new Error(MISSING);
  pythonProgress.value &&= { words: "Starting Python…" };
  return runtime;
}

const sandbox = new Sandbox({ language: "Python", load, quietSeconds: 5 });

export async function startPython(): Promise<Sandbox> {
  pythonProgress.value ??= { words: runtime ? "Starting Python…" : "Loading Python…" };
  try {
    await sandbox.start();
    return sandbox;
  } finally {
    pythonProgress.value = undefined;
  }
}

/** So that it is ready by the time that a program is. If this fails, Run says so. */
export function wantPython(): void {
  if (!isWanted) startPython().catch(() => {});
  isWanted = true;
}
