// One modal dialog at a time.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { Button } from "./controls.js";

const shown = signal<{ title: string; content: VNode; isWide: boolean }>();
const element = (): HTMLDialogElement | null => document.querySelector("dialog");

export const isDialogOpen = (): boolean => element() !== null;
export const closeDialog = (): void => element()?.close();

export function showDialog(title: string, content: VNode, { isWide = false } = {}): void {
  shown.value = { title, content, isWide };
}

export function Dialog(): VNode | null {
  if (!shown.value) return null;
  const { title, content, isWide } = shown.value;
  return (
    <dialog
      aria-label={title}
      class={isWide ? "wide" : ""}
      ref={(dialog) => queueMicrotask(() => dialog?.open || dialog?.showModal())}
      onClose={() => {
        shown.value = undefined;
      }}
    >
      <div class="stack">
        <div class="controls">
          <h2 class="grow">{title}</h2>
          <Button onClick={closeDialog}>Close</Button>
        </div>
        {content}
      </div>
    </dialog>
  );
}
