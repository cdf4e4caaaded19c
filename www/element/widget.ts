// What is inside the element: the page's views, in one column.
import type { Settings } from "../engine/settings.js";
import { arrayView } from "../view/array.js";
import { Chart } from "../view/chart/chart.js";
import { legend, zoomButtons } from "../view/chart/controls.js";
import { codeView } from "../view/code.js";
import { h } from "../view/dom.js";
import { type Editor, editor } from "../view/editor.js";
import type { Model } from "../view/model.js";
import { problemsView } from "../view/problems.js";
import { quizView } from "../view/quiz.js";
import { stepStateView } from "../view/step-state.js";
import { stepper } from "../view/stepper.js";
import { tableView } from "../view/table.js";

export interface WidgetActions {
  onEdit(text: string): void;
  reread(changes: Settings): void;
  onPainted(): void;
}

export interface Widget {
  root: HTMLElement;
  editor: Editor;
  /** The parts that only `mode="steps"` shows. */
  steps: HTMLElement;
  link: HTMLAnchorElement;
}

export function widget(model: Model, { onEdit, reread, onPainted }: WidgetActions): Widget {
  const log = editor(model, onEdit);
  const { element: array, balance } = arrayView(model);
  const { element: controls, onKey } = stepper(model);
  const code = h("details", {}, h("summary", {}, "Code"), codeView(model));
  const steps = h("div.stack", {}, controls, stepStateView(model), code);
  const link = h("a", { target: "_blank", rel: "noopener", hidden: true }, "Open in the full page");
  const ends = h("p.muted.grow");
  const tools = h("div.controls.tools", {}, legend(), zoomButtons(model));
  const chart = h("div.stack.timeline", {}, tools, new Chart(model, { isGuest: true, onPainted }).element);
  const results = h("div.stack.results", {}, array, tableView(model), balance);
  const problems = problemsView(model, { reread });
  const onkeydown = (event: KeyboardEvent): void => {
    onKey(event);
    // The host cannot see that a field in here has the focus, and would take what is typed for its own shortcuts.
    const isTyped = !(event.ctrlKey || event.metaKey || event.key === "Escape" || event.key === "Tab");
    if (isTyped && (event.target as Element).matches("input, select, textarea")) event.stopPropagation();
  };
  const root = h(
    "div.root.stack",
    { part: "frame", onkeydown },
    problems,
    h("div.columns", {}, log.element, chart, results),
    steps,
    quizView(model),
    h("div.controls", {}, ends, link),
  );
  model.watch(["summary", "quiz"], ({ summary, quiz }) => {
    const isDrawn = Boolean(summary?.events);
    root.classList.toggle("empty", !isDrawn);
    results.hidden = !summary?.ok || quiz;
    ends.textContent = !isDrawn
      ? ""
      : summary?.ends === "inclusive"
        ? "An end includes its tick."
        : "Ends are instants.";
  });
  return { root, editor: log, steps, link };
}
