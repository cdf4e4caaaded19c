// What lasts as long as its tab, in `sessionStorage`.
import type { Stored } from "../../state/stored.js";
import { erase, readAll, write } from "./stores.js";

const PREFIX = "exclusive-time:tab:";

/** With no `log` or `gzip`, it only tells what there was. */
export interface Held extends Stored {
  /** When it was last on show. */
  time?: number;
  isEdited?: boolean;
}

export const allHeld = <T extends Held>(): (T & { id: string })[] =>
  readAll<T>("sessionStorage", PREFIX).sort((a, b) => (b.time ?? 0) - (a.time ?? 0));

const emptied = (held: Held): Held => ({
  ...held,
  log: undefined,
  gzip: undefined,
  repeats: undefined,
  baseline: undefined,
});

/** Where room is short, those that were left longest ago make way, unless they have edits that exist nowhere else. */
export function hold(id: string, held: Held): void {
  const fits = (id: string, value: Held): boolean => write("sessionStorage", PREFIX + id, value);
  erase("sessionStorage", PREFIX + id);
  if (fits(id, held)) return;
  const others = allHeld().filter(({ isEdited }) => !isEdited);
  for (const other of others.toReversed()) if (fits(other.id, emptied(other)) && fits(id, held)) return;
  for (const other of others) fits(other.id, other);
  fits(id, emptied(held));
}
