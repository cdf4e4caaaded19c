// What the page, the sandbox and its worker say to each other.

/** With a `batch` of logs the source is a solution to test. Without one it is a program to record. */
export interface Job {
  source: string;
  batch?: string;
}

/** Some more whole lines of a job's result, or the job's end. After a halt or a crash the worker takes no more. */
export type Reply = { text: string } | { end: "done" | "halted" } | { end: "crashed"; why: string };

export interface Result {
  text: string;
  /** Why the text breaks off, if it does. */
  interruption?: string;
}

/** What `exclusive-time.python.js` puts into `window.ExclusiveTimePython`. */
export interface Python {
  start(): Promise<unknown>;
  /** One at a time. */
  run(job: Job, signal: AbortSignal): Promise<Result>;
}
