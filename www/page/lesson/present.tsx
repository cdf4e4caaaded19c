// Present: the same layout in large type, on the whole screen.
import { effect, signal } from "@preact/signals";
import type { VNode } from "preact";
import { Button } from "../../ui/controls.js";
import { closeDialog, isDialogOpen } from "../../ui/dialog.js";

export const isPresenting = signal(false);

function present(isOn: boolean): void {
  isPresenting.value = isOn;
  // Where full screen is refused, the large type is still worth having.
  if (isOn) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}

/** Esc closes a dialog first. On the whole screen the browser keeps that key to itself, and only leaves. */
function onEscape(): void {
  if (isDialogOpen()) closeDialog();
  else present(false);
}

export function followPresenting(): void {
  effect(() => void document.documentElement.classList.toggle("presenting", isPresenting.value));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || onEscape());
  addEventListener("keydown", ({ key }) => key === "Escape" && !isDialogOpen() && present(false));
}

export function PresentButton(): VNode {
  return (
    <Button class="present" onClick={() => present(!isPresenting.value)}>
      {isPresenting.value ? "Exit presentation" : "Present"}
    </Button>
  );
}
