import type { Session, Settings } from "#wasm";
import type { Input } from "../report.js";
import type { Question } from "./host.js";

/** A log that has been read. No question changes the answer to another. */
export interface Log {
  ask<Q extends Question>(question: Q, ...args: Parameters<Session[Q]>): Promise<ReturnType<Session[Q]>>;
  close(): void;
}

/** A log, or the two sides of a comparison. */
export interface Runs {
  later: readonly Input[];
  earlier: readonly Input[];
}

export interface Load extends Runs {
  settings: Settings;
  signal?: AbortSignal;
  /** Told what part of a large input has been read, from 0 to 1. */
  onProgress?(part: number): void;
}
