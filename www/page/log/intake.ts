// The ways in for a log: paste anywhere, drop a file, or choose one.
import { isolateHistory, undo } from "@codemirror/commands";
import { load } from "../../engine/load.js";
import { MOST_TEXT_BYTES, textOf } from "../../engine/text.js";
import { focusSoon } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { blank, isBlank } from "../documents/shelf.js";
import { redoAnything, undoAnything } from "../documents/undo.js";
import { notRun } from "../program/recording.js";
import { isTestOutput, showTestOutput } from "../solution/pane.js";
import { compareFiles } from "../trace/compare.js";
import { current, isUntouched, open, replace, shown } from "../workspace.js";
import { editor, isEditable } from "./editor.js";

export const chooseFiles = (): void => document.querySelector<HTMLElement>("input[type=file]")?.click();

/** The log that was there stays under Open. */
export async function clearLog(): Promise<void> {
  if (!isBlank(shown.peek())) await replace(blank());
  focusSoon(".cm-content");
}

/** Several files are runs to compare. */
export function openFiles(files: File[]): void {
  if (files.length > 1) void compareFiles(files);
  else files.forEach(openFile);
}

/** Python's source is only shown, until someone presses Run. */
async function openFile(file: File): Promise<void> {
  const source = file.name.endsWith(".py") ? await textOf(file) : null;
  await open(source === null ? file : notRun({ source }), { name: file.name });
}

/**
 * In the editor it goes in at the caret. But two logs joined give figures that look right and are not, so a whole log
 * takes the place of one that has not been touched, and joins any other only with a word about it.
 */
async function take(pasted: string | Blob, isInEditor: boolean): Promise<unknown> {
  if (typeof pasted === "string" && isTestOutput(pasted)) return showTestOutput(pasted);
  const [{ state }, { text }] = [editor, current.peek()];
  const { from, to } = state.selection.main;
  // The log that makes way is not lost, so a text that is not understood can be opened and put right.
  const openAlone = (): Promise<boolean> => open(pasted, { insists: typeof pasted === "string" && text !== null });
  const hasOwnText = shown.peek().origin !== "example" && !isBlank(shown.peek());
  if (!isInEditor || !isEditable() || !hasOwnText || to - from === state.doc.length) return openAlone();
  if (typeof pasted !== "string" || state.doc.length + pasted.length > MOST_TEXT_BYTES) return openAlone();
  const isWholeLog = isLog(pasted);
  if (isUntouched() && from === to && (await isWholeLog)) return openAlone();
  editor.dispatch(editor.state.replaceSelection(pasted), {
    userEvent: "input.paste",
    scrollIntoView: true,
    annotations: isolateHistory.of("full"),
  });
  const joined = editor.state.doc;
  const part = (): unknown => {
    if (editor.state.doc === joined) undo(editor);
    return openAlone();
  };
  if (await isWholeLog)
    toast("The pasted log was added to the one that was here.", { action: { label: "Open it by itself", act: part } });
  return undefined;
}

/** Whether a text has calls of its own, and is no single line or word. */
async function isLog(text: string): Promise<boolean> {
  const log = await load({ later: [text], earlier: [], settings: { timeline: true, repair: true } });
  const { ok, events } = await log.ask("summary").finally(log.close);
  return ok && (events > 2 || (events > 0 && /\S\s+\S/.test(text)));
}

/** This is also how a user lets the page read the clipboard in the background. */
export async function readClipboard(isInEditor = false): Promise<void> {
  const textIn = (items: ClipboardItems) =>
    items.find(({ types }) => types.includes("text/plain"))?.getType("text/plain");
  const text = await (async () => textIn(await navigator.clipboard.read()))().catch(() => undefined);
  if (text) return void (await take(text.size > MOST_TEXT_BYTES ? text : await text.text(), isInEditor));
  if (shown.peek().origin === "example" || isBlank(shown.peek())) await clearLog();
  toast("There is no text on the clipboard that the page may read. Copy a log, and press Ctrl+V or ⌘V.");
}

const isInField = ({ target }: Event): boolean =>
  target instanceof Element && target.closest("input:not([type=range]), textarea, dialog, .code-editor") !== null;

export function acceptLogs(): void {
  const hint = (isOver: boolean): boolean => document.body.classList.toggle("dropping", isOver);
  addEventListener(
    "dragover",
    (event) => hint(Boolean(event.dataTransfer?.types.includes("Files"))) && event.preventDefault(),
  );
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || hint(false));
  const onDrop = (event: DragEvent): void => {
    hint(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length) event.preventDefault();
    openFiles(files);
  };

  let permission: PermissionStatus | undefined;
  navigator.permissions?.query({ name: "clipboard-read" as PermissionName }).then(
    (status) => {
      permission = status;
    },
    () => {},
  );
  const onPaste = (event: ClipboardEvent): void => {
    const { clipboardData, isTrusted } = event;
    // What a test has printed belongs in no field.
    if (!clipboardData || (isInField(event) && !isTestOutput(clipboardData.getData("text/plain")))) return;
    event.preventDefault();
    const isInEditor = event.composedPath().includes(editor.dom);
    // Cells copied from a spreadsheet come with a picture of themselves, so text goes first.
    if (!clipboardData.types.includes("text/plain")) [...clipboardData.files].slice(0, 1).forEach(openFile);
    // Taking a million lines from the event blocks the page, and their size cannot be known beforehand.
    else if (isTrusted && permission?.state === "granted") void readClipboard(isInEditor);
    else void take(clipboardData.getData("text/plain"), isInEditor);
  };
  // Ahead of the editor, which leaves alone what has been dealt with.
  addEventListener("drop", onDrop, { capture: true });
  addEventListener("paste", onPaste, { capture: true });
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    const act = event.shiftKey ? redoAnything : undoAnything;
    if (isUndo && !event.defaultPrevented && !isInField(event) && act(editor)) event.preventDefault();
  });
}
