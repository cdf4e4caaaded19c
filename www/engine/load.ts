// One async interface to the wasm, with two hosts: this thread for small logs, and a worker for each large one.
import packed from "built:packed";
import type { Session } from "#wasm";
import { gunzipped } from "./base64.js";
import { isGzip, toBlob, toBlobOrStream } from "./chunks.js";
import { answer, type Core, explained, instantiate, type Job, read } from "./host.js";
import type { Load, Log } from "./log.js";
import { closed, Remote } from "./remote.js";
import type { Request } from "./worker.js";

/** Thrown where the page's content security policy, or the browser, allows no WebAssembly. */
export class NoWasm extends Error {}

const LARGE = 1 << 18;
let module: Promise<WebAssembly.Module> | undefined;
let shared: Promise<Core> | undefined;
let spare: Promise<Remote | undefined> | undefined;

function compiled(): Promise<WebAssembly.Module> {
  module ??= (async () => WebAssembly.compile(await gunzipped(packed)))().catch(() => {
    throw new NoWasm(
      "The chart needs WebAssembly, which is not allowed here. A content security policy must include script-src 'wasm-unsafe-eval'.",
    );
  });
  return module;
}

/** The instance that all small logs share. */
export function core(): Promise<Core> {
  shared ??= compiled().then(instantiate);
  return shared;
}

/** Has a worker ready for the next large log. A `rehearsal` gets the browser to optimize the wasm beforehand. */
export function warmUp(rehearsal: Request[]): void {
  spare ??= startWorker(rehearsal);
}

/** `undefined` where there are no workers, a content security policy forbids this kind, or it can read no file. */
async function startWorker(rehearsal: Request[]): Promise<Remote | undefined> {
  let remote: Remote | undefined;
  try {
    const module = await compiled();
    remote = new Remote();
    await remote.send({ module });
    // From `file://`, WebKit's workers cannot.
    await remote.send({ job: { sources: [new Blob(["0:start:0 0:end:0"])], settings: {} } });
    for (const request of rehearsal) remote.send(request).catch(() => {});
    return remote;
  } catch {
    remote?.end();
    return undefined;
  }
}

export async function load({ later, earlier, settings, signal, onProgress }: Load): Promise<Log> {
  const given = [...later, ...earlier].map(toBlobOrStream);
  const sources = earlier.length ? await Promise.all(given.map(toBlob)) : given;
  const job = { sources, earlier: earlier.length, settings };
  // A stream has no size, and cannot be handed to a worker everywhere.
  const blobs = sources.every((source) => "size" in source) ? sources : [];
  const size = blobs.reduce((sum, { size }) => sum + size, 0);
  // A small gzip file can hold a large log.
  const isLarge = size > LARGE || (size > LARGE / 64 && (await Promise.all(blobs.map(isGzip))).includes(true));
  if (!isLarge) return loadHere(job, signal);
  const onRead = (bytes: number): void => onProgress?.(Math.min(bytes / size, 1));

  const starting = spare ?? startWorker([]);
  spare = undefined;
  const remote = await starting;
  return remote ? loadInWorker(remote, job, signal, onRead) : loadHere(job, signal, onRead);
}

async function loadInWorker(
  remote: Remote,
  job: Job,
  signal: AbortSignal | undefined,
  onRead: (bytes: number) => void,
): Promise<Log> {
  const close = (): void => remote.end();
  signal?.addEventListener("abort", close);
  try {
    signal?.throwIfAborted();
    remote.onRead = onRead;
    await remote.send({ job });
    return { ask: (question, ...args) => remote.send({ question, args }) as never, close };
  } catch (error) {
    close();
    throw error;
  } finally {
    signal?.removeEventListener("abort", close);
  }
}

async function loadHere(job: Job, signal?: AbortSignal, onRead?: (bytes: number) => void): Promise<Log> {
  const instance = core();
  const fail = (error: unknown): never => {
    // A trap leaves the instance in an unknown state, so the next log gets a fresh one.
    if (error instanceof WebAssembly.RuntimeError && shared === instance) shared = undefined;
    throw explained(error);
  };
  let paused = performance.now();
  const yieldToPage = async (bytes: number): Promise<void> => {
    if (performance.now() - paused > 20) {
      onRead?.(bytes);
      await new Promise((resolve) => setTimeout(resolve));
      paused = performance.now();
    }
    signal?.throwIfAborted();
  };
  let session: Session | undefined = await read(await instance, job, yieldToPage).catch(fail);
  return {
    ask: async (question, ...args) => {
      if (!session) throw closed();
      try {
        return answer(session, question, args) as never;
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) session = undefined;
        return fail(error);
      }
    },
    close: (): void => {
      session?.free();
      session = undefined;
    },
  };
}
