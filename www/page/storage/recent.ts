// The recent logs, kept in this browser. Each has a key of its own, so that no tab writes over another's list.
// docs/storage.md describes each version.
import { signal } from "@preact/signals";
import type { Settings } from "#wasm";
import { checked } from "../../engine/settings.js";
import { toast } from "../../ui/toast.js";
import { attempt } from "./attempt.js";

const PREFIX = "exclusive-time:log:";
const DRAFT = "exclusive-time:draft";
/** Of the logs that were only opened or pasted. What was typed exists nowhere else, so only its owner removes it. */
const MOST_UNTYPED = 20;

export interface Recent {
  id: string;
  log: string;
  name: string;
  settings: Settings;
  isTyped: boolean;
  /** When it was last opened or changed. */
  time: number;
}

/** The newest first. */
export const recentLogs = signal<Recent[]>([]);

function stored(key: string): Recent | undefined {
  return attempt(() => {
    const {
      version,
      log,
      name = "",
      settings,
      isTyped = true,
      time = Date.now(),
    } = JSON.parse(localStorage.getItem(key) ?? "");
    if (version !== (key === DRAFT ? 1 : 2) || typeof log !== "string") return undefined;
    return { id: key.slice(PREFIX.length), log, name: String(name), settings: checked(settings), isTyped, time };
  });
}

function load(): void {
  const keys = attempt(() => Object.keys(localStorage))?.filter((key) => key.startsWith(PREFIX)) ?? [];
  recentLogs.value = keys.flatMap((key) => stored(key) ?? []).sort((a, b) => b.time - a.time);
}

export function forget(id: string): void {
  attempt(() => localStorage.removeItem(PREFIX + id));
  recentLogs.value = recentLogs.peek().filter((other) => other.id !== id);
}

/**
 * Keeps a log, and returns its id. `seen` is the text that this tab last had under that id: if another tab has changed
 * it since, both are kept.
 */
export function keep(
  log: Omit<Recent, "id" | "time"> & { id: string | undefined },
  seen: string | null,
): string | undefined {
  if (!log.log.trim()) return log.id;
  const own = log.id === undefined ? undefined : stored(PREFIX + log.id);
  const earlier = own?.log === seen ? own : recentLogs.peek().find((other) => other.log === log.log);
  const { id, ...entry } = {
    ...log,
    id: earlier?.id ?? Math.random().toString(36).slice(2),
    isTyped: log.isTyped || Boolean(earlier?.isTyped),
    time: Date.now(),
  };
  recentLogs.value = [{ id, ...entry }, ...recentLogs.peek().filter((other) => other.id !== id)];
  const spare = recentLogs.peek().filter((other) => !other.isTyped && other.id !== id);
  for (const { id } of spare.splice(MOST_UNTYPED - 1)) forget(id);
  while (!attempt(() => localStorage.setItem(PREFIX + id, JSON.stringify({ version: 2, ...entry })) ?? true)) {
    const oldest = spare.pop();
    if (!oldest)
      return void toast(
        "This log could not be kept: the browser's storage is full or switched off. Remove old logs under Open, or export this one.",
      );
    forget(oldest.id);
  }
  return id;
}

/** Version 1 kept a single draft. It becomes a recent log. */
export function startKeeping(): void {
  load();
  addEventListener("storage", load);
  const draft = stored(DRAFT);
  if (draft && keep({ ...draft, id: undefined }, null)) localStorage.removeItem(DRAFT);
}
