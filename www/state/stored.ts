// Runs as links, saved pages and the browser's storage hold them. docs/storage.md describes each version.
import type { Snapshot } from "./snapshot.js";

/** It has its text, or else its bytes as gzip in base64. */
export interface StoredRun {
  log?: string | undefined;
  gzip?: string | undefined;
  name?: string | undefined;
  /** The other runs of its side of a comparison. */
  repeats?: StoredRun[] | undefined;
}

export interface Stored extends StoredRun, Partial<Snapshot> {
  baseline?: StoredRun | undefined;
}

/** One run, or the two sides of a comparison. */
export interface Sides<Run> {
  later: Run[];
  earlier: Run[];
}

export const NEWEST_VERSION = 3;

/** It has the oldest version that can hold it, so that the most pages can open it. */
export function toStored({ later, earlier }: Sides<StoredRun>): Stored & { version: number } {
  const side = ([first, ...repeats]: StoredRun[]): StoredRun => (repeats.length ? { ...first, repeats } : first);
  return { ...side(later), baseline: side(earlier), version: later.length > 1 || earlier.length > 1 ? 3 : 2 };
}

export function sidesIn(stored: Stored): Sides<StoredRun> {
  const side = (first?: StoredRun): StoredRun[] => (first ? [first, ...(first.repeats ?? [])] : []);
  return { later: side(stored), earlier: side(stored.baseline) };
}

export const allOf = <Run>({ later, earlier }: Sides<Run>): Run[] => [...later, ...earlier];

export function mapSides<From, To>({ later, earlier }: Sides<From>, change: (run: From) => To): Sides<To> {
  return { later: later.map(change), earlier: earlier.map(change) };
}

export async function awaitSides<Run>({ later, earlier }: Sides<Promise<Run>>): Promise<Sides<Run>> {
  const [after, before] = await Promise.all([Promise.all(later), Promise.all(earlier)]);
  return { later: after, earlier: before };
}
