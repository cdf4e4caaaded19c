// Puts the page together.
import { arrayView } from "../view/array.js";
import { button, h } from "../view/dom.js";
import { Model } from "../view/model.js";
import { stepStateView } from "../view/step-state.js";
import { tableView } from "../view/table.js";
import { presentButton, themeButton } from "./appearance.js";
import { chartPanel } from "./chart-panel.js";
import { showEmbedDialog } from "./embed.js";
import { EXAMPLES } from "./examples.js";
import { showExerciseDialog } from "./exercise.js";
import { exportMenu } from "./exports.js";
import { acceptDrops, fileButton } from "./intake.js";
import { stepPanel, studyPanel } from "./lesson-panels.js";
import { logPanel } from "./log-panel.js";
import { menu, toasts } from "./notices.js";
import { progressView } from "./progress.js";
import { relativesPanel } from "./relatives.js";
import { searchView } from "./search.js";
import { openFirstLog, shareButton } from "./sharing.js";
import { keepWorkerWarm } from "./warm-up.js";
import { Workspace } from "./workspace.js";

const model = new Model();
const workspace = new Workspace(model);
/** The view for iframes: the chart, the figures and the stepper alone. */
const isCompact = new URLSearchParams(location.search).has("compact");

function header(): HTMLElement {
  const examples = Object.entries(EXAMPLES).map(([title, log]) => [title, () => void workspace.open(log)]);
  return h(
    "header",
    {},
    h("h1", {}, "exclusive-time"),
    h("span.muted.tagline", {}, "Which function was really running?"),
    h(
      "div.controls.actions",
      {},
      menu("Examples", Object.fromEntries(examples)),
      fileButton(workspace),
      button("New exercise", () => showExerciseDialog(workspace)),
      presentButton(model),
      exportMenu(workspace),
      button("Embed", () => showEmbedDialog(workspace)),
      themeButton(model),
      shareButton(workspace),
    ),
  );
}

function resultPanels(): HTMLElement[] {
  const { element: array, balance } = arrayView(model);
  const results = h(
    "section.panel.results",
    {},
    h("h2", {}, "Exclusive time"),
    array,
    searchView(model),
    tableView(model),
    balance,
  );
  const state = stepStateView(model);
  const after = h("section.panel.after", {}, h("h2", {}, "After this step"), state);
  model.watch(["stepState", "quiz", "merged"], ({ merged }) => {
    after.hidden = Boolean(state.hidden) || merged;
  });
  return [results, after, relativesPanel(model)];
}

const log = logPanel(workspace);
const onPainted = (): void =>
  void main.dispatchEvent(new CustomEvent("exclusive-time:render", { bubbles: true, composed: true }));
const main = h(
  "main",
  {},
  log.element,
  h(
    "div.column.middle",
    {},
    chartPanel(workspace, log.show, isCompact, onPainted),
    stepPanel(model, window),
    studyPanel(model),
  ),
  h("div.column.side", {}, ...resultPanels()),
);
model.watch(["summary"], ({ summary }) =>
  main.classList.toggle("named", Boolean(summary?.ok && !(summary.hasIds && summary.functions <= 12))),
);
const notices = h("aside.notices", { "aria-label": "Notices" }, progressView(model), toasts);
const fullPage =
  isCompact &&
  h("footer", {}, h("a", { href: location.href.replace(/\?[^#]*/, ""), target: "_blank" }, "Open in the full page"));

document.getElementById("unbuilt")?.remove();
document.documentElement.classList.toggle("compact", isCompact);
document.body.append(header(), main, fullPage || "", notices);
model.restyle();
main.prepend(openFirstLog(workspace));
acceptDrops(workspace);
if (!isCompact) keepWorkerWarm(model);
