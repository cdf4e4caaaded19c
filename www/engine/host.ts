// Runs the wasm on the current thread, be that the page's or a worker's.
import glue from "built:glue";
import type { Session } from "#wasm";
import { CutShort, chunks } from "./chunks.js";
import type { Settings } from "./settings.js";

export type Core = ReturnType<typeof glue>;
export type Question = Exclude<keyof Session, "free" | symbol>;

export interface Job {
  source: Blob | ReadableStream<Uint8Array>;
  settings: Settings;
  keepEvents: boolean;
}

/** The wasm is fed this much at a time, which is a few milliseconds of work. */
const BITE = 1 << 18;

export async function instantiate(module: WebAssembly.Module): Promise<Core> {
  const core = glue();
  await core({ module_or_path: module });
  return core;
}

/** `between` hears between bites how many bytes of the source are done. It may pause the reading, or end it by throwing. */
export async function read(
  core: Core,
  { source, settings, keepEvents }: Job,
  between: (bytes: number) => void | Promise<void>,
): Promise<Session> {
  const { n, ends, repair, pattern, list = 0, names = [] } = settings;
  const loader = new core.Loader(n, ends && ends === "inclusive", repair, pattern, list, keepEvents);
  let done = 0;
  const onRead = (bytes: number): void => {
    done = bytes;
  };
  try {
    reading: for await (const chunk of chunks(source, onRead)) {
      for (let at = 0; at < chunk.length; at += BITE) {
        if (!loader.feed(chunk.subarray(at, at + BITE))) break reading;
        await between(done);
      }
    }
  } catch (error) {
    if (error instanceof CutShort) return loader.finish(true, names);
    if (!(error instanceof WebAssembly.RuntimeError)) loader.free();
    throw error;
  }
  return loader.finish(false, names);
}

export function answer(session: Session, question: Question, args: unknown[]): unknown {
  return (session[question] as (...args: unknown[]) => unknown)(...args);
}

/** A trap is all that the wasm can say when it runs out of memory. */
export function explained(error: unknown): Error {
  if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) return error as Error;
  return new Error(
    "The engine stopped, most likely because it ran out of memory. Try a smaller log, or the command line.",
  );
}
