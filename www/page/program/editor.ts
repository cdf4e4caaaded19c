// An editor for Python, which can mark the line that runs and the line that failed.
import { indentWithTab, standardKeymap } from "@codemirror/commands";
import { indentOnInput, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { ProgramError } from "#wasm";
import { TYPING } from "../typing.js";

interface Options {
  label: string;
  hint: string;
  /** Its undo history, with the keys. */
  undo: Extension;
  onEdit(update: ViewUpdate): void;
  /** Ctrl+Enter. */
  onSubmit(): unknown;
}

const mark = StateEffect.define<DecorationSet>();
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (set, { effects, docChanged }) =>
    effects.find((one) => one.is(mark))?.value ?? (docChanged ? Decoration.none : set),
  provide: (field) => EditorView.decorations.from(field),
});

export class PythonEditor {
  readonly view = new EditorView();
  readonly #options: Options;

  constructor(options: Options) {
    this.#options = options;
  }

  get source(): string {
    return this.view.state.doc.toString();
  }

  mark(running: number | undefined, error: ProgramError | undefined): void {
    const { doc } = this.view.state;
    const at = (line: number | undefined, attributes: Record<string, string>) =>
      line && line <= doc.lines ? [Decoration.line({ attributes }).range(doc.line(line).from)] : [];
    const lines = [
      ...at(running, { class: "runs" }),
      ...at(error?.line, { class: "fails", "data-message": error?.message ?? "" }),
    ];
    const shown = lines.slice(0, 1).map(({ from }) => EditorView.scrollIntoView(from, { yMargin: 50 }));
    this.view.dispatch({ effects: [mark.of(Decoration.set(lines, true)), ...shown] });
  }

  stateOf(doc: string): EditorState {
    const { label, hint, undo, onEdit, onSubmit } = this.#options;
    const submit = { key: "Mod-Enter", run: () => Boolean(onSubmit()) };
    const extensions = [
      TYPING,
      undo,
      keymap.of([submit, indentWithTab, ...standardKeymap]),
      lineNumbers(),
      placeholder(hint),
      StreamLanguage.define(python),
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      marks,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit(update)),
    ];
    return EditorState.create({ doc, extensions });
  }
}
