// What is inside the element: the page's views, laid out for any width.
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
  /** Shows or hides the parts that only `mode="steps"` has. */
  showSteps(isShown: boolean): void;
  link: HTMLAnchorElement;
}

export function widget(model: Model, { onEdit, reread, onPainted }: WidgetActions): Widget {
  const log = editor(model, onEdit);
  const { element: array, balance } = arrayView(model);
  const { element: controls, onKey } = stepper(model);
  const code = h("details", {}, h("summary", {}, "Code"), codeView(model));
  const figures = h("div.columns", {}, h("div.stack.state", {}, stepStateView(model)));
  const steps = h("div.stack", {}, controls, figures, code);
  const link = h("a", { target: "_blank", rel: "noopener", hidden: true }, "Open in the full page");
  const ends = h("p.muted.grow");
  const tools = h("div.controls.tools", {}, legend(), zoomButtons(model));
  const chart = h("div.stack.timeline", {}, tools, new Chart(model, { isGuest: true, onPainted }).element);
  const results = h("div.stack.results", {}, array, tableView(model), balance);
  const top = h("div.columns", {}, log.element, chart);
  const onkeydown = (event: KeyboardEvent): void => {
    onKey(event);
    // The host cannot see that a field in here has the focus, and would take what is typed for its own shortcuts.
    const isTyped = !(event.ctrlKey || event.metaKey || event.key === "Escape" || event.key === "Tab");
    if (isTyped && (event.target as Element).matches("input, select, textarea")) event.stopPropagation();
  };
  const root = h(
    "div.root.stack",
    { part: "frame", onkeydown },
    top,
    // Below the log, which would otherwise jump as messages come and go under the reader's typing.
    problemsView(model, { reread }),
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
  const showSteps = (isShown: boolean): void => {
    steps.hidden = !isShown;
    // The stepper belongs right under the chart.
    const row = isShown ? figures : top;
    if (results.parentNode !== row) row.append(results);
  };
  return { root, editor: log, showSteps, link };
}
