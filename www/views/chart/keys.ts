// The chart by keyboard. The keys act only while it has the focus.
import type { Signal } from "@preact/signals";
import type { Call, Direction } from "#wasm";
import type { Model } from "../../state/model.js";
import { panned } from "../../state/viewport.js";

export const KEY_HELP =
  "Arrow keys walk from call to call. Plus and minus zoom, Shift with an arrow pans, 0 shows everything. " +
  "Enter zooms to the call, R takes it as the range, C folds its track, H hides its function, Escape clears.";

const WALKS: Record<string, [Direction, string]> = {
  ArrowLeft: ["earlier", "No earlier call at this depth."],
  ArrowRight: ["later", "No later call at this depth."],
  ArrowUp: ["caller", "It has no caller."],
  ArrowDown: ["callee", "It calls nothing."],
};

/** A range is a stretch of the timeline, and would change the figures that a quiz asks for. */
export const takesRange = ({ view, lesson }: Model): boolean => !view.isMerged.value && !lesson.hidesFigures.value;

export function listenToKeys(
  model: Model,
  canvas: HTMLElement,
  voice: Signal<string>,
  inTurn: (act: () => unknown) => void,
): void {
  const { source, view, lesson } = model;
  const walk = async (direction: Direction, deadEnd: string): Promise<void> => {
    const from = view.selected.value?.call;
    const id = from ? await source.ask((log) => log.ask("walk", view.current.value, from.id, direction)) : 0;
    const call = id === undefined ? undefined : await view.select(id);
    voice.value = call ? spoken(call, model) : deadEnd;
  };
  const onCall = (act: (call: Call) => unknown): void =>
    inTurn(() => view.selected.value?.call && act(view.selected.value.call));

  canvas.addEventListener("keydown", (event) => {
    const [{ key, shiftKey }, length] = [event, view.length.value];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (shiftKey && (key === "ArrowLeft" || key === "ArrowRight"))
      view.zoomTo(panned(view.viewport.value, key === "ArrowLeft" ? -0.25 : 0.25, length));
    else if (key in WALKS) inTurn(() => walk(...WALKS[key]));
    else if (key === "+" || key === "=") view.zoomBy(2);
    else if (key === "-") view.zoomBy(0.5);
    else if (key === "0") view.zoomTo();
    else if (key === "Enter") onCall((call) => view.enter(call));
    else if (key.toLowerCase() === "r" && takesRange(model)) onCall((call) => view.narrow(call));
    else if (key.toLowerCase() === "c") onCall((call) => view.toggleTrack(call.track));
    else if (key.toLowerCase() === "h" && !lesson.hidesFigures.value) onCall((call) => view.hide(call.function));
    else if (key === "Escape" && view.selected.value) view.selected.value = undefined;
    else if (key === "Escape" && view.range.value) void view.narrow();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}

function spoken(call: Call, { view, lesson }: Model): string {
  const figures = lesson.hidesFigures.value ? "" : ` ${view.term} ${call.times[0]}, total ${call.times[1]}.`;
  return `${call.label}, ${call.when}, depth ${call.depth}.${figures}`;
}
