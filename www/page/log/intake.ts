// The ways in for a log: paste anywhere, drop a file, or choose one.
import { undo } from "@codemirror/commands";
import { MOST_TEXT_BYTES, textOf } from "../../engine/text.js";
import { toast } from "../../ui/toast.js";
import { notRun } from "../program/recording.js";
import { compare, runOf } from "../trace/compare.js";
import { current, open } from "../workspace.js";
import { editor } from "./editor.js";

/** Two files are two runs to compare. */
export function openFiles(files: File[]): void {
  if (files.length === 2) compare(runOf(files[0]), runOf(files[1]));
  else if (files.length > 2) toast("Open one file, or two to compare them.");
  else files.forEach(openFile);
}

/** Python's source is only shown, until someone presses Run. */
async function openFile(file: File): Promise<void> {
  const source = file.name.endsWith(".py") ? await textOf(file) : null;
  await open(source === null ? file : notRun(source), { name: file.name });
}

/** In the editor it goes in at the caret, unless that would put it into an untouched example. */
function take(pasted: string | Blob, isInEditor: boolean): void {
  const [{ state }, { text, origin }] = [editor, current.value];
  const { from, to } = state.selection.main;
  const isPart = isInEditor && text !== null && origin !== "example" && to - from < text.length;
  // A log that is kept loses nothing by making way, and a text that is not understood can then be put right.
  if (!isPart) void open(pasted, { insists: typeof pasted === "string" && text !== null });
  else if (typeof pasted === "string" && text.length + pasted.length <= MOST_TEXT_BYTES)
    editor.dispatch(state.replaceSelection(pasted), { userEvent: "input.paste", scrollIntoView: true });
  else void open(new Blob([text.slice(0, from), pasted, text.slice(to)]));
}

/** This is also how a user lets the page read the clipboard in the background. */
export async function readClipboard(isInEditor = false): Promise<void> {
  try {
    const items = await navigator.clipboard.read();
    const text = await items.find(({ types }) => types.includes("text/plain"))?.getType("text/plain");
    if (text) take(text.size > MOST_TEXT_BYTES ? text : await text.text(), isInEditor);
    else toast("There is no text on the clipboard.");
  } catch {
    toast("The browser did not let the page read the clipboard. Press Ctrl+V or ⌘V instead.");
  }
}

const isInField = ({ target }: Event): boolean =>
  target instanceof Element && target.closest("input:not([type=range]), textarea, dialog, .python") !== null;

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
    if (!clipboardData || isInField(event)) return;
    event.preventDefault();
    const isInEditor = event.composedPath().includes(editor.dom);
    // Cells copied from a spreadsheet come with a picture of themselves, so text goes first.
    if (!clipboardData.types.includes("text/plain")) [...clipboardData.files].slice(0, 1).forEach(openFile);
    // Taking a million lines from the event blocks the page, and their size cannot be known beforehand.
    else if (isTrusted && permission?.state === "granted") void readClipboard(isInEditor);
    else take(clipboardData.getData("text/plain"), isInEditor);
  };
  // Ahead of the editor, which leaves alone what has been dealt with.
  addEventListener("drop", onDrop, { capture: true });
  addEventListener("paste", onPaste, { capture: true });
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z" && !event.shiftKey;
    if (isUndo && !event.defaultPrevented && !isInField(event) && undo(editor)) event.preventDefault();
  });
}
