// For finding where the time went: the chart and the table at full height, and details below the chart.

import { signal, useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useWatch } from "../../state/model.js";
import { Button, CopyButton, Switch } from "../../ui/controls.js";
import { Divider } from "../../ui/divider.js";
import { focusSoon } from "../../ui/dom.js";
import { Notes, notesIn, Problems } from "../../views/log/problems.js";
import { Answer } from "../../views/table/array.js";
import { Table } from "../../views/table/table.js";
import { Keeping } from "../documents/keeping.js";
import { Steps } from "../lesson/layout.js";
import { blocks, editor } from "../log/editor.js";
import { LogButtons, LogPane } from "../log/pane.js";
import { detail, remedies } from "../log/remedies.js";
import { model, reread, shown } from "../workspace.js";
import { FunctionDetails } from "./function.js";
import { FindRequest, RequestList } from "./requests.js";
import { Search } from "./search.js";

/** Up to this many events, the chart leaves more room for the text. */
const SHORT = 200;
const [tableShare, detailsShare] = [signal(35), signal(27)];

export const traceStyle = (): string =>
  `--table: ${tableShare}%; --details: ${detail.value ? `${detailsShare}%` : "auto"}`;

async function markdown(): Promise<string> {
  return new Blob(await model.source.ask((log) => log.ask("export", model.view.current.value, "markdown"))).text();
}

/** What goes around the chart. */
export function TracePanes(): VNode {
  return (
    <>
      {detail.value && <Divider label="Height of the details" share={detailsShare} isUpright={false} />}
      <Details />
      <Divider label="Width of the table" share={tableShare} isUpright />
      <section class="pane results" aria-label="Figures">
        <Problems remedies={remedies} />
        {model.source.summary.value?.ok && !model.lesson.hidesFigures.value && <Search />}
        <Answer reread={reread} />
        {model.lesson.quiz.value && <Steps />}
        <Table />
        {(model.view.group.value || model.view.request.value) && model.source.summary.value?.ok && (
          <div class="controls tools">
            <CopyButton text={markdown}>Copy as Markdown</CopyButton>
          </div>
        )}
      </section>
    </>
  );
}

function Details(): VNode {
  const { source, view } = model;
  const notes = notesIn(source.summary.value?.diagnostics ?? []).length;
  // A new log shows its text, if that tells anything. A selection shows its function, unless it was made in the text.
  const id = useComputed(() => shown.value.id);
  useWatch(() => {
    void id.value;
    const { isTextTelling, isOfRequests, events = 0 } = source.summary.peek() ?? {};
    [detail.value, detailsShare.value] = [
      isOfRequests && !editor.hasFocus ? "requests" : isTextTelling ? "log" : undefined,
      isTextTelling && !isOfRequests && events <= SHORT ? 45 : 27,
    ];
  });
  const open = (): void => {
    detail.value ??= "function";
  };
  useWatch(() => {
    if (!view.selected.value || editor.hasFocus) return;
    // Opening at once would put the details under the second half of a double click.
    if (!detail.peek() && view.selected.value.call) setTimeout(open, 400);
    else detail.value = "function";
  });
  // A huge log's text is only read after its chart, and laying out an empty editor would hold that up.
  const isTextToCome = blocks.value !== undefined && !source.isPainted.value;
  const close = (): void => {
    detail.value = undefined;
    focusSoon(".details button");
  };
  const hasRequests = source.summary.value?.hasRequests;
  const tabs = {
    requests: hasRequests ? "Requests" : "",
    function: "Function",
    log: "Log",
    notes: notes ? `Notes (${notes})` : "Notes",
  };
  return (
    <section class="pane details" aria-label="Details">
      <div class="controls tools">
        <Switch
          label="Details"
          options={tabs}
          value={detail.value ?? ""}
          onChange={(tab) => {
            detail.value = tab || undefined;
          }}
        />
        <Keeping />
        <span class="grow" />
        {detail.value === "log" && <LogButtons />}
        {detail.value === "requests" && hasRequests && <FindRequest key={id.value} />}
        {detail.value && (
          <Button label="Close the details" onClick={close}>
            ×
          </Button>
        )}
      </div>
      {detail.value === "requests" && hasRequests && <RequestList />}
      {detail.value === "function" &&
        (model.lesson.hidesFigures.value ? <p class="void">No figures during the quiz.</p> : <FunctionDetails />)}
      {detail.value === "log" && !isTextToCome && <LogPane />}
      {detail.value === "notes" && (
        <div class="scrolls">
          {notes ? <Notes remedies={remedies} /> : <p class="void">Nothing in this log was repaired or passed over.</p>}
        </div>
      )}
    </section>
  );
}
