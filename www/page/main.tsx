// Puts the page together.
import "./storage/saved-page.js";
import { render, type VNode } from "preact";
import { ModelContext } from "../state/model.js";
import type { ChartKind } from "../state/view.js";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Toast } from "../ui/toast.js";
import { stepOnKey } from "../views/lesson/stepper.js";
import { Problems } from "../views/log/problems.js";
import { Answer } from "../views/table/array.js";
import { Table } from "../views/table/table.js";
import { ChartPane, KINDS, showKind } from "./chart-pane.js";
import { followHistory } from "./documents/arrival.js";
import { Header, showHelp } from "./header.js";
import { InputColumn, LessonPanes, lessonClass, Steps } from "./lesson/layout.js";
import { followPresenting } from "./lesson/present.js";
import { recallStudy } from "./lesson/study.js";
import { followLog } from "./log/editor.js";
import { acceptLogs } from "./log/intake.js";
import { followTheme } from "./theme.js";
import { TracePanes, traceStyle } from "./trace/layout.js";
import { keepWorkerWarm } from "./trace/warm-up.js";
import { isWelcoming, Welcome } from "./welcome.js";
import { followWorkspace, layout, model, reread } from "./workspace.js";

const isCompact = new URLSearchParams(location.search).has("compact");

/** The chart stays through a change of layout, and keeps its focus and its picture. */
function Full(): VNode {
  const isLesson = layout.value === "lesson";
  // The minimap is about as high as a row.
  const rows = Math.max(model.view.layout.value?.rows ?? 0, 2) + Number(model.view.isZoomed.value);
  return (
    <main class={isLesson ? lessonClass() : "trace"} style={`${traceStyle()}; --rows: ${rows}`}>
      {isLesson && <InputColumn />}
      <ChartPane />
      {isLesson ? <LessonPanes /> : <TracePanes />}
    </main>
  );
}

/** For iframes: the chart, the figures and the stepper alone. */
function Compact(): VNode {
  return (
    <main class="compact">
      <div>
        <ChartPane isGuest />
        {layout.value === "lesson" && model.source.summary.value?.ok && <Steps />}
      </div>
      <section class="pane results" aria-label="Figures">
        <Problems remedies={{ reread, text: () => undefined, edit: () => {} }} />
        <Answer reread={reread} />
        <Table />
        <a href={location.href.replace(/\?[^#]*/, "")} target="_blank" rel="noopener">
          Open in the full page
        </a>
      </section>
    </main>
  );
}

/** Shown while a large input is being read. The earlier log stays usable behind it. */
function Progress(): VNode | null {
  const part = model.source.progress.value;
  return part === undefined ? null : (
    <div class="toast">
      <span>Reading… {Math.floor(part * 100)}%</span>
      <progress class="grow" aria-label="Reading the input" value={part} />
      <Button onClick={() => model.source.cancel()}>Cancel</Button>
    </div>
  );
}

function Page(): VNode {
  return (
    <ModelContext value={model}>
      {!isCompact && <Header />}
      {!isCompact && isWelcoming.value && <Welcome />}
      {isCompact ? <Compact /> : <Full />}
      <aside class="notices" aria-label="Notices">
        <Progress />
        <Toast />
      </aside>
      <Dialog />
    </ModelContext>
  );
}

function onKey(event: KeyboardEvent): void {
  if (layout.value === "lesson") stepOnKey(model, event);
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if ((target as Element).closest("input, select, textarea, [contenteditable], dialog")) return;
  const kind = ctrlKey || metaKey || altKey ? undefined : (Object.keys(KINDS)[Number(key) - 1] as ChartKind);
  if (kind) showKind(kind);
  else if (key === "?") showHelp();
  else if (key === "/") document.querySelector<HTMLElement>(".search input")?.focus();
  else return;
  event.preventDefault();
}

document.getElementById("unbuilt")?.remove();
followTheme();
recallStudy();
render(<Page />, document.body.appendChild(Object.assign(document.createElement("div"), { id: "page" })));
addEventListener("keydown", onKey);
followPresenting();
followLog();
followWorkspace();
void followHistory();
acceptLogs();
if (!isCompact) keepWorkerWarm(model.source);
