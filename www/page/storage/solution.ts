// The text under "Test my solution", kept in this browser.
import { attempt } from "./attempt.js";

const KEY = "exclusive-time:solution";

export const keptSolution = (): string =>
  attempt(() => String(JSON.parse(localStorage.getItem(KEY) ?? "").source)) ?? "";

export const keepSolution = (source: string): void =>
  attempt(() => localStorage.setItem(KEY, JSON.stringify({ version: 1, source })));
