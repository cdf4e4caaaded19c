// What the page, the sandbox and its worker say to each other.

/** A program to record, with the lines of its input. Or a solution, with a batch of logs to test it on. */
export type Job = { source: string; input: string } | { source: string; batch: string };

/** Some more whole lines of a job's result, or the job's end. After a halt or a crash the worker takes no more. */
export type Reply = { text: string } | { end: "done" | "halted" } | { end: "crashed"; why: string };

export interface Result {
  text: string;
  /** Why the text breaks off, if it does. */
  interruption?: string;
}

/** A worker that runs one language. Its first message has its `files` and a port, on which it says that it is done. */
export interface Runtime {
  worker: string;
  files?: unknown;
}
