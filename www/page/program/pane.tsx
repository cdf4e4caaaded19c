// The Program tab: the source, Run, the input and the output.
import type { ViewUpdate } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useWatch } from "../../state/model.js";
import { errorOnShow, Output } from "../../views/lesson/output.js";
import { EditorStates, UNDO } from "../documents/undo.js";
import { current, edit, model, record, shown } from "../workspace.js";
import { Activity, EditorBox, StartButton } from "./controls.js";
import { CodeEditor } from "./editor.js";
import { startPython, wantPython } from "./python.js";
import { notRun } from "./recording.js";
import { inSandbox } from "./work.js";

let editor: CodeEditor | undefined;
const states = new EditorStates();
const input = signal("");
/** Each document's last run, which is good again once its source and its input are what they were. */
const recordings = new Map<string, { header: string; text: string }>();

function run(): Promise<void> {
  return inSandbox("Running…", startPython, async (python, signal) => {
    const [before, program] = [current.value.input, { source: editor?.source ?? "", input: input.value }];
    const { text, interruption } = await python.run(program, signal);
    const end = interruption ? `${JSON.stringify({ end: { message: interruption } })}\n` : "";
    // Whatever has been typed or opened meanwhile is newer.
    if (current.value.input === before) await record((text || notRun(program)) + end);
  });
}

function editedText(): string {
  const [header, last] = [
    notRun({ source: editor?.source ?? "", input: input.peek() }),
    recordings.get(shown.peek().id),
  ];
  wantPython();
  return last?.header === header ? last.text : header;
}

const onEdit = (update: ViewUpdate): void => states.edited(update, editedText(), false);

export const RunButton = (): VNode => <StartButton onClick={run}>Run</StartButton>;

export function ProgramPane(): VNode {
  editor ??= new CodeEditor({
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
    if (ok && text) recordings.set(shown.peek().id, { header: notRun({ source, input: program.input }), text });
    input.value = program.input;
    states.show(own.view, source, () => own.stateOf(source));
  });
  useWatch(() => {
    const [line, error] = [model.lesson.step.value?.place.line, errorOnShow(model)];
    // An editor takes no change while it is in the middle of one.
    queueMicrotask(() => own.mark(line, error));
  });
  return (
    <>
      <EditorBox editor={own} />
      <Activity />
      {(input.value || /\b(input|stdin)\b/.test(shown.value.source ?? "")) && <InputBox />}
      <Output />
    </>
  );
}

function InputBox(): VNode {
  return (
    <label class="program-input muted">
      Input
      <textarea
        rows={3}
        placeholder="One line for each input()"
        autocapitalize="off"
        spellcheck={false}
        value={input.value}
        onInput={({ currentTarget }) => {
          input.value = currentTarget.value;
          edit(editedText(), { isAnother: false, isPasted: false });
        }}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && run()}
      />
    </label>
  );
}
