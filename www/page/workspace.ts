// The document on show, and the ways in which it changes or makes way for another.
import { computed, effect, signal } from "@preact/signals";
import type { Settings, Summary } from "#wasm";
import { Model } from "../state/model.js";
import { type LayoutName, restorer, type Snapshot, settingsIn, snapshot } from "../state/snapshot.js";
import type { Accept } from "../state/source.js";
import { mapSides } from "../state/stored.js";
import { clearError, toast } from "../ui/toast.js";
import { runOf, runOfText } from "./documents/runs.js";
import * as shelf from "./documents/shelf.js";
import { type Program, programIn } from "./program/recording.js";
import { claimEntry, pushEntry, setFragment } from "./storage/address.js";

type Document = shelf.Document;

export const model = new Model(document.body);
export const layout = signal<LayoutName>("lesson");

const NONE = shelf.blank();
const shownId = signal<string>();
export const shown = computed(() => shelf.documents.value.find(({ id }) => id === shownId.value) ?? NONE);
/** The run that is drawn, with the earlier one that is drawn beside it. */
export const current = computed(() => {
  const [{ later, earlier }, [after, before] = [0, 0]] = [shown.value, model.source.summary.value?.drawn];
  return { ...(later[after] ?? later[0]), baseline: earlier.at(before) };
});
/** The document as it was when it came on show. */
let asShown: Document | undefined;
/** The documents that undoing has left, for redoing. */
let undone: string[] = [];

/** Whether its text is still what it was when it came on show. */
export const isUntouched = (): boolean => current.peek().text === asShown?.later[0].text;

/** A trace has no steps. A quiz goes on there, since ending it would give its answers away. */
export function setLayout(name: LayoutName): void {
  if (name === "trace" && !model.lesson.quiz.peek()) void model.lesson.goTo(0);
  // A lesson steps through the whole log.
  if (name === "lesson" && model.view.group.peek()) model.view.compare();
  layout.value = name;
}

export const pageSnapshot = (): Snapshot => ({ ...snapshot(model), layout: layout.value });

/** Notes how the document on show is being looked at, so that coming back to it restores that. */
export function leave(): void {
  const one = shown.peek();
  if (one === NONE) return;
  // The settings are ahead of the loaded log's while it is being read again.
  const left = { ...one, snapshot: { ...pageSnapshot(), settings: settingsIn(one.snapshot) } };
  shelf.update(left);
  shelf.holdForTab(left);
}

interface Showing {
  /** Whether the tab's history is at its entry already. */
  isArrival?: boolean;
  /** Returns whether it has refused what was read, so that the document on show stays. */
  refuses?: ((summary: Summary) => boolean) | undefined;
}

/** Returns whether the document came on show. */
export function show(one: Document, { isArrival, refuses }: Showing = {}): Promise<boolean> {
  return read(one, async (loaded) => {
    if (refuses?.(loaded.summary)) return undefined;
    const restore = await restorer(one.snapshot, loaded, model);
    leave();
    return () => {
      restore();
      const { layout: stored } = one.snapshot;
      const isTeaching = loaded.summary.suitsLesson || model.lesson.hidesFigures.value || model.view.step.value > 0;
      layout.value = stored === "trace" || stored === "lesson" ? stored : isTeaching ? "lesson" : "trace";
      enter({ ...one, ...traitsOf(loaded.summary.program) }, isArrival);
      asShown = one;
    };
  });
}

const traitsOf = (program?: Program): Partial<Document> => ({ source: program?.source, lines: program?.input });

function enter(one: Document, isArrival = false): void {
  if (isArrival || one.id === shownId.peek()) claimEntry(one.id);
  else pushEntry(one.id);
  shelf.update(one);
  shownId.value = one.id;
}

/** Goes back to a document of this tab. The formulation is the teacher's, and stays. */
export function resume(id: string, changes: Partial<Snapshot> = {}): Promise<boolean> {
  leave();
  const one = shelf.find(id) as Document;
  return show({ ...one, snapshot: { ...one.snapshot, formulation: undefined, ...changes } });
}

/** Shows a new document. Undoing brings back the one that it takes the place of. */
export function replace(one: Document, refuses?: Showing["refuses"]): Promise<boolean> {
  undone = [];
  return show({ ...one, replaced: one.id === shownId.peek() ? one.replaced : shownId.peek() }, { refuses });
}

export interface Opening extends Partial<Snapshot> {
  name?: string;
  origin?: Document["origin"];
  /** Whether it is opened even if it holds nothing to show. */
  insists?: boolean;
}

export async function open(given: string | Blob, opening: Opening = {}): Promise<boolean> {
  const { name = "", origin = "opened", insists, ...wanted } = opening;
  const run = await runOf(given, name);
  const twin = origin === "opened" ? shelf.twinOf(run.text) : undefined;
  const one = twin ?? shelf.create({ later: [run], earlier: [] }, { origin });
  const refuses = (summary: Summary): boolean => {
    if (insists || !isHopeless(summary)) return false;
    const [{ line, message, code }] = summary.diagnostics;
    const anyway = { label: "Open it anyway", act: () => open(given, { ...opening, insists: true }) };
    const action = code === "limit" ? undefined : anyway;
    const where = line > 1 ? `Line ${line}: ` : "";
    toast(`${name || "The pasted text"} was not opened. ${where}${message}`, { isError: true, action });
    return true;
  };
  const later = [{ ...run, name: name || one.later[0].name }];
  const snapshot = { settings: one.snapshot.settings, ...wanted };
  return replace({ ...one, later, snapshot, restoredFrom: undefined }, refuses);
}

/** Nothing to draw, and no line or pattern to put right. */
function isHopeless({ ok, events, pattern, program, diagnostics }: Summary): boolean {
  const { code } = diagnostics[0] ?? {};
  const isUnknown = !program && pattern === undefined && (code === "unknown-format" || code === "empty-input");
  return !ok && events === 0 && (code === "limit" || isUnknown);
}

/** Takes back the last change of document, or makes it again. Returns whether there was one. */
export function undoReplacing(): boolean {
  const [{ id }, earlier] = [shown.peek(), shelf.find(shown.peek().replaced)];
  if (!earlier || earlier.isRemoved || earlier.isLost) return false;
  undone.push(id);
  void resume(earlier.id);
  return true;
}

export function redoReplacing(): boolean {
  const later = shelf.find(undone.pop());
  if (later && !later.isRemoved) void resume(later.id);
  return later !== undefined;
}

export interface Edit {
  /** Whether nothing is left of the earlier text, so that this is a document of its own. */
  isAnother: boolean;
  /** Whether it brings in text from elsewhere, which is not kept unasked. */
  isPasted: boolean;
}

/** Typing: the text is taken whatever the engine makes of it. */
export function edit(text: string, { isAnother, isPasted }: Edit): void {
  const before = shown.peek();
  const isNew = before === NONE || before.isLost || (shelf.isBlank(before) ? before.origin !== "typed" : isAnother);
  if (isNew) {
    leave();
    const settings = shelf.twinOf(text)?.snapshot.settings;
    enter({ ...shelf.blank(), snapshot: { settings }, replaced: before.id }, before === NONE);
    asShown = undefined;
  }
  const one = shown.peek();
  const { name } = one.later[0];
  const later = [runOfText(text, one.origin === "example" && name ? `${name}, edited` : name)];
  const origin = isPasted || one.origin === "opened" ? "opened" : "typed";
  const isEdited = asShown?.isEdited || text !== asShown?.later[0].text;
  undone = [];
  change(
    { later, origin, isEdited, isRemoved: false, ...traitsOf(programIn(text)) },
    ({ ok, suitsLesson, repairs }) => {
      if (isNew && ok) layout.value = suitsLesson ? "lesson" : "trace";
      // A repair was for the faults that are now gone, and must not cover up the next one.
      if (ok && !repairs && settingsIn(shown.peek().snapshot).repair) reread({ repair: undefined });
    },
  );
}

/** A program has been run. */
export async function record(recording: string): Promise<void> {
  const before = current.peek();
  const run = await runOf(recording, before.name);
  if (current.peek().input === before.input) await change({ later: [run] });
}

export function reread(changes: Settings): void {
  const { snapshot } = shown.peek();
  void change({ snapshot: { ...snapshot, settings: { ...settingsIn(snapshot), ...changes } } });
}

function change(changes: Partial<Document>, onRead?: (summary: Summary) => void): Promise<boolean> {
  const one = { ...shown.peek(), ...changes, restoredFrom: undefined };
  claimEntry(one.id);
  // A link in the address bar must not go stale.
  setFragment("");
  const done = read(
    one,
    async ({ summary }) =>
      () =>
        onRead?.(summary),
  );
  if (!shelf.changed(one)) tellNoRoom();
  return done;
}

export function tellNoRoom(): void {
  toast(
    "This could not be kept: it is too large, or the browser's storage is full or switched off. Remove old logs under Open, or export this one.",
  );
}

async function read(one: Document, accept: Accept): Promise<boolean> {
  if (model.source.loaded.peek()) clearError();
  try {
    return await model.open(
      mapSides(one, ({ input }) => input),
      settingsIn(one.snapshot),
      accept,
    );
  } catch (error) {
    toast((error as Error).message, { isError: true });
    return false;
  }
}

export function followWorkspace(): void {
  // A phone may end a hidden tab with no further event.
  for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, leave);
  effect(() => {
    if (model.source.isPainted.value) void shelf.pack(shown.peek());
  });
  effect(() => {
    if (shown.value.isRemoved) setFragment("");
  });
}
