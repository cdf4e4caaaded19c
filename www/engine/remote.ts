// The page's end of a worker.
import source from "built:worker";
import type { Reply, Request } from "./worker.js";

/** What the questions to a closed log reject with. Nobody needs to be told of it. */
export const closed = (): DOMException => new DOMException("The log was closed.", "AbortError");

let address: string | undefined;

export class Remote {
  onRead: ((bytes: number) => void) | undefined;
  readonly #worker: Worker;
  readonly #waiting: { resolve(value: unknown): void; reject(error: Error): void }[] = [];
  #ended: Error | undefined;

  /** A worker from a blob is the one kind that runs from `file://` and from another origin alike. */
  constructor() {
    address ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    this.#worker = new Worker(address);
    this.#worker.onerror = (): void => this.end(new Error("The background worker failed. Try again."));
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if ("bytes" in data) this.onRead?.(data.bytes);
      else if ("error" in data) this.#waiting.shift()?.reject(new Error(data.error));
      else this.#waiting.shift()?.resolve(data.value);
    };
  }

  send(request: Request): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#ended) throw this.#ended;
      this.#worker.postMessage(request);
      this.#waiting.push({ resolve, reject });
    });
  }

  end(reason: Error = closed()): void {
    this.#ended ??= reason;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }
}
