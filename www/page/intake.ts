// The ways in for a log: paste anywhere, drop a file, or choose one.
import { button, h } from "../view/dom.js";
import { fitsEditor } from "../view/editor.js";
import { toast } from "./notices.js";
import type { Workspace } from "./workspace.js";

export function fileButton(workspace: Workspace): HTMLElement {
  const onchange = (): void => {
    const file = input.files?.[0];
    if (file) void workspace.open(file, file.name);
    // So that the same file can be chosen again after it has changed.
    input.value = "";
  };
  const input = h("input", { type: "file", hidden: true, onchange });
  return h(
    "span",
    {},
    button("Open file", () => input.click()),
    input,
  );
}

export function acceptDrops(workspace: Workspace): void {
  const hasFiles = (event: DragEvent): boolean => Boolean(event.dataTransfer?.types.includes("Files"));
  const hint = (isOver: boolean): boolean => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => hint(hasFiles(event)) && event.preventDefault());
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || hint(false));
  addEventListener("drop", (event) => {
    hint(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void workspace.open(file, file.name);
  });
}

/** Returns a Paste button, which is also how a user lets the page read the clipboard in the background. */
export function acceptPastes(workspace: Workspace, box: HTMLTextAreaElement): HTMLElement {
  let permission: PermissionStatus | undefined;
  navigator.permissions?.query({ name: "clipboard-read" as PermissionName }).then(
    (status) => {
      permission = status;
    },
    () => {},
  );
  const isPartOfBox = (target: unknown): boolean =>
    target === box && box.selectionEnd - box.selectionStart < box.value.length;

  /** Returns whether the browser should go on to put the text into the box, as it does with any small paste. */
  const take = (text: string, target: unknown): boolean => {
    if (target === box && fitsEditor(text)) {
      if (!isPartOfBox(target)) workspace.settings = {};
      return true;
    }
    const whole = isPartOfBox(target)
      ? box.value.slice(0, box.selectionStart) + text + box.value.slice(box.selectionEnd)
      : text;
    if (whole) void workspace.open(whole);
    return false;
  };

  const readInBackground = async (target: unknown): Promise<void> => {
    try {
      const items = await navigator.clipboard.read();
      const text = await items.find(({ types }) => types.includes("text/plain"))?.getType("text/plain");
      if (!text) return toast("There is no text on the clipboard.");
      if (text.size > 1 << 20) {
        const [before, after] = isPartOfBox(target)
          ? [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)]
          : ["", ""];
        return void workspace.open(new Blob([before, text, after]));
      }
      const small = await text.text();
      // Unlike setting the value, this keeps the box's undo history.
      if (take(small, target)) document.execCommand("insertText", false, small);
    } catch {
      toast("The browser did not let the page read the clipboard. Press Ctrl+V or ⌘V instead.");
    }
  };

  addEventListener("paste", (event) => {
    const { target, clipboardData, isTrusted } = event;
    if (
      !clipboardData ||
      (target !== box && target instanceof Element && target.closest("input:not([type=range]), textarea"))
    )
      return;
    // Cells copied from a spreadsheet come with a picture of themselves, so text goes first.
    const file = clipboardData.types.includes("text/plain") ? undefined : clipboardData.files[0];
    if (file) void workspace.open(file, file.name);
    // Taking a million lines from the event blocks the page, and their size cannot be known beforehand.
    else if (isTrusted && permission?.state === "granted") void readInBackground(target);
    else if (take(clipboardData.getData("text/plain"), target)) return;
    event.preventDefault();
  });
  return button("Paste", () => readInBackground(null), { hidden: !navigator.clipboard?.read });
}
