// An editor for code, which can mark the line that runs and the line that failed.
import { indentWithTab, standardKeymap } from "@codemirror/commands";
import { indentOnInput, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import { Compartment, EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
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

const KEYWORDS =
  /^(if|else|for|while|return|break|continue|class|struct|impl|public|private|pub|new|import|function|func|fn|var|let|const|mut|match|auto|range|of|in)$/;
const PYTHON = StreamLanguage.define(python);
/** Enough of any language with braces. */
const BRACES = StreamLanguage.define({
  token(stream) {
    if (stream.match(/^\/\/.*|^\/\*.*?\*\//) || (stream.sol() && stream.match(/^\s*(\/\*|\*( |\/|$)).*/)))
      return "comment";
    if (stream.match(/^"(\\.|[^"])*"|^'(\\.|[^'])*'/)) return "string";
    if (stream.match(/^\d[\w.]*/)) return "number";
    if (!stream.match(/^\w+/)) stream.next();
    return KEYWORDS.test(stream.current()) ? "keyword" : null;
  },
});
const syntax = new Compartment();

const mark = StateEffect.define<DecorationSet>();
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (set, { effects, docChanged }) =>
    effects.find((one) => one.is(mark))?.value ?? (docChanged ? Decoration.none : set),
  provide: (field) => EditorView.decorations.from(field),
});

export class CodeEditor {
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

  highlightAs(isPython: boolean): void {
    const wanted = isPython ? PYTHON : BRACES;
    if (syntax.get(this.view.state) !== wanted) this.view.dispatch({ effects: syntax.reconfigure(wanted) });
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
      syntax.of(PYTHON),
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
