// "Test my solution". Rust makes the logs and judges the outcomes. The sandbox runs the code in between, or the student.
import worker from "built:javascript-worker";
import { history, historyKeymap } from "@codemirror/commands";
import { keymap } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Grade } from "#wasm";
import { core } from "../../engine/load.js";
import { Sandbox } from "../../sandbox/sandbox.js";
import { Button, CopyButton } from "../../ui/controls.js";
import { toast } from "../../ui/toast.js";
import { FIRST_EXAMPLE } from "../examples.js";
import { study } from "../lesson/study.js";
import { Activity, EditorBox, StartButton } from "../program/controls.js";
import { CodeEditor } from "../program/editor.js";
import { startPython } from "../program/python.js";
import { inSandbox } from "../program/work.js";
import { download } from "../share/download.js";
import { forget, isOwn, type Kept, keep, kept } from "../storage/kept.js";
import { layout, model, open, tellNoRoom } from "../workspace.js";
import { fileOf, HARNESSES, type Harness } from "./harness.js";
import { type Language, languageOf } from "./language.js";
import { Feedback, grade, showGrade } from "./verdict.js";

const HINT = "class Solution:\n    def exclusiveTime(self, n: int, logs: List[str]) -> List[int]:\n        …";
// Nothing counts its lines, and an endless loop fills memory fast.
const javaScript = new Sandbox({ language: "JavaScript", load: async () => ({ worker }), quietSeconds: 2 });

/** None while the box is empty. */
const language = signal<Language>();
/** For the code that was last tested, where the student has to run it. */
const file = signal<Harness & { text: string }>();
let editor: CodeEditor | undefined;
/** The entry that the editor's text is kept as, or came from. */
let keptId: string | undefined;

/** A verdict and a file are of the code that was tested. */
function startAfresh(): void {
  const source = editor?.source ?? "";
  [grade.value, file.value, language.value] = [undefined, undefined, source.trim() ? languageOf(source) : undefined];
  // An editor takes no change while it is in the middle of one.
  queueMicrotask(() => editor?.highlightAs(language.value === "Python"));
}

function onEdit(): void {
  const source = editor?.source ?? "";
  startAfresh();
  if (source.trim()) {
    const id = keep({ version: 3, log: source, isSolution: true }, keptId);
    if (!id) tellNoRoom();
    keptId = id ?? keptId;
  } else if (keptId && isOwn(keptId)) forget(keptId);
}

/** With no entry, the editor starts on this tab's own solution, or else on the latest. */
function solutionEditor(entry?: Kept): CodeEditor {
  if (editor && !entry) return editor;
  const solutions = kept.peek().filter(({ isSolution }) => isSolution);
  const { id, log = "" } = entry ?? solutions.find(({ id }) => isOwn(id)) ?? solutions[0] ?? {};
  const undo = [history(), keymap.of(historyKeymap)];
  editor ??= new CodeEditor({ label: "Solution", hint: HINT, undo, onEdit, onSubmit: test });
  editor.view.setState(editor.stateOf(log));
  keptId = id;
  startAfresh();
  return editor;
}

/** It stands beside a log that can be read, and would give a quiz away. */
export async function showSolution(entry?: Kept): Promise<void> {
  const { ok, program } = model.source.summary.peek() ?? {};
  if (!ok || program || model.lesson.quiz.peek())
    await open(FIRST_EXAMPLE.log, { name: FIRST_EXAMPLE.name, origin: "example" });
  solutionEditor(entry);
  [layout.value, study.value] = ["lesson", "solution"];
}

/** Not the file that prints it, which has these words in quotes. */
export const isTestOutput = (text: string): boolean =>
  /^[^"\n]{0,80}exclusive-time: your solution is (right|wrong)/m.test(text.slice(-20_000));

export async function showTestOutput(text: string): Promise<void> {
  await showSolution();
  const found = (await core()).gradePrinted(editor?.source ?? "", text);
  if (found) await showGrade(found);
}

function refuse(message: string): void {
  grade.value = { right: false, message } as Grade;
}

async function test(): Promise<void> {
  const [source, own] = [editor?.source ?? "", language.value ?? "Python"];
  const harness = HARNESSES[own];
  grade.value = undefined;
  if (own === "Python") return inSandbox("Testing…", startPython, testIn);
  if (own === "JavaScript") return inSandbox("Testing…", async () => javaScript, testIn);
  if (!harness) {
    const remedy = own === "TypeScript" ? "Remove its types" : "Run it on the log above, and use Check an answer";
    return refuse(`This looks like ${own}. The page tests Python, JavaScript, Java, C++, Go and Rust. ${remedy}.`);
  }
  const text = fileOf(harness, source, (await core()).harnessLogs());
  if (text) file.value = { ...harness, text };
  else refuse("There is no function to test. It takes n and the logs, and returns the array.");
}

async function testIn(sandbox: Sandbox, signal: AbortSignal): Promise<void> {
  const source = editor?.source ?? "";
  const tester = new (await core()).Tester(source);
  let found: Grade | undefined;
  try {
    while (!found) {
      const { text, interruption } = await sandbox.run({ source, batch: tester.batch() }, signal);
      signal.throwIfAborted();
      found = tester.take(text + (interruption ? JSON.stringify({ failed: { message: interruption } }) : ""));
    }
  } finally {
    tester.free();
  }
  if (editor?.source !== source) return toast("The solution was edited while it was being tested. Press Test again.");
  editor.mark(undefined, found.error);
  await showGrade(found);
}

export function SolutionPane(): VNode {
  return (
    <div class="solution">
      <EditorBox editor={solutionEditor()} />
      <div class="stack scrolls">
        <div class="controls">
          <StartButton onClick={test}>Test</StartButton>
          <span class="muted">{language.value}</span>
          <Activity />
        </div>
        <div class="feedback" aria-live="polite">
          {grade.value && <Feedback {...grade.value} />}
          {!grade.value && !file.value && (
            <p class="muted">
              Paste your solution to the exercise (LeetCode 636). If it fails, you see the smallest log that shows why.
              Python and JavaScript are run here, on this machine. For Java, C++, Go and Rust you get a file to run.
            </p>
          )}
        </div>
        {file.value && <FileToRun {...file.value} />}
      </div>
    </div>
  );
}

function FileToRun({ name, command, text }: Harness & { text: string }): VNode {
  const onInput = ({ currentTarget: box }: { currentTarget: HTMLTextAreaElement }): void => {
    const message =
      "That is not what the test prints. If it is the compiler's error, mend the code and press Test again.";
    if (isTestOutput(box.value)) void showTestOutput(box.value);
    else if (box.value.trim()) refuse(message);
  };
  return (
    <>
      <p>
        {name} has your solution and its test. Run it in any online compiler, or with <code>{command}</code>.
      </p>
      <div class="controls">
        <CopyButton text={() => text}>{`Copy ${name}`}</CopyButton>
        <Button onClick={() => download(name, () => new Blob([text]))}>Download</Button>
      </div>
      <textarea
        aria-label="What it printed"
        placeholder="Then paste here what it printed."
        rows={2}
        onInput={onInput}
      />
      <details>
        <summary>Show the file</summary>
        <textarea aria-label={name} readOnly rows={10} wrap="off" value={text} />
      </details>
    </>
  );
}
