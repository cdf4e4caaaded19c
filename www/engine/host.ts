// Runs the wasm on the current thread, be that the page's or a worker's.
import glue from "built:glue";
import type { Session, Settings } from "#wasm";
import { chunks } from "./chunks.js";

export type Core = ReturnType<typeof glue>;
export type Question = Exclude<keyof Session, "free" | symbol>;

type Bytes = Blob | ReadableStream<Uint8Array>;

export interface Job {
  /** The later runs, and then any earlier ones. Those of a comparison may be read twice, and so are no streams. */
  sources: Bytes[];
  earlier?: number;
  settings: Settings;
}

/** The wasm is fed this much at a time, which is a few milliseconds of work even if it is gzip. */
const SLICE = 1 << 16;

export async function instantiate(module: WebAssembly.Module): Promise<Core> {
  const core = glue();
  await core.default({ module_or_path: module });
  return core;
}

/** `between` hears between slices how many bytes are done. It may pause the reading, or end it by throwing. */
export async function read(
  core: Core,
  { sources, earlier = 0, settings }: Job,
  between: (bytes: number) => void | Promise<void>,
): Promise<Session> {
  let done = 0;
  const loader = new core.Loader(settings, sources.length - earlier, earlier);
  try {
    for (let next = loader.advance(); next !== undefined; next = loader.advance()) {
      reading: for await (const chunk of chunks(sources[next])) {
        for (let at = 0; at < chunk.length; at += SLICE) {
          const slice = chunk.subarray(at, at + SLICE);
          if (!loader.feed(slice)) break reading;
          done += slice.length;
          await between(done);
        }
      }
    }
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) loader.free();
    throw error;
  }
  return loader.finish();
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
