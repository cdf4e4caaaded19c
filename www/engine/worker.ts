// The worker that owns one large trace. Ending it cancels the load and frees the memory.
import type { Session } from "#wasm";
import { answer, type Core, explained, instantiate, type Job, type Question, read } from "./host.js";

export type Request = { module: WebAssembly.Module } | { job: Job } | { question: Question; args: unknown[] };
export type Reply = { bytes: number } | { value: unknown } | { error: string };

let core: Core;
let session: Session;

async function handle(request: Request): Promise<unknown> {
  if ("question" in request) return answer(session, request.question, request.args);
  if ("module" in request) {
    core = await instantiate(request.module);
  } else {
    const previous = session;
    let told = performance.now();
    session = await read(core, request.job, (bytes) => {
      // Each report makes the page paint, on a core that the reading could use.
      if (performance.now() - told < 150) return;
      told = performance.now();
      postMessage({ bytes } satisfies Reply);
    });
    previous?.free();
  }
  return undefined;
}

// Requests are answered strictly in order, so replies need no numbers.
let queue = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Request>): void => {
  queue = queue
    .then(() => handle(data))
    .then((value) => postMessage({ value } satisfies Reply))
    .catch((error) => postMessage({ error: explained(error).message } satisfies Reply));
};
