// The panel with the chart, its controls, and what is wrong with the log.
import type { Place } from "../engine/answers.js";
import { Chart } from "../view/chart/chart.js";
import { legend, zoomButtons } from "../view/chart/controls.js";
import { button, fill, h, select } from "../view/dom.js";
import { problemsView } from "../view/problems.js";
import { minimap } from "./minimap.js";
import type { Workspace } from "./workspace.js";

export function chartPanel(
  workspace: Workspace,
  show: (place: Place) => void,
  isGuest: boolean,
  onPainted: () => void,
): HTMLElement {
  const { model } = workspace;
  const views = { time: "Real time", steps: "Equal steps", merged: "Merged stacks" };
  const projection = select("View", views, async (value) => {
    // Merging millions of calls takes a second or so.
    element.ariaBusy = "true";
    await model.project(value === "steps", value === "merged");
    element.ariaBusy = null;
  });
  const filter = h("input", {
    type: "search",
    size: 12,
    placeholder: "Filter tracks",
    "aria-label": "Filter tracks",
    oninput: () => model.set({ trackFilter: filter.value }),
  });
  const foldAll = (): void =>
    model.set({ collapsed: new Set(model.state.collapsed.size ? [] : model.state.layout.names.keys()) });
  const fold = button("Fold all", foldAll);
  const title = h("h2");
  const hint = h(
    "p.muted.hint",
    {},
    "Ctrl + wheel or a pinch zooms, and dragging pans. Drag along the ruler for a range's own figures.",
  );
  const tools = h("div.controls.tools", {}, filter, fold, projection, zoomButtons(model));
  const heading = h("div.controls.heading", {}, title, legend(), tools);
  const problems = problemsView(model, { reread: (changes) => void workspace.reread(changes), show });
  const element = h(
    "section.panel.timeline",
    {},
    heading,
    problems,
    new Chart(model, { isGuest, onPainted }).element,
    minimap(model),
    hint,
  );

  model.watch(
    ["layout", "collapsed", "quiz"],
    ({ layout, equalSteps, merged, trackFilter, collapsed, summary, quiz }) => {
      projection.value = merged ? "merged" : equalSteps ? "steps" : "time";
      projection.options[2].disabled = quiz;
      filter.value = trackFilter;
      filter.hidden = fold.hidden = layout.names.length < 2;
      fill(fold, collapsed.size ? "Unfold all" : "Fold all");
      fill(title, merged ? "Flame graph" : "Timeline");
      element.classList.toggle("empty", !summary?.events);
      hint.hidden = merged || quiz;
    },
  );
  return element;
}
