// All that is stored beside a log's text, in a link, a saved page or a tab. docs/storage.md describes each version.
// It may come from anywhere, so nothing in it is trusted.
import type { Extent, Formulation, Settings, View } from "#wasm";
import { NEW_QUIZ, type Quiz } from "./lesson.js";
import type { Model } from "./model.js";
import type { Loaded } from "./source.js";
import { clamp } from "./viewport.js";

export type LayoutName = "trace" | "lesson";

export interface Snapshot {
  /** That of what holds it. */
  version?: number;
  settings?: Settings;
  view?: View;
  layout?: LayoutName;
  formulation?: Formulation;
  quiz?: Quiz;
}

export function snapshot({ source, view, lesson }: Model): Snapshot {
  return {
    settings: source.loaded.value?.settings ?? {},
    view: { ...view.current.value, style: undefined },
    formulation: lesson.formulation.value,
    quiz: lesson.quiz.value,
  };
}

/** For someone else, a quiz starts at its first question. */
export const forOthers = (own: Snapshot): Snapshot => ({
  ...own,
  quiz: own.quiz && { ...NEW_QUIZ, scope: own.quiz.scope },
});

/** Rust refuses a setting of the wrong type. */
export function settingsIn(stored: Snapshot): Settings {
  const { n, ends, repair, pattern, metric, list, names } = stored.settings ?? {};
  return { n, ends, repair, pattern, metric, list, names };
}

/** Returns what brings the model to the stored state, once `loaded` is its log. */
export async function restorer(stored: Snapshot, loaded: Loaded, { view, lesson }: Model): Promise<() => void> {
  const { view: wanted, quiz, formulation } = stored.version === 1 ? await fromVersion1(stored, loaded) : stored;
  return () => {
    if (formulation === "A" || formulation === "B" || formulation === "C") lesson.formulation.value = formulation;
    lesson.setQuiz(quiz && validQuiz(quiz));
    const { isSampled, isSummed, isOfRequests, steps } = loaded.summary;
    // Samples are in no order worth reading, and their calls are only guessed at.
    const valid = validView(wanted ?? { merged: isSampled && !isSummed, group: isOfRequests ? {} : undefined }, steps);
    view.reset(quiz ? { axis: valid.axis, zoom: valid.zoom, step: view.step.peek() } : valid);
  };
}

const isPair = (from: unknown, to: unknown): boolean =>
  Number.isFinite(from) && Number.isFinite(to) && Number(from) < Number(to);
const whole = (value: unknown, most: number): number => clamp(Math.floor(Number(value)) || 0, 0, most);

const validText = (text: unknown): string | undefined => (typeof text === "string" ? text : undefined);
const validRange = (range: View["range"]): View["range"] =>
  range && [range.start, range.end].every(Number.isSafeInteger) ? range : undefined;

function validView(view: View, lastStep: number): View {
  const { range, axis, merged, search, step, trackFilter, folded, zoom, hidden, request, group, centre } = view;
  return {
    range: validRange(range),
    axis: axis === "equal" ? axis : "time",
    merged: merged === true,
    centre: centre === undefined ? undefined : whole(centre, 2 ** 31),
    search: String(search ?? ""),
    step: merged === true ? 0 : whole(step, lastStep),
    trackFilter: String(trackFilter ?? ""),
    folded: Array.isArray(folded) ? folded.map((track) => whole(track, 2 ** 31)) : [],
    zoom: isPair(zoom?.from, zoom?.to) ? zoom : undefined,
    hidden: Array.isArray(hidden) ? hidden.map(String) : [],
    request: validText(request),
    group: group
      ? { kind: validText(group.kind), failed: group.failed === true, lengths: validRange(group.lengths) }
      : undefined,
  };
}

/** A question that has been marked is not asked again. */
function validQuiz({ scope, question, marks }: Quiz): Quiz {
  const given = Array.isArray(marks) ? marks.map(Boolean) : [];
  return {
    scope: scope === "array" ? scope : "steps",
    question: Math.max(whole(question, 2 ** 31), given.length),
    marks: given,
  };
}

/** Version 1 has its own names, and its range is in positions on the timeline's axis. */
async function fromVersion1(stored: object, { log }: Loaded): Promise<Partial<Snapshot>> {
  const { quiz, step, formulation, equalSteps, merged, view, range } = stored as Record<string, unknown>;
  const extent = (pair: unknown): Extent | undefined =>
    Array.isArray(pair) && isPair(pair[0], pair[1]) ? { from: pair[0], to: pair[1] } : undefined;
  const [axis, positions] = [equalSteps === true ? "equal" : "time", extent(range)] as const;
  const times = positions && (await log.ask("timeBetween", { axis }, positions.from, positions.to));
  return {
    view: { axis, merged: merged === true, step: Number(step), zoom: extent(view), range: times },
    formulation: formulation as Formulation,
    quiz: quiz === true ? NEW_QUIZ : undefined,
  };
}
