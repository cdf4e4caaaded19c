// The line between two panes, which can be dragged or moved by the arrow keys.
import type { Signal } from "@preact/signals";
import type { VNode } from "preact";

interface Props {
  label: string;
  /** What percentage of their parent the second pane takes. */
  share: Signal<number>;
  isUpright: boolean;
}

export function Divider({ label, share, isUpright }: Props): VNode {
  const set = (percent: number): void => {
    share.value = Math.min(75, Math.max(10, percent));
  };
  const onPointerMove = ({ target, pointerId, clientX, clientY }: PointerEvent): void => {
    const line = target as HTMLElement;
    if (!line.hasPointerCapture(pointerId)) return;
    const { right, width, bottom, height } = (line.parentElement as HTMLElement).getBoundingClientRect();
    set(100 * (isUpright ? (right - clientX) / width : (bottom - clientY) / height));
  };
  const onKeyDown = ({ key }: KeyboardEvent): void =>
    set(share.value + ({ ArrowLeft: 3, ArrowUp: 3, ArrowRight: -3, ArrowDown: -3 }[key] ?? 0));
  return (
    <hr
      class="divider"
      tabIndex={0}
      aria-label={label}
      aria-orientation={isUpright ? "vertical" : "horizontal"}
      aria-valuenow={Math.round(share.value)}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
    />
  );
}
