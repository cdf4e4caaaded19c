// Starting, turning round and ending a comparison, and saying which runs are on which side.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Summary } from "#wasm";
import { allOf, type Sides } from "../../state/stored.js";
import { Button, Switch } from "../../ui/controls.js";
import { closeDialog, showDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";
import { type Run, runOf } from "../documents/runs.js";
import { create } from "../documents/shelf.js";
import { current, model, open, replace, shown } from "../workspace.js";

const runsOf = (files: File[]): Promise<Run[]> => Promise.all(files.map((file) => runOf(file, file.name)));

/** What is hidden, and how the log is read, carry over. */
function carried(): object {
  const { hidden, merged } = model.view.current.peek();
  return { settings: model.source.loaded.peek()?.settings, view: { hidden, merged } };
}

function show(sides: Sides<Run>): Promise<boolean> {
  const refuses = ({ isComparison, diagnostics }: Summary): boolean => {
    if (isComparison) return false;
    const [{ line, message, code, baseline, run = 0 }] = diagnostics;
    const where =
      code === "unit-mismatch" ? "" : `${sides[baseline ? "earlier" : "later"][run].name || "The log"}, line ${line}: `;
    toast(`Could not compare the runs. ${where}${message}`, { isError: true });
    return true;
  };
  const isOnShow = allOf(sides).some(({ input }) => input === current.peek().input);
  return replace(create(sides, { origin: "opened" }, isOnShow ? carried() : {}), refuses);
}

/** Both runs begin where the later one does, so the range keeps its distance from there. */
async function swap({ later, earlier }: Sides<Run>): Promise<void> {
  const { source, view } = model;
  const [before, start] = [view.current.peek(), source.summary.peek()?.start ?? 0];
  if (!(await show({ later: earlier, earlier: later }))) return;
  const [{ range, axis, merged, search, hidden }, by] = [before, (source.summary.peek()?.start ?? 0) - start];
  view.reset({ range: range && { start: range.start + by, end: range.end + by }, axis, merged, search, hidden });
}

/** -1 where a word of the name says that the run is the earlier, 1 where one says that it is the later, else 0. */
function ageOf({ name }: Run): number {
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[^a-z]+/gi, " ");
  return Number(/\b(after|new|newer)\b/i.test(words)) - Number(/\b(before|old|older|base|baseline)\b/i.test(words));
}

/** The names tell the sides, or for two runs their files' dates or their order. Failing that, the person is asked. */
function compare(runs: Run[]): void {
  const ages = [...new Set(runs.map(ageOf))];
  const date = ({ input }: Run): number => (input instanceof File ? input.lastModified : Number.NaN);
  const stem = ({ name }: Run): string => name.replace(/\d+/g, "");
  const split = (isEarlier: (run: Run) => boolean): Sides<Run> => ({
    earlier: runs.filter(isEarlier),
    later: runs.filter((run) => !isEarlier(run)),
  });
  if (ages.length === 2) show(split((run) => ageOf(run) === Math.min(...ages)));
  else if (runs.length === 2) show(split((run) => run === runs[date(runs[0]) > date(runs[1]) ? 1 : 0]));
  else ask(split((run) => stem(run) === stem(runs[0])));
}

export const compareFiles = async (files: File[]): Promise<void> => compare(await runsOf(files));

/** It stays out of the document, so that the page has just the one file input that scripts know. */
const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });

function chooseRuns(take: (runs: Run[]) => void): void {
  chooser.value = "";
  chooser.onchange = async () => chooser.files?.length && take(await runsOf([...chooser.files]));
  chooser.click();
}

const ask = (sides: Sides<Run>): void => showDialog("Runs", <RunsForm sides={sides} />);

function RunsForm({ sides }: { sides: Sides<Run> }): VNode {
  type Side = keyof Sides<Run>;
  const on = (side: Side, runs: Run[]): { side: Side; run: Run }[] => runs.map((run) => ({ side, run }));
  const rows = useSignal([...on("earlier", sides.earlier), ...on("later", sides.later)]);
  const runsOn = (side: Side): Run[] => rows.value.filter((row) => row.side === side).map(({ run }) => run);
  const put = (at: number, ...changed: typeof rows.value): void => {
    rows.value = rows.value.toSpliced(at, 1, ...changed);
  };
  const add = (side: Side): void => chooseRuns((runs) => put(rows.value.length, ...on(side, runs)));
  const finish = (): void => {
    closeDialog();
    show({ earlier: runsOn("earlier"), later: runsOn("later") });
  };
  return (
    <>
      <p>
        With several runs a side, the figures are medians, and a change within the noise is said to be so. Five a side
        tell most changes.
      </p>
      {rows.value.map(({ side, run }, at) => (
        <div class="controls run" key={run}>
          <span class="grow">{run.name || "The log on show"}</span>
          <Switch
            label={`Side of ${run.name}`}
            options={{ earlier: "Before", later: "After" }}
            value={side}
            onChange={(side) => put(at, { side, run })}
          />
          <Button label={`Leave out ${run.name}`} onClick={() => put(at)}>
            ×
          </Button>
        </div>
      ))}
      <div class="controls">
        <Button onClick={() => add("earlier")}>Add to Before…</Button>
        <Button onClick={() => add("later")}>Add to After…</Button>
        <span class="grow" />
        <Button class="primary" isOff={!runsOn("earlier").length || !runsOn("later").length} onClick={finish}>
          Compare
        </Button>
      </div>
    </>
  );
}

export function CompareButton(): VNode {
  const [{ later, earlier }, { input, name }] = [shown.value, current.value];
  if (!earlier.length) {
    // Whoever chooses all the runs chooses the one on show too.
    const besides = (runs: Run[]): Run[] =>
      runs.length > 1 && runs.some((run) => run.name === name) ? runs : [...later, ...runs];
    return <Button onClick={() => chooseRuns((runs) => compare(besides(runs)))}>Compare with…</Button>;
  }
  return (
    <div class="joined">
      <Button onClick={() => ask({ later, earlier })}>Runs…</Button>
      <Button label="Swap before and after" onClick={() => swap({ later, earlier })}>
        Swap
      </Button>
      <Button onClick={() => open(input, { name, ...carried() })}>Stop comparing</Button>
    </div>
  );
}
