// What is inside the element: the page's views, one below the other. A part that is hidden leaves no box behind.
import { type ReadonlySignal, useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Fix, Part, Settings } from "#wasm";
import { fitsTextBox } from "../engine/text.js";
import { useModel } from "../state/model.js";
import { Button } from "../ui/controls.js";
import { Chart } from "../views/chart/chart.js";
import { Caption, ColourKey, Legend, ZoomButtons } from "../views/chart/controls.js";
import { Code, FormulationChoice } from "../views/lesson/code.js";
import { Output } from "../views/lesson/output.js";
import { QuizView } from "../views/lesson/quiz.js";
import { Stack } from "../views/lesson/stack.js";
import { Stepper, stepOnKey } from "../views/lesson/stepper.js";
import { Notes, Problems, type Remedies } from "../views/log/problems.js";
import { Histogram, useKinds } from "../views/requests/histogram.js";
import { ArrayOutput, useOverview } from "../views/table/array.js";
import { Caveats } from "../views/table/caveats.js";
import { Table } from "../views/table/table.js";
import { spelt } from "./attributes.js";
import { FullPageLink } from "./full-page-link.js";
import type { FigureState } from "./state.js";
import { TextBox } from "./text-box.js";

interface Props {
  state: FigureState;
  onEdit(text: string): void;
  reread(changes: Settings): void;
}

export function Widget({ state, onEdit, reread }: Props): VNode {
  const model = useModel();
  const [{ source, view, lesson }, { text, options, figure }] = [model, state];
  const { mode = "chart", isEditable = false, isListStated, mistakes = [] } = options.value;
  const [summary, quiz] = [source.summary.value, lesson.quiz.value];
  const box = useRef<HTMLTextAreaElement>(null);
  const hasText = (): boolean => text.value !== null && fitsTextBox(text.value);
  const remedies: Remedies = {
    reread,
    spell: spelt,
    text: () => (options.value.isEditable && hasText() ? (text.peek() as string) : undefined),
    edit: ({ from, to, insert }: Fix) => {
      box.current?.focus();
      box.current?.setSelectionRange(from, to);
      // Unlike setting the value, this keeps the box's undo history.
      document.execCommand(insert ? "insertText" : "delete", false, insert);
    },
  };
  const isStepping = mode === "steps" && lesson.lastStep.value > 0;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isStepping) stepOnKey(model, event);
    // The host cannot see that a field in here has the focus, and would take what is typed for its own shortcuts.
    const isTyped = !(event.ctrlKey || event.metaKey || event.key === "Escape" || event.key === "Tab");
    if (isTyped && (event.target as Element).matches("input, select, textarea")) event.stopPropagation();
  };

  const shows = (part: Part): boolean => view.style.value.parts?.includes(part) ?? true;
  const isStill = useComputed(() => options.value.mode === "chart" && !view.step.value && !shows("controls"));
  const showsLog = summary && !summary.program && hasText() && (isEditable || mode !== "chart");
  const hasChart = Boolean(summary?.events && view.layout.value?.tracks.length);
  // A reader who has zoomed, narrowed or hidden something needs a way back.
  const [now, authored] = [view.current.value, figure.value.view];
  const isMoved = view.isZoomed.value && now.zoom !== authored.zoom;
  const isRefocused = now.range !== authored.range || now.hidden !== authored.hidden;
  const progress = source.progress.value;
  const isLoading = !summary && !source.failure.value;
  const classes = `root ${state.isDark.value ? "dark" : ""} picture-${state.picture.value}`;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the controls inside it
    <div class={classes} part="frame" aria-busy={isLoading} onKeyDown={onKeyDown}>
      {(isLoading || progress !== undefined) && (
        <progress aria-label="Loading the log" {...(progress && { value: progress })} />
      )}
      {isLoading && state.picture.value !== "shown" && (
        <div class="placeholder muted">
          <slot>Loading…</slot>
        </div>
      )}
      {authored.group && shows("histogram") && <Kind />}
      <div class="columns">
        {summary?.program && mode !== "chart" && (
          <div class="source" part="code">
            <Code />
          </div>
        )}
        {showsLog && (
          <TextBox text={text as ReadonlySignal<string>} isEditable={isEditable} onEdit={onEdit} box={box} />
        )}
        <div class={hasChart ? "timeline" : "timeline empty"} part="chart">
          <Chart isGuest isStill={isStill} />
          <div class="controls tools">
            {hasChart && shows("legend") && <Legend />}
            {hasChart && (shows("controls") || isMoved) && <ZoomButtons />}
          </div>
          {hasChart && shows("legend") && <ColourKey namesFunctions={!shows("table") && !quiz} />}
        </div>
      </div>
      {shows("legend") && <Caption />}
      {(now.group !== authored.group || now.request !== authored.request) && summary && (
        <Button class="link" onClick={() => view.reset(authored)}>
          Back to the first view
        </Button>
      )}
      {/* Below the log, which would otherwise jump as messages come and go under the reader's typing. */}
      <Problems
        remedies={remedies}
        mistakes={summary ? [...mistakes, ...figure.value.mistakes] : []}
        isListStated={isListStated}
      />
      <Notes remedies={remedies} least={isEditable ? "note" : "warning"} />
      {isStepping && (
        <>
          <Stepper />
          <div class="columns state">
            {view.step.value > 0 && <Stack />}
            {summary?.program && <Output />}
          </div>
        </>
      )}
      {summary?.ok && !quiz && <Figures shows={shows} canUndo={shows("controls") || isRefocused} reread={reread} />}
      {isStepping && !summary?.program && (
        <details>
          <summary>Code</summary>
          <div class="stack" part="code">
            <div class="controls">
              <FormulationChoice />
            </div>
            <Code />
          </div>
        </details>
      )}
      {summary?.ok && quiz && <QuizView quiz={quiz} />}
      <div class="controls">
        {showsLog && summary.events > 0 && <p class="muted grow">{summary.endsInWords}</p>}
        {summary?.program && <p class="muted grow">A tick is one line that was run.</p>}
        <FullPageLink state={state} />
      </div>
    </div>
  );
}

function Kind(): VNode | null {
  const kinds = useKinds();
  return kinds ? (
    <>
      <div class="kind">
        <p class="verdict-line">{kinds.listed[kinds.present].words[0]}</p>
        <p class="muted">{kinds.listed[kinds.present].words[1]}</p>
      </div>
      <Histogram kinds={kinds} />
    </>
  ) : null;
}

interface FiguresProps extends Pick<Props, "reread"> {
  shows(part: Part): boolean;
  canUndo: boolean;
}

function Figures({ shows, canUndo, reread }: FiguresProps): VNode {
  const { view } = useModel();
  const { array, range, verdict, reasons, balance, isBalanceTelling } = useOverview();
  const needsRange = shows("array") || shows("table") || view.kind.value === "merged" || canUndo;
  return (
    <>
      {array && shows("array") && <ArrayOutput array={array} />}
      {shows("table") && (
        <>
          <p class="verdict-line">{verdict}</p>
          <p class="reasons">{reasons?.join(" ")}</p>
          <p class="muted">{isBalanceTelling && balance}</p>
        </>
      )}
      <Caveats range={needsRange ? range : undefined} reread={reread} canUndo={canUndo} />
      {shows("table") && <Table />}
    </>
  );
}
