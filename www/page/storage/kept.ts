// What outlasts its tab, in `localStorage`. Other pages can read that, so the workspace decides what comes here.
// A tab writes only to entries that it made itself, and so never replaces what another typed.
import { signal } from "@preact/signals";
import { NEWEST_VERSION, type Stored } from "../../state/stored.js";
import { attempt, erase, newId, readAll, write } from "./stores.js";

const PREFIX = "exclusive-time:log:";
const OWN = "exclusive-time:own";

export interface Kept extends Stored {
  id: string;
  /** When it was last changed or chosen. */
  time: number;
  /** Whether its `log` is the text under "Test my solution". */
  isSolution?: boolean;
}

/** The newest first. */
export const kept = signal<Kept[]>([]);
let own = new Set<string>();

export const isOwn = (id: string): boolean => own.has(id);

function load(): void {
  const isSound = ({ version = 0, log, gzip }: Kept): boolean =>
    version <= NEWEST_VERSION && typeof (log ?? gzip) === "string";
  kept.value = readAll<Kept>("localStorage", PREFIX)
    .filter(isSound)
    .sort((a, b) => b.time - a.time);
}

/** Returns whether there was room. */
export function put({ id, ...entry }: Kept): boolean {
  const hasRoom = write("localStorage", PREFIX + id, entry);
  if (hasRoom) kept.value = [{ id, ...entry }, ...kept.peek().filter((other) => other.id !== id)];
  return hasRoom;
}

/** Keeps the next state of an entry, or a first one. Returns where, unless there is no room. */
export function keep(content: Omit<Kept, "id" | "time">, earlier: string | undefined): string | undefined {
  const before = kept.peek().find(({ id }) => id === earlier);
  const isSame = before && before.log === content.log;
  const id = before && (isSame || own.has(before.id)) ? before.id : newId();
  if (id !== earlier) own.add(id);
  return put({ ...content, id, time: Date.now() }) ? id : undefined;
}

export function forget(id: string): void {
  erase("localStorage", PREFIX + id);
  kept.value = kept.peek().filter((other) => other.id !== id);
}

export function startKeeping(): void {
  load();
  addEventListener("storage", load);
  // A duplicated tab gets a copy of `sessionStorage`, so this is only there while a reload lasts.
  const takeOver = (): void => {
    own = new Set([...own, ...(attempt(() => [...JSON.parse(sessionStorage[OWN])]) ?? [])]);
    erase("sessionStorage", OWN);
  };
  takeOver();
  addEventListener("pageshow", takeOver);
  addEventListener("pagehide", () => write("sessionStorage", OWN, [...own]));

  // Version 1 had one draft and one solution, which all tabs wrote over.
  for (const key of ["exclusive-time:draft", "exclusive-time:solution"]) {
    const { log, settings, source } = attempt(() => JSON.parse(localStorage[key])) ?? {};
    const content =
      source === undefined ? { version: 2, log, settings } : { version: 3, log: source, isSolution: true };
    if (typeof content.log === "string" && content.log && keep(content, undefined)) erase("localStorage", key);
  }
}
