// The whole chart in small, with the viewport marked. Pressing or dragging moves the viewport there.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { useAnswer, useWatch } from "../../state/model.js";
import { fitted } from "../../state/viewport.js";
import { useSize } from "../../ui/size.js";
import { Painter } from "../../views/chart/paint.js";
import { model } from "../workspace.js";

export function Minimap(): VNode {
  const { view } = model;
  const [box, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const size = useSize(box, false);
  const scene = useAnswer((log) => {
    const { width, height } = size.value;
    return log.ask("minimap", { ...view.layoutParts.value, search: view.search.value }, { width, height });
  });
  useWatch(() => {
    const [shown, { width, height }] = [scene.value, size.peek()];
    void view.restyled.value;
    if (shown && canvas.current) new Painter(canvas.current).paint(shown, width, height, 1);
  });

  const [{ from, to }, length] = [view.viewport.value, view.length.value];
  const moveTo = ({ buttons, pointerId, clientX }: PointerEvent): void => {
    if (!buttons || !box.current) return;
    const { left, width } = box.current.getBoundingClientRect();
    box.current.setPointerCapture(pointerId);
    view.zoomTo(fitted(((clientX - left) / width) * length - (to - from) / 2, to - from, length));
  };
  // The chart's keys do all that it does, so it is hidden from assistive technology.
  return (
    <div class="minimap" aria-hidden="true" ref={box} onPointerDown={moveTo} onPointerMove={moveTo}>
      <canvas ref={canvas} />
      <div class="window" style={{ left: `${(100 * from) / length}%`, width: `${(100 * (to - from)) / length}%` }} />
    </div>
  );
}
