// How many requests take how long. A click, a drag or the arrow keys select some to compare.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Kinds } from "#wasm";
import { useAnswer, useModel } from "../../state/model.js";
import { clamp } from "../../state/viewport.js";

/** It is there while the view is about requests. */
export function useKinds(): Kinds | undefined {
  const { view } = useModel();
  return useAnswer((log) =>
    view.group.value || view.request.value !== undefined ? log.ask("kinds", view.focus.value) : undefined,
  ).value;
}

export function Histogram({ kinds: { listed, present, histogram: bins } }: { kinds: Kinds }): VNode {
  const { view } = useModel();
  /** The bin at which a selection began, and the one that it has reached. */
  const [ends, isDragged] = [useSignal([0, 0]), useSignal(false)];
  const [first, last] = ends.value.map((end) => Math.min(end, bins.length - 1)).sort((a, b) => a - b);
  const select = (...both: number[]): void => {
    ends.value = both;
    if (!bins.slice(Math.min(...both), Math.max(...both) + 1).some(({ height }) => height)) return;
    const lengths = { start: bins[Math.min(...both)].lengths.start, end: bins[Math.max(...both)].lengths.end };
    view.compare({ kind: listed[present].name, lengths });
  };
  const under = ({ clientX, currentTarget }: PointerEvent): number => {
    const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
    return clamp(Math.floor(((clientX - left) / width) * bins.length), 0, bins.length - 1);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [by, [from, to]] = [{ ArrowLeft: -1, ArrowRight: 1 }[event.key], ends.value];
    if (event.key === "Escape") view.compare({ kind: listed[present].name });
    if (!by) return;
    event.preventDefault();
    const filled = bins.flatMap(({ height }, at) => (height && by * (at - to) > 0 ? [at] : []));
    const next = filled.at(Math.min(by, 0)) ?? Math.min(to, bins.length - 1);
    select(event.shiftKey ? Math.min(from, bins.length - 1) : next, next);
  };
  return (
    <div
      class="histogram"
      part="histogram"
      role="slider"
      tabIndex={0}
      aria-label="Requests by duration. Click, drag, or use the arrow keys with Shift, to compare some with the typical ones."
      aria-valuenow={last}
      aria-valuemax={bins.length - 1}
      aria-valuetext={bins[Math.min(ends.value[1], bins.length - 1)].words}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        [ends.value, isDragged.value] = [[under(event), under(event)], true];
      }}
      onPointerMove={(event) => {
        if (isDragged.value) ends.value = [ends.value[0], under(event)];
      }}
      onPointerUp={() => isDragged.value && select(...ends.value)}
      onLostPointerCapture={() => {
        isDragged.value = false;
      }}
    >
      {bins.map(({ lengths, words, label, height, members, hasFailed, hasDrawn }, at) => (
        <div
          key={lengths.start}
          class={`${hasDrawn ? "drawn" : ""} ${(isDragged.value ? first <= at && at <= last : members) ? "chosen" : ""}`}
          title={words}
          data-label={label}
        >
          {hasFailed && "⚠"}
          {height > 0 && <div style={{ "--height": height, "--members": members }} />}
        </div>
      ))}
    </div>
  );
}
