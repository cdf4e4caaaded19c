import type { Session } from "#wasm";
import type { Input } from "../report.js";
import type { Question } from "./host.js";
import type { Settings } from "./settings.js";

/** A log that has been read. Questions are answered in the order in which they are asked. */
export interface Log {
  ask<Q extends Question>(question: Q, ...args: Parameters<Session[Q]>): Promise<ReturnType<Session[Q]>>;
  close(): void;
}

export interface Load {
  input: Input;
  settings: Settings;
  keepEvents: boolean;
  /** Whether it will be asked for what only the full wasm has. */
  needsFull?: boolean;
  signal?: AbortSignal;
  /** Told what part of a large input has been read, from 0 to 1. */
  onProgress?(part: number): void;
}
