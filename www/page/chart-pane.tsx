// The chart with its controls.
import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import type { ChartKind } from "../state/view.js";
import { Button, Select, Switch } from "../ui/controls.js";
import { Chart } from "../views/chart/chart.js";
import { Caption, ColourKey, Legend, ZoomButtons } from "../views/chart/controls.js";
import { study } from "./lesson/study.js";
import { activity, work } from "./program/work.js";
import { Minimap } from "./trace/minimap.js";
import { Requests } from "./trace/requests.js";
import { isWelcoming } from "./welcome.js";
import { layout, model, reread } from "./workspace.js";

/** In the order of their keys, from 1. */
export const KINDS = { time: "Timeline", merged: "Merged", callers: "Callers and callees", equal: "Equal steps" };

/** The flame graphs would give a quiz's answers away. */
export function showKind(kind: ChartKind): void {
  if (kind === "time" || kind === "equal") model.view.show(kind);
  else if (!model.lesson.hidesFigures.value)
    void (kind === "merged" ? model.view.show(kind) : model.view.showCallers());
}

export function ChartPane({ isGuest = false }: { isGuest?: boolean }): VNode {
  const { source, view, lesson } = model;
  const { events = 0, hasRequests, diagnostics = [], program, isComparison, isSummed } = source.summary.value ?? {};
  const { metrics = [], metric = "", unit } = source.summary.value ?? {};
  const isLesson = useComputed(() => layout.value === "lesson");
  const callers = isLesson.value && view.kind.value !== "callers" ? "" : KINDS.callers;
  const ofSums = isSummed && { time: "Functions", equal: "", ...(!isComparison && { merged: "" }) };
  const kinds = { ...KINDS, callers, merged: lesson.hidesFigures.value ? "" : KINDS.merged, ...ofSums };
  // A first look needs no tools.
  const isPlain =
    !isGuest &&
    isWelcoming.value &&
    isLesson.value &&
    !study.value &&
    !view.isZoomed.value &&
    view.kind.value === "time";
  const [shown, isFolded] = [view.layout.value?.tracks, view.folded.value.length > 0];
  const tracks = view.layout.value?.allTracks ?? 0;
  const hasTracks = tracks > (isComparison ? 2 : 1) && !view.isMerged.value;
  // Ticks do not say what they count.
  const hasMetrics = metrics.length > (unit === "ticks" ? 0 : 1);
  const foldAll = (): void => {
    view.folded.value = isFolded ? [] : Array.from({ length: tracks }, (_, track) => track);
  };
  const whyEmpty = events
    ? tracks
      ? `No track's name holds “${view.trackFilter}”.`
      : view.kind.value === "callers"
        ? "This function has no calls here."
        : "Everything here is hidden."
    : program
      ? ((work.value && activity.value?.words) ??
        `${program.error ? "No line was run. Correct the program, and press" : "Press"} Run to see whose time each line is.`)
      : diagnostics[0]?.code === "empty-input"
        ? "There is no log yet. Paste one anywhere, drop a file, or type one."
        : "There is nothing to draw until the log can be read.";
  return (
    <section class="pane timeline" aria-label="Chart">
      {hasRequests && !isLesson.value && <Requests />}
      <div class="controls tools">
        {!isPlain && <Switch label="View" options={kinds} value={view.kind.value} onChange={showKind} />}
        {hasMetrics && (
          <Select
            label="Metric"
            options={Object.fromEntries(metrics.map((name) => [name, name]))}
            value={metric}
            onChange={(metric) => reread({ metric })}
          />
        )}
        {hasTracks && (
          <>
            <input
              type="search"
              size={9}
              aria-label="Filter tracks"
              placeholder="Filter tracks"
              value={view.trackFilter}
              onInput={({ currentTarget }) => {
                view.trackFilter.value = currentTarget.value;
              }}
            />
            <Button onClick={foldAll}>{isFolded ? "Unfold all" : "Fold all"}</Button>
          </>
        )}
        <span class="grow" />
        {!(hasMetrics && hasTracks) && <Legend />}
        {!isPlain && <ZoomButtons />}
      </div>
      <ColourKey />
      <Caption />
      {shown?.length === 0 && <p class="void">{whyEmpty}</p>}
      <Chart isGuest={isGuest} fillsBox={isLesson} />
      {view.isZoomed.value && <Minimap />}
    </section>
  );
}
