// The log that has been read, and the questions to it.
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Settings, Summary } from "#wasm";
import { load } from "../engine/load.js";
import type { Log, Runs } from "../engine/log.js";

export interface Loaded {
  log: Log;
  summary: Summary;
  settings: Settings;
  /** How long it took to read. */
  milliseconds: number;
}

/** Looks at a log that has been read. To have it shown, it returns what else changes at that moment. */
export type Accept = (loaded: Loaded) => Promise<(() => void) | undefined>;
export type Ask<T> = (log: Log, summary: Summary) => Promise<T> | undefined;
export type Answer<T> = ReadonlySignal<T | undefined> & { stop(): void };

export class Source {
  readonly loaded = signal<Loaded>();
  readonly summary = computed(() => this.loaded.value?.summary);
  /** Whether the log's chart has been painted. What can wait does so for this, to keep that moment early. */
  readonly isPainted = signal(false);
  /** What part of a large input has been read, while one is being read. */
  readonly progress = signal<number>();
  /** What went wrong that is no fault of the log's. */
  readonly failure = signal<string>();
  readonly #pending = new Set<Promise<void>>();
  readonly #onPainted: () => void;
  #loading: AbortController | undefined;
  #announced: Log | undefined;

  /** `onPainted` is called once for each log, in the frame that first shows its chart and its figures. */
  constructor(onPainted: () => void) {
    this.#onPainted = onPainted;
  }

  /**
   * Reads a log and shows it, if `accept` agrees. A newer load cancels an older one, and until one succeeds the earlier
   * log stays. Returns whether it is shown.
   */
  async open(runs: Runs, settings: Settings, accept: Accept): Promise<boolean> {
    this.cancel();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    const onProgress = (part: number): void => {
      if (!signal.aborted) this.progress.value = part;
    };
    let log: Log | undefined;
    try {
      const began = performance.now();
      log = await load({ ...runs, settings: { ...settings, timeline: true }, signal, onProgress });
      const loaded = { log, settings, summary: await log.ask("summary"), milliseconds: performance.now() - began };
      const commit = signal.aborted ? undefined : await accept(loaded);
      if (!commit || signal.aborted) return false;
      batch(() => {
        this.#replace(loaded);
        commit();
      });
      return true;
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    } finally {
      if (log !== this.loaded.peek()?.log) log?.close();
      if (!signal.aborted) this.progress.value = undefined;
    }
  }

  cancel(): void {
    this.#loading?.abort();
    this.progress.value = undefined;
  }

  close(): void {
    this.cancel();
    batch(() => this.#replace(undefined));
  }

  /** Asks once. A failure is shown to the user, and gives `undefined`. */
  ask<T>(ask: Ask<T>): Promise<T | undefined> {
    const loaded = this.loaded.peek();
    return this.#attempt(loaded && ask(loaded.log, loaded.summary));
  }

  /**
   * Asks again whenever the log changes, or a signal that `ask` has read. One question is out at a time, and of those
   * that come up meanwhile only the newest is put, so a slow answer never builds a queue.
   */
  follow<T>(ask: Ask<T>): Answer<T> {
    const question = computed(() => this.loaded.value && ask(this.loaded.value.log, this.loaded.value.summary));
    const [answer, isWaiting] = [signal<T>(), signal(false)];
    let last: Promise<T> | undefined;
    const stop = effect(() => {
      if (isWaiting.value || question.value === last) return;
      last = question.value;
      isWaiting.value = true;
      const pending: Promise<void> = this.#attempt(last).then((value) => {
        this.#pending.delete(pending);
        batch(() => {
          answer.value = value;
          isWaiting.value = false;
        });
      });
      this.#pending.add(pending);
    });
    return Object.assign(answer, { stop });
  }

  /** Resolves when everything that is followed has its answer. */
  async caughtUp(): Promise<void> {
    while (this.#pending.size) await Promise.all(this.#pending);
  }

  /** The chart says with this that it has a picture of a log. */
  async announce(log: Log): Promise<void> {
    const isCurrent = (): boolean => log === this.loaded.peek()?.log;
    if (log === this.#announced || !isCurrent()) return;
    this.#announced = log;
    await this.caughtUp();
    await new Promise(requestAnimationFrame);
    if (isCurrent()) this.#onPainted();
    // What has waited for this must not hold the frame up, so it starts in a task of its own.
    setTimeout(() => {
      if (isCurrent()) this.isPainted.value = true;
    });
  }

  #replace(loaded: Loaded | undefined): void {
    this.loaded.peek()?.log.close();
    this.loaded.value = loaded;
    this.isPainted.value = false;
    this.failure.value = undefined;
  }

  async #attempt<T>(work: Promise<T> | undefined): Promise<T | undefined> {
    try {
      return await work;
    } catch (error) {
      // A log that was replaced meanwhile is no failure.
      if ((error as Error).name !== "AbortError") this.failure.value = (error as Error).message;
      return undefined;
    }
  }
}
