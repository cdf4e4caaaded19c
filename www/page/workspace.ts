// The log on the page: where it came from, and how it is replaced without losing anything.
import { batch, signal } from "@preact/signals";
import type { Settings, Summary } from "#wasm";
import type { Runs } from "../engine/log.js";
import { MOST_TEXT_BYTES, textOf } from "../engine/text.js";
import type { Shared } from "../state/link.js";
import { Model } from "../state/model.js";
import { type LayoutName, restorer, type Snapshot, settingsIn, snapshot, VERSION } from "../state/snapshot.js";
import type { Accept } from "../state/source.js";
import { clearError, toast } from "../ui/toast.js";
import { notRun } from "./program/recording.js";
import { keep, recentLogs } from "./storage/recent.js";

export interface OpenLog {
  /** What the engine reads. */
  input: string | Blob;
  /** The same as text, unless it is too large to edit, keep or put into a link. */
  text: string | null;
  /** What the browser's storage holds for it: the text, or of a long run only the program. */
  kept?: string | null;
  name: string;
  /** An example or someone else's log is kept among the recent ones only once it has been edited. */
  origin: "own" | "example" | "shared";
  /** Its place among the recent logs. */
  id?: string | undefined;
  /** The earlier run that it is compared with. */
  baseline?: Pick<OpenLog, "input" | "text" | "name"> | undefined;
}

export interface Opening extends Partial<Snapshot>, Partial<Pick<OpenLog, "origin" | "id">> {
  /** Whether it is opened even if it holds nothing to show. */
  insists?: boolean;
  baseline?: { log: string | Blob; name: string } | undefined;
}

const MOST_KEPT_RECORDING = 50_000;

export const model = new Model(document.body);
export const current = signal<OpenLog>({ input: "", text: "", name: "", origin: "example" });
export const layout = signal<LayoutName>("lesson");
/** They are ahead of the loaded log's while it is being read again. */
let settings: Settings = {};

export const pageSnapshot = (): Snapshot => ({ ...snapshot(model), name: current.value.name, layout: layout.value });

/** The baseline as a link or a tab stores it: `null` if it is too large. */
export function storedBaseline(): Shared["baseline"] | null {
  const { baseline } = current.value;
  return baseline && (baseline.text === null ? null : { log: baseline.text, name: baseline.name });
}

export function setLayout(name: LayoutName): void {
  batch(() => {
    if (name === "trace") model.lesson.setQuiz(undefined);
    layout.value = name;
  });
}

const asInput = (given: string | Blob): string | Blob =>
  typeof given === "string" && given.length > MOST_TEXT_BYTES ? new Blob([given]) : given;

/** Replaces the log, and returns whether it did. If the new one holds nothing to show, the old one stays. */
export function open(given: string | Blob, opening: Opening = {}): Promise<boolean> {
  const [input, earlier] = [asInput(given), opening.baseline && asInput(opening.baseline.log)];
  const stored = { version: VERSION, ...opening, settings: opening.settings ?? {} };
  const [name, origin] = [String(opening.name ?? ""), opening.origin ?? "own"];
  return read({ input, baseline: earlier }, settingsIn(stored), async (loaded) => {
    const isFit = earlier === undefined ? !isHopeless(loaded.summary) : loaded.summary.isComparison;
    if (!opening.insists && !isFit) return refuse(loaded.summary, input, opening);
    const [text, restore] = await Promise.all([textOf(input), restorer(stored, loaded, model)]);
    const baseline =
      earlier === undefined
        ? undefined
        : { input: earlier, text: await textOf(earlier), name: String(opening.baseline?.name ?? "") };
    return () => {
      restore();
      const isTeaching = loaded.summary.suitsLesson || model.lesson.hidesFigures.value || model.view.step.value > 0;
      layout.value =
        opening.layout === "trace" || opening.layout === "lesson" ? opening.layout : isTeaching ? "lesson" : "trace";
      settings = loaded.settings;
      adopt({ input, text, name, origin, id: opening.id, baseline });
      if (current.peek().kept === null && !name)
        toast("This log is too large to keep, so it will be gone after a reload.");
    };
  });
}

/** Typing: the text is kept whatever the engine makes of it. One that replaces all of the old is a log of its own. */
export function edit(text: string, isAnotherLog: boolean): void {
  const before = current.peek();
  const known = isAnotherLog ? recentLogs.peek().find(({ log }) => log === text) : undefined;
  const name = isAnotherLog
    ? (known?.name ?? "")
    : before.origin === "own"
      ? before.name
      : before.name && `${before.name}, edited`;
  if (isAnotherLog) settings = known?.settings ?? {};
  const { id, baseline } = isAnotherLog ? { id: known?.id, baseline: undefined } : before;
  adopt({ input: text, text, name, origin: "own", id, baseline }, true);
  void read({ input: text, baseline: baseline?.input }, settings, async ({ summary }) => () => {
    if (isAnotherLog && summary.ok) setLayout(summary.suitsLesson ? "lesson" : "trace");
    // A repair was for the faults that are now gone, and must not cover up the next one.
    if (settings.repair && summary.ok && !summary.repairs) reread({ repair: undefined });
  });
}

export function reread(changes: Settings): void {
  settings = { ...settings, ...changes };
  const { input, baseline } = current.peek();
  void read({ input, baseline: baseline?.input }, settings, async () => () => adopt(current.peek()));
}

function adopt(opened: OpenLog, isTyped = false): void {
  const { text, name, origin } = opened;
  const [before, program] = [current.peek(), model.source.summary.peek()?.program];
  const isLongRun = program && !isTyped && (text?.length ?? Infinity) > MOST_KEPT_RECORDING;
  const log = isLongRun ? notRun(program.source) : text;
  const seen = before.id === opened.id ? (before.kept ?? null) : log;
  const id = origin === "own" && log !== null ? keep({ id: opened.id, log, name, settings, isTyped }, seen) : undefined;
  current.value = { ...opened, kept: log, id };
}

async function read(runs: Runs, settings: Settings, accept: Accept): Promise<boolean> {
  if (model.source.loaded.peek()) clearError();
  try {
    return await model.open(runs, settings, accept);
  } catch (error) {
    toast((error as Error).message, { isError: true });
    return false;
  }
}

/** Nothing to draw, and no line or pattern to put right. */
function isHopeless({ ok, events, pattern, program, diagnostics }: Summary): boolean {
  const { code } = diagnostics[0] ?? {};
  const isUnknown = !program && pattern === undefined && (code === "unknown-format" || code === "empty-input");
  return !ok && events === 0 && (code === "limit" || isUnknown);
}

function refuse(
  { diagnostics: [{ line, message, code }] }: Summary,
  input: string | Blob,
  opening: Opening,
): undefined {
  if (opening.baseline) {
    const where = code === "unit-mismatch" ? "" : `Line ${line}: `;
    const names = [opening.baseline.name, opening.name].map((name) => name || "the log").join(" and ");
    return void toast(`Could not compare ${names}. ${where}${message}`, { isError: true });
  }
  const anyway = { label: "Open it anyway", act: () => open(input, { ...opening, insists: true }) };
  toast(`${opening.name || "The pasted text"} was not opened. Line ${line}: ${message}`, {
    isError: true,
    action: code === "limit" ? undefined : anyway,
  });
}
