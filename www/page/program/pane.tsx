// The Program tab: the source, Run, and the output.
import type { ViewUpdate } from "@codemirror/view";
import type { VNode } from "preact";
import { useWatch } from "../../state/model.js";
import { errorOnShow, Output } from "../../views/lesson/output.js";
import { EditorStates, UNDO } from "../documents/undo.js";
import { current, model, record, shown } from "../workspace.js";
import { Activity, EditorBox, StartButton } from "./controls.js";
import { PythonEditor } from "./editor.js";
import { withPython } from "./python.js";
import { notRun } from "./recording.js";

let editor: PythonEditor | undefined;
const states = new EditorStates();
/** Each document's last run, which is good again once its source is what it was. */
const recordings = new Map<string, { source: string; text: string }>();

function run(): Promise<void> {
  return withPython("Running…", async (python, signal) => {
    const [{ input }, source] = [current.value, editor?.source ?? ""];
    const { text, interruption } = await python.run({ source }, signal);
    const end = interruption ? `${JSON.stringify({ end: { message: interruption } })}\n` : "";
    // Whatever has been typed or opened meanwhile is newer.
    if (current.value.input === input) await record((text || notRun(source)) + end);
  });
}

function onEdit(update: ViewUpdate): void {
  const [source, last] = [update.state.doc.toString(), recordings.get(shown.peek().id)];
  states.edited(update, last?.source === source ? last.text : notRun(source), false);
}

export const RunButton = (): VNode => <StartButton onClick={run}>Run</StartButton>;

export function ProgramPane(): VNode {
  editor ??= new PythonEditor({
    label: "Program",
    hint: "Type some Python, and press Run.",
    undo: UNDO,
    onEdit,
    onSubmit: run,
  });
  const own = editor;
  useWatch(() => {
    const [{ program, ok } = {}, { text }] = [model.source.summary.value, current.peek()];
    if (!program) return;
    const source = program.source.replace(/\r\n?/g, "\n");
    if (ok && text) recordings.set(shown.peek().id, { source, text });
    states.show(own.view, source, () => own.stateOf(source));
  });
  useWatch(() => {
    const [line, error] = [model.lesson.step.value?.place.line, errorOnShow(model)];
    // An editor takes no change while it is in the middle of one.
    queueMicrotask(() => own.mark(line, error));
  });
  return (
    <>
      <Activity />
      <EditorBox editor={own} />
      <Output />
    </>
  );
}
