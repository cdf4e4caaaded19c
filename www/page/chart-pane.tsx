// The chart with its controls.
import type { VNode } from "preact";
import { Button, Switch } from "../ui/controls.js";
import { Chart } from "../views/chart/chart.js";
import { Legend, ZoomButtons } from "../views/chart/controls.js";
import { activity } from "./program/python.js";
import { Minimap } from "./trace/minimap.js";
import { Requests } from "./trace/requests.js";
import { layout, model } from "./workspace.js";

export function ChartPane({ isGuest = false }: { isGuest?: boolean }): VNode {
  const { source, view, lesson } = model;
  const { events = 0, requests = 0, diagnostics = [], program, isComparison } = source.summary.value ?? {};
  const kinds = { time: "Timeline", equal: "Equal steps", merged: lesson.hidesFigures.value ? "" : "Merged" };
  const [shown, isFolded] = [view.layout.value?.tracks, view.folded.value.length > 0];
  const tracks = view.layout.value?.allTracks ?? 0;
  const foldAll = (): void => {
    view.folded.value = isFolded ? [] : Array.from({ length: tracks }, (_, track) => track);
  };
  const whyEmpty = events
    ? tracks
      ? `No track's name holds “${view.trackFilter}”.`
      : "Everything here is hidden."
    : program
      ? (activity.value?.words ??
        `${program.mishap ? "No line was run. Correct the program, and press" : "Press"} Run to see whose time each line is.`)
      : diagnostics[0]?.code === "empty-input"
        ? "There is no log yet. Paste one anywhere, drop a file, or pick an example under Open."
        : "There is nothing to draw until the log can be read.";
  return (
    <section class="pane timeline" aria-label="Chart">
      <div class="controls tools">
        <Switch label="View" options={kinds} value={view.kind.value} onChange={(kind) => view.show(kind)} />
        {requests > 1 && <Requests total={requests} />}
        {tracks > (isComparison ? 2 : 1) && view.kind.value !== "merged" && (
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
        <Legend />
        <ZoomButtons />
      </div>
      {shown?.length === 0 && <p class="void">{whyEmpty}</p>}
      <Chart isGuest={isGuest} />
      {(layout.value === "trace" || view.isZoomed.value) && <Minimap />}
    </section>
  );
}
