// The log's editor. It outlives every change of layout, and so does its undo history.
import { isolateHistory, standardKeymap } from "@codemirror/commands";
import { EditorState, type Text, type Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { computed, effect, signal, untracked } from "@preact/signals";
import type { Fix, Line, Place } from "#wasm";
import { placeToShow } from "../../views/log/marks.js";
import { EditorStates, UNDO } from "../documents/undo.js";
import { TYPING } from "../typing.js";
import { current, model, shown } from "../workspace.js";
import { type Block, Blocks } from "./blocks.js";
import { marks } from "./decorations.js";

const START = { line: 1, column: 1 };

/** The blocks of a log that is too large to edit, and the one on show. */
const huge = computed(() => (current.value.text === null ? (current.value.input as Blob) : undefined));
export const blocks = computed(() => huge.value && new Blocks(huge.value));
export const block = signal<Block>();
/** The line with the caret, and the caret's index in it. */
export const caret = signal<{ line: Line; at: number }>();

export const isOnShow = signal(false);

/** Which of several runs is drawn depends on their figures, so an edit could put another in its place. */
export const isEditable = (): boolean => current.peek().text !== null && shown.peek().later.length === 1;

export const editor = new EditorView();
const states = new EditorStates();
/** What was last cut from the editor, and out of which document. */
let cut = { text: "", id: "" };

/** The part of a line from `from` to `to`, placed in the whole log. */
function lineAt(doc: Text, from: number, to: number): Line {
  const [own, start] = [doc.lineAt(from), block.peek()?.start ?? START];
  const column = (own.number === 1 ? start.column : 1) + [...doc.sliceString(own.from, from)].length;
  return { text: doc.sliceString(from, Math.min(to, own.to)), line: start.line + own.number - 1, column };
}

function offsetOf({ line, column }: Place): number {
  const [{ doc }, start] = [editor.state, block.peek()?.start ?? START];
  const { from, text, number } = doc.line(Math.max(1, Math.min(line - start.line + 1, doc.lines)));
  return from + [...text].slice(0, column - (number === 1 ? start.column : 1)).join("").length;
}

function onUpdate(update: ViewUpdate): void {
  const { docChanged, selectionSet, state } = update;
  if (selectionSet || docChanged) {
    const { from, to } = state.doc.lineAt(state.selection.main.head);
    caret.value = { line: lineAt(state.doc, from, to), at: state.selection.main.head - from };
  }
  if (docChanged) states.edited(update, state.doc.toString(), update.transactions.some(isPaste));
}

/** Lines that are only moved or copied within the log are none. */
function isPaste(transaction: Transaction): boolean {
  const [{ id }, { startState, changes }] = [shown.peek(), transaction];
  let [taken, added] = ["", ""];
  changes.iterChanges((from, to, _from, _to, inserted) => {
    [taken, added] = [taken + startState.sliceDoc(from, to), added + inserted.toString()];
  });
  if (transaction.isUserEvent("delete.cut")) cut = { text: taken, id };
  if (!transaction.isUserEvent("input.paste") && !transaction.isUserEvent("input.drop")) return false;
  return ![startState.doc.toString(), cut.id === id ? cut.text : ""].some((own) => own.includes(added.trim()));
}

function stateOf(text: string, part?: Block): EditorState {
  const extensions = [
    UNDO,
    keymap.of(standardKeymap),
    lineNumbers({ formatNumber: (number) => String(number + (part?.start.line ?? 1) - 1) }),
    placeholder("Paste a log, or type one:\n0:start:0\n0:end:6"),
    TYPING,
    EditorView.contentAttributes.of({ "aria-label": "Log", tabindex: "0" }),
    EditorState.readOnly.of(part !== undefined || !isEditable()),
    EditorView.updateListener.of(onUpdate),
    marks(lineAt),
  ];
  return EditorState.create({ doc: text, extensions });
}

function setText(text: string, part?: Block): void {
  block.value = part;
  if (!states.show(editor, text, () => stateOf(text, part))) return;
  caret.value = undefined;
  editor.dispatch({ effects: EditorView.scrollIntoView(0) });
}

export async function showBlock(wanted: number | Place): Promise<void> {
  const all = blocks.peek();
  const found = await all?.get(wanted);
  if (found && all === blocks.peek() && found.index !== block.peek()?.index) setText(found.text, found);
}

/** With `selects`, the word there gets the selection and the focus. */
export async function showPlace(place: Place, selects = false): Promise<void> {
  await showBlock(place);
  const anchor = offsetOf(place);
  const head = anchor + editor.state.sliceDoc(anchor, anchor + 200).search(/[\s,"']|$/);
  editor.dispatch({
    selection: selects ? { anchor, head } : undefined,
    effects: EditorView.scrollIntoView(anchor, { yMargin: 30 }),
  });
  if (selects) editor.focus();
}

export function applyFix({ from, to, insert }: Fix): void {
  const selection = { anchor: from + insert.length };
  editor.dispatch({
    changes: { from, to, insert },
    selection,
    annotations: isolateHistory.of("full"),
    scrollIntoView: true,
  });
  editor.focus();
}

export function followLog(): void {
  effect(() => {
    const { text } = current.value;
    if (text !== null) untracked(() => setText(text));
  });
  effect(() => {
    if (blocks.value) setText("", { index: -1, start: START, text: "" });
  });
  effect(() => {
    if (isOnShow.value && model.source.isPainted.value && block.value?.index === -1) void showBlock(0);
  });
  effect(() => {
    const place = placeToShow(model);
    // Finding a place in a huge log reads all that comes before it.
    if (place && isOnShow.value && !editor.hasFocus) void showPlace(place);
  });
}
