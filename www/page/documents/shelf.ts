// The one owner of what the page holds: the tab's documents, and how long each of them lives.
//
//   typed from nothing, or an example once edited ──▶ kept at each edit ──Remove──▶ stored nowhere
//   opened, pasted or linked ──▶ with its tab only ──Keep──┘
//
// Showing a document stores nothing, so no reload, Back or other tab can bring back one that was removed.
import { batch, computed, effect, signal } from "@preact/signals";
import { MOST_TEXT_BYTES } from "../../engine/text.js";
import type { Snapshot } from "../../state/snapshot.js";
import { allOf, awaitSides, mapSides, type Sides, type Stored, sidesIn, toStored } from "../../state/stored.js";
import { notRun } from "../program/recording.js";
import { forget, isOwn, type Kept, keep, kept, put } from "../storage/kept.js";
import { newId } from "../storage/stores.js";
import { allHeld, type Held, hold } from "../storage/tab.js";
import { packed, type Run, restoredRun, runOfText, sizeOf, storedRun } from "./runs.js";

/** What a tab remembers of a document beside its runs and its snapshot. */
interface Traits {
  /** An example is anything that the page made itself. */
  origin: "typed" | "opened" | "example";
  /** Its entry among the kept ones. */
  keptId?: string | undefined;
  isEdited?: boolean;
  /** Where it is a program, its code and the lines of its input. */
  source?: string | undefined;
  lines?: string | undefined;
  isRemoved?: boolean;
  /** When it was last changed, if the page opened on it unasked. */
  restoredFrom?: number | undefined;
  /** The document that it took the place of, which undoing brings back. */
  replaced?: string | undefined;
  /** What was entered in the Embed dialog. */
  figure?: Record<string, string>;
}

export interface Document extends Sides<Run>, Traits {
  id: string;
  /** How it was being looked at when it was left. */
  snapshot: Partial<Snapshot>;
  /** Whether a reload has taken its runs. */
  isLost?: boolean;
}

/** A longer recording is kept as its program alone, which Run makes whole again. */
const MOST_KEPT_RECORDING = 50_000;
/** More would not fit into the browser's storage even when packed. */
const MOST_PACKED_BYTES = 8 << 20;

/** The one that was on show last comes first. */
export const documents = signal<Document[]>([]);

export const find = (id: string | undefined): Document | undefined => documents.peek().find((one) => one.id === id);
export const isBlank = ({ later, earlier }: Sides<Run>): boolean => !earlier.length && later[0].text?.trim() === "";
export function isKept(one: Document): boolean {
  const stored = keptForm(one);
  return kept.value.some((entry) => isSame(entry, stored));
}

/** Whether two hold the same runs. */
export function isSame(a: Stored, b: Stored): boolean {
  const [first, second] = [a, b].map((one) => allOf(sidesIn(one)).map(({ log, gzip }) => log ?? gzip));
  return first.length === second.length && first.every((content, at) => content === second[at]);
}

/** Those that end with the tab. */
export const unkept = computed(() =>
  documents.value.filter((one) => one.origin !== "example" && !one.isRemoved && !isBlank(one) && !isKept(one)),
);

export function create(sides: Sides<Run>, traits: Traits, snapshot: Partial<Snapshot> = {}): Document {
  return { later: sides.later, earlier: sides.earlier, ...traits, snapshot, id: newId() };
}

/** What stands in for a document that cannot be shown. */
export const lost = (name = ""): Document => ({ ...blank(), later: [runOfText("", name)], isLost: true });

export const blank = (): Document => create({ later: [runOfText("")], earlier: [] }, { origin: "typed" });

export async function fromStored(stored: Stored, traits: Traits): Promise<Document> {
  return create(await awaitSides(mapSides(sidesIn(stored), restoredRun)), traits, stored);
}

export const fromKept = (entry: Kept): Promise<Document> => fromStored(entry, { origin: "typed", keptId: entry.id });

/** The document that has this very text already, with the options that it was given. */
export function twinOf(text: string | null): Document | undefined {
  const isTwin = (one: Document): boolean =>
    one.origin !== "example" && !one.isRemoved && !one.earlier.length && one.later[0].text === text;
  if (!text?.trim()) return undefined;
  const entry = kept.peek().find(({ log, baseline, isSolution }) => log === text && !baseline && !isSolution);
  const sides = { later: [runOfText(text, entry?.name)], earlier: [] };
  return (
    documents.peek().find(isTwin) ??
    (entry && create(sides, { origin: "typed", keptId: entry.id }, { settings: entry.settings }))
  );
}

/** Takes a document's new state, and puts it first. */
export function update(changed: Document): void {
  documents.value = [changed, ...documents.peek().filter(({ id }) => id !== changed.id)];
}

function keptForm({ later, earlier, source, lines, snapshot }: Document): Stored {
  const isLongRun = source !== undefined && (later[0].text?.length ?? Infinity) > MOST_KEPT_RECORDING;
  const runs = isLongRun ? [runOfText(notRun({ source, input: lines }), later[0].name)] : later;
  const stored = toStored(mapSides({ later: runs, earlier }, storedRun));
  return { ...stored, settings: snapshot.settings, version: stored.baseline || stored.gzip ? 3 : 2 };
}

const isWhole = (stored: Stored): boolean =>
  allOf(sidesIn(stored)).every(({ log, gzip }) => (log ?? gzip) !== undefined);

/** Stores a document beyond its tab, from now on. Returns whether there was room. */
export function keepDocument(one: Document): boolean {
  const stored = keptForm(one);
  const keptId = isWhole(stored) ? keep(stored, one.keptId) : undefined;
  update(keptId ? { ...one, keptId, origin: "typed", isRemoved: false } : one);
  return keptId !== undefined;
}

/** Takes a change of a document's text or options. Returns whether it is stored as it should be. */
export function changed(one: Document): boolean {
  if (one.origin === "typed" && !isBlank(one)) return keepDocument(one);
  const emptied = one.origin === "typed" ? one.keptId : undefined;
  batch(() => {
    update({ ...one, keptId: undefined });
    if (emptied && isOwn(emptied)) forget(emptied);
  });
  return true;
}

/** Takes a log out of every store, with all copies of it. Returns what brings it back. */
export function remove(log: Kept | Document): () => void {
  const stored = "later" in log ? keptForm(log) : log;
  const entries = kept.peek().filter((one) => isSame(one, stored));
  const holdsIt = (one: Document): boolean =>
    one.id === log.id ||
    entries.some(({ id }) => id === one.keptId) ||
    (!stored.baseline && one.origin !== "example" && allOf(one).some(({ text }) => text === stored.log));
  const copies = documents.peek().filter((one) => !one.isRemoved && holdsIt(one));
  batch(() => {
    revise(copies.map(removed));
    for (const { id } of entries) forget(id);
  });
  return () =>
    batch(() => {
      entries.forEach(put);
      revise(copies.filter(({ id }) => find(id)?.isRemoved));
    });
}

const removed = (one: Document): Document => ({
  ...one,
  isRemoved: true,
  origin: "opened",
  keptId: undefined,
  restoredFrom: undefined,
});

function revise(changed: Document[]): void {
  documents.value = documents.peek().map((one) => changed.find(({ id }) => id === one.id) ?? one);
  changed.forEach(holdForTab);
}

/** So that it is there after a reload. */
export function holdForTab({ id, later, earlier, snapshot, isLost, ...traits }: Document): void {
  const stored = toStored(mapSides({ later, earlier }, storedRun));
  const runs = isWhole(stored) && !isLost ? stored : { name: stored.name };
  const content = traits.isRemoved
    ? { traits: { origin: "opened", isRemoved: true } }
    : { ...snapshot, ...runs, traits };
  hold(id, { ...content, version: 3, time: Date.now(), isEdited: traits.isEdited && !traits.keptId });
}

/** A large document is packed beforehand, since nothing can be waited for while the page goes. */
export async function pack(one: Document): Promise<void> {
  const size = allOf(one).reduce((sum, run) => sum + sizeOf(run), 0);
  if (size > MOST_PACKED_BYTES || (size <= MOST_TEXT_BYTES && allOf(one).every(({ text }) => text !== null))) return;
  for (const run of allOf(one)) run.gzip ??= await packed(run, MOST_PACKED_BYTES);
}

/** Version 2 has no traits, and its own logs were all kept. */
type HeldDocument = Held & { traits?: Traits; origin?: string };

async function fromHeld({ id, traits, ...held }: HeldDocument & { id: string }): Promise<Document> {
  const origin = held.origin === "example" ? "example" : "opened";
  if (!isWhole(held)) return { ...lost(held.name), ...traits, id, isEdited: false };
  return { ...(await fromStored(held, traits ?? { origin })), id };
}

export async function openShelf(): Promise<void> {
  const held = await Promise.allSettled(allHeld<HeldDocument>().map(fromHeld));
  documents.value = [...documents.peek(), ...held.flatMap((one) => (one.status === "fulfilled" ? one.value : []))];
  // Another tab may remove an entry, now or while this one was away.
  effect(() => {
    const ids = kept.value.map(({ id }) => id);
    const gone = documents.peek().filter(({ keptId }) => keptId && !ids.includes(keptId));
    if (gone.length) revise(gone.map(removed));
  });
  addEventListener("beforeunload", (event) => {
    if (unkept.peek().some(({ isEdited }) => isEdited)) event.preventDefault();
  });
}
