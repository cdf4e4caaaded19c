// The chart by keyboard. The keys act only while it has the focus.
import type { Call, Direction } from "../../engine/answers.js";
import { type Model, whole } from "../model.js";
import { around, panned, zoomed } from "../viewport.js";

export const KEY_HELP =
  "Arrow keys walk from call to call. Plus and minus zoom, Shift with an arrow pans, 0 shows everything. " +
  "Enter zooms to the call, R takes it as the range, C folds its track, Escape clears.";

const WALKS: Record<string, [Direction, string]> = {
  ArrowLeft: ["earlier", "No earlier call at this depth."],
  ArrowRight: ["later", "No later call at this depth."],
  ArrowUp: ["caller", "It has no caller."],
  ArrowDown: ["callee", "It calls nothing."],
};

/** Around the selected call if that is in view, and else around the middle. */
export function zoom(model: Model, factor: number): void {
  const { view, layout, selected } = model.state;
  const part = selected?.call ? ((selected.call.from + selected.call.to) / 2 - view.from) / (view.to - view.from) : -1;
  model.set({ view: zoomed(view, factor, part >= 0 && part <= 1 ? part : 0.5, layout.length) });
}

export function toggleTrack(model: Model, track: number): void {
  const collapsed = new Set(model.state.collapsed);
  if (!collapsed.delete(track)) collapsed.add(track);
  model.set({ collapsed });
}

export function listenToKeys(model: Model, canvas: HTMLElement, announce: (text: string) => void): void {
  // Each walk starts from where the last one ended, however fast the keys come.
  let walking = Promise.resolve();
  const walk = async (direction: Direction, deadEnd: string): Promise<void> => {
    const { log, selected, quiz } = model.state;
    const id = selected?.call ? await model.attempt(log?.ask("walk", selected.call.id, direction)) : 0;
    const call = id === undefined ? undefined : await model.select(id);
    announce(call ? spoken(call, quiz) : deadEnd);
  };

  canvas.addEventListener("keydown", (event) => {
    const { view, layout, selected, merged, quiz, range } = model.state;
    const { key, shiftKey } = event;
    const call = selected?.call;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (shiftKey && (key === "ArrowLeft" || key === "ArrowRight")) {
      model.set({ view: panned(view, key === "ArrowLeft" ? -0.25 : 0.25, layout.length) });
    } else if (key in WALKS) walking = walking.then(() => walk(...WALKS[key]));
    else if (key === "+" || key === "=") zoom(model, 2);
    else if (key === "-") zoom(model, 0.5);
    else if (key === "0") model.set({ view: whole(layout) });
    else if (key === "Enter" && call) model.set({ view: around(call, layout.length) });
    else if (key.toLowerCase() === "r" && call && !merged && !quiz) model.narrow({ from: call.from, to: call.to });
    else if (key.toLowerCase() === "c" && call) toggleTrack(model, call.track);
    else if (key === "Escape" && selected) model.set({ selected: null });
    else if (key === "Escape" && range) model.narrow(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}

function spoken(call: Call, hidesFigures: boolean): string {
  const figures = hidesFigures ? "" : ` Exclusive ${call.exclusive}, total ${call.total}.`;
  return `${call.label}, ${call.when}, depth ${call.depth}.${figures}`;
}
