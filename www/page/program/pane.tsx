// The Program tab: the source, Run, and the output.
import type { VNode } from "preact";
import { useWatch } from "../../state/model.js";
import { mishapOnShow, Output } from "../../views/lesson/output.js";
import { current, edit, model, open } from "../workspace.js";
import { Activity, EditorBox, StartButton } from "./controls.js";
import { PythonEditor } from "./editor.js";
import { withPython } from "./python.js";
import { notRun } from "./recording.js";

let editor: PythonEditor | undefined;

function run(): Promise<void> {
  return withPython("Running…", async (python, signal) => {
    const { input, name, origin, id } = current.value;
    const source = editor?.source ?? "";
    const { text, interruption } = await python.run({ source }, signal);
    const end = interruption ? `${JSON.stringify({ end: { message: interruption } })}\n` : "";
    // Whatever has been typed or opened meanwhile is newer.
    if (current.value.input === input)
      await open((text || notRun(source)) + end, { name, origin, id, insists: true, layout: "lesson" });
  });
}

export const RunButton = (): VNode => <StartButton onClick={run}>Run</StartButton>;

export function ProgramPane(): VNode {
  editor ??= new PythonEditor({
    label: "Program",
    hint: "Type some Python, and press Run.",
    onEdit: (source, isAnother) => edit(notRun(source), isAnother),
    onSubmit: run,
  });
  const own = editor;
  useWatch(() => {
    const program = model.source.summary.value?.program;
    if (program) own.source = program.source;
  });
  useWatch(() => {
    const [line, mishap] = [model.lesson.step.value?.place.line, mishapOnShow(model)];
    // An editor takes no change while it is in the middle of one.
    queueMicrotask(() => own.mark(line, mishap));
  });
  return (
    <>
      <Activity />
      <EditorBox editor={own} />
      <Output />
    </>
  );
}
