// What all of the page's editors share.
import { EditorView } from "@codemirror/view";

/** The editor scrolls the page too, and on a phone that must not jump to it unless someone is typing there. */
function holdPage(editor: EditorView): boolean {
  const top = scrollY;
  if (!editor.hasFocus) queueMicrotask(() => scrollTo({ top }));
  return false;
}

/** A phone's keyboard can type a whole text in one go. The browser would take it line by line, which takes seconds. */
function insertAtOnce({ inputType, data }: InputEvent, editor: EditorView): boolean {
  const range = getSelection()?.getRangeAt(0);
  if (inputType !== "insertText" || !data || data.length < 2 || !range || editor.state.readOnly) return false;
  const [from, to] = [
    editor.posAtDOM(range.startContainer, range.startOffset),
    editor.posAtDOM(range.endContainer, range.endOffset),
  ];
  const insert = editor.state.toText(data);
  // That is how such a keyboard pastes.
  const userEvent = insert.lines > 1 && matchMedia("(pointer: coarse)").matches ? "input.paste" : "input";
  editor.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, userEvent });
  return true;
}

export const TYPING = [
  EditorView.lineWrapping,
  EditorView.scrollHandler.of(holdPage),
  EditorView.domEventHandlers({ beforeinput: insertAtOnce }),
];
