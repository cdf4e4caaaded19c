// What the buttons of a fault do on the page.
import { signal } from "@preact/signals";
import type { Remedies } from "../../views/log/problems.js";
import { current, reread } from "../workspace.js";
import { applyFix, isEditable, showPlace } from "./editor.js";

/** Which of its details the trace layout shows, if any. */
export const detail = signal<"requests" | "function" | "log" | "notes">();

async function inLog(act: () => unknown): Promise<void> {
  detail.value = "log";
  await new Promise(requestAnimationFrame);
  act();
}

export const remedies: Remedies = {
  reread,
  text: () => (isEditable() ? (current.peek().text as string) : undefined),
  edit: (fix) => inLog(() => applyFix(fix)),
  show: (place) => inLog(() => showPlace(place, true)),
};
