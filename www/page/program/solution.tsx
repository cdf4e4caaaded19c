// "Test my solution". Rust makes the logs and judges the outcomes, and Python runs the code in between.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Grade } from "#wasm";
import { core } from "../../engine/load.js";
import { MishapText } from "../../views/lesson/output.js";
import { keepSolution, keptSolution } from "../storage/solution.js";
import { current, model, open } from "../workspace.js";
import { Activity, EditorBox, StartButton } from "./controls.js";
import { PythonEditor } from "./editor.js";
import { withPython } from "./python.js";

const HINT = "class Solution:\n    def exclusiveTime(self, n: int, logs: List[str]) -> List[int]:\n        …";
const FAILING = "The smallest failing log";
const grade = signal<Grade>();
let editor: PythonEditor | undefined;

function test(): Promise<void> {
  return withPython("Testing…", async (python, signal) => {
    const source = editor?.source ?? "";
    const tester = new (await core()).Tester(source);
    grade.value = undefined;
    try {
      while (!grade.value) {
        const { text, interruption } = await python.run({ source, batch: tester.batch() }, signal);
        signal.throwIfAborted();
        grade.value = tester.take(text + (interruption ? JSON.stringify({ failed: { message: interruption } }) : ""));
      }
    } finally {
      tester.free();
    }
    await show(grade.value);
  });
}

async function show({ log, cause, mishap }: Grade): Promise<void> {
  editor?.mark(undefined, mishap);
  model.lesson.forgetVerdict();
  if (current.value.name === FAILING) current.value = { ...current.value, name: "A log that failed before" };
  const formulation = model.lesson.formulation.value;
  if (log && (await open(log, { name: FAILING, origin: "shared", formulation })))
    model.lesson.miscounts.value = cause?.marks ?? [];
}

export function SolutionPane(): VNode {
  editor ??= new PythonEditor({ label: "Solution", hint: HINT, onEdit: keepSolution, onSubmit: test }, keptSolution());
  return (
    <div class="solution">
      <EditorBox editor={editor} />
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

function Feedback({ right, message, expected, returned, mishap, cause }: Grade): VNode {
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
      {mishap && <MishapText {...mishap} />}
      {cause && (
        <p>
          <strong>{cause.title}.</strong> {cause.effect} {cause.advice}
        </p>
      )}
    </>
  );
}
