// An editor's undo history for each document. Past its beginning, undoing brings back the document before.
import { history, historyKeymap, redo, undo } from "@codemirror/commands";
import { Compartment, type EditorState } from "@codemirror/state";
import { type EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { batch } from "@preact/signals";
import { edit, redoReplacing, shown, undoReplacing } from "../workspace.js";

export const undoAnything = (view: EditorView): boolean => undo(view) || undoReplacing();
export const redoAnything = (view: EditorView): boolean => redo(view) || redoReplacing();

const steps = new Compartment();
const WIDENED = new Map([
  [undo, undoAnything],
  [redo, redoAnything],
]) as Map<unknown, (view: EditorView) => boolean>;

export const UNDO = [
  steps.of(history()),
  keymap.of(historyKeymap.map((binding) => ({ ...binding, run: WIDENED.get(binding.run) ?? binding.run }))),
];

export class EditorStates {
  readonly #left = new Map<string, EditorState>();
  #id = "";

  /** Has the editor show this text of the document on show. Returns whether that changed anything. */
  show(view: EditorView, text: string, fresh: () => EditorState): boolean {
    const { id } = shown.peek();
    if (id === this.#id && view.state.doc.toString() === text) return false;
    this.#left.set(this.#id, view.state);
    const left = this.#left.get(id);
    this.#id = id;
    view.setState(left?.doc.toString() === text ? left : fresh());
    return true;
  }

  /** Hands a change to the workspace, for which the editor's content is now `text`. */
  edited(update: ViewUpdate, text: string, isPasted: boolean): void {
    const before = this.#id;
    batch(() => {
      edit(text, { isAnother: replacesAll(update), isPasted });
      this.#id = shown.peek().id;
    });
    if (this.#id === before) return;
    this.#left.set(before, update.startState);
    // One document's text must not be undone into another, which may be stored where the first is not.
    update.view.dispatch({ effects: steps.reconfigure([]) });
    update.view.dispatch({ effects: steps.reconfigure(history()) });
  }
}

/** Whether nothing is left of the earlier text, so that this is another one. */
function replacesAll({ changes, startState, transactions }: ViewUpdate): boolean {
  let kept = 0;
  changes.iterGaps((_from, _to, length) => {
    kept += length;
  });
  const isUndone = transactions.some((one) => one.isUserEvent("undo") || one.isUserEvent("redo"));
  return kept === 0 && startState.doc.length > 1 && !isUndone;
}
