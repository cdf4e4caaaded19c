// "Test my solution". Rust makes the logs and judges the outcomes, and Python runs the code in between.
import { history, historyKeymap } from "@codemirror/commands";
import { keymap } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Grade } from "#wasm";
import { core } from "../../engine/load.js";
import { toast } from "../../ui/toast.js";
import { ErrorText } from "../../views/lesson/output.js";
import { update } from "../documents/shelf.js";
import { forget, isOwn, type Kept, keep, kept } from "../storage/kept.js";
import { model, open, shown, tellNoRoom } from "../workspace.js";
import { Activity, EditorBox, StartButton } from "./controls.js";
import { PythonEditor } from "./editor.js";
import { withPython } from "./python.js";

const HINT = "class Solution:\n    def exclusiveTime(self, n: int, logs: List[str]) -> List[int]:\n        …";
const FAILING = "The smallest failing log";
const grade = signal<Grade>();
let editor: PythonEditor | undefined;
/** The entry that the editor's text is kept as, or came from. */
let keptId: string | undefined;

function onEdit(): void {
  const source = editor?.source ?? "";
  // A verdict is on the code that was tested.
  grade.value = undefined;
  if (source.trim()) {
    const id = keep({ version: 3, log: source, isSolution: true }, keptId);
    if (!id) tellNoRoom();
    keptId = id ?? keptId;
  } else if (keptId && isOwn(keptId)) forget(keptId);
}

/** With no entry, the editor starts on this tab's own solution, or else on the latest. */
export function solutionEditor(entry?: Kept): PythonEditor {
  if (editor && !entry) return editor;
  const solutions = kept.peek().filter(({ isSolution }) => isSolution);
  const { id, log = "" } = entry ?? solutions.find(({ id }) => isOwn(id)) ?? solutions[0] ?? {};
  const undo = [history(), keymap.of(historyKeymap)];
  editor ??= new PythonEditor({ label: "Solution", hint: HINT, undo, onEdit, onSubmit: test });
  editor.view.setState(editor.stateOf(log));
  [keptId, grade.value] = [id, undefined];
  return editor;
}

function test(): Promise<void> {
  return withPython("Testing…", async (python, signal) => {
    const source = editor?.source ?? "";
    const tester = new (await core()).Tester(source);
    let found: Grade | undefined;
    grade.value = undefined;
    try {
      while (!found) {
        const { text, interruption } = await python.run({ source, batch: tester.batch() }, signal);
        signal.throwIfAborted();
        found = tester.take(text + (interruption ? JSON.stringify({ failed: { message: interruption } }) : ""));
      }
    } finally {
      tester.free();
    }
    if (editor?.source === source) await show(found);
    else toast("The solution was edited while it was being tested. Press Test again.");
  });
}

async function show(found: Grade): Promise<void> {
  const { log, cause, error } = found;
  grade.value = found;
  editor?.mark(undefined, error);
  model.lesson.forgetVerdict();
  const before = shown.peek();
  if (before.later[0].name === FAILING)
    update({ ...before, later: [{ ...before.later[0], name: "A log that failed before" }] });
  if (log && (await open(log, { name: FAILING, origin: "example" }))) model.lesson.miscounts.value = cause?.marks ?? [];
}

export function SolutionPane(): VNode {
  return (
    <div class="solution">
      <EditorBox editor={solutionEditor()} />
      <div class="stack scrolls">
        <div class="controls">
          <StartButton onClick={test}>Test</StartButton>
          <Activity />
        </div>
        <div class="feedback" aria-live="polite">
          {grade.value ? (
            <Feedback {...grade.value} />
          ) : (
            <p class="muted">
              Paste your Python solution to the exercise (LeetCode 636). It is run here, on this machine, on thousands
              of logs. If it fails, you see the smallest log that shows why.
            </p>
          )}
        </div>
      </div>
    </div>
  );
}

function Feedback({ right, message, expected, returned, error, cause }: Grade): VNode {
  return (
    <>
      <p class={right ? "right" : "wrong"}>{message}</p>
      {expected && (
        <p>
          The answer is <code>{expected}</code>
          {returned && (
            <>
              , and your code returned <code>{returned}</code>
            </>
          )}
          .
        </p>
      )}
      {error && <ErrorText {...error} />}
      {cause && (
        <p>
          <strong>{cause.title}.</strong> {cause.effect} {cause.advice}
        </p>
      )}
    </>
  );
}
