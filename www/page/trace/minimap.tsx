// The whole trace in small, with the current viewport marked. Pressing or dragging moves the viewport there.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { useAnswer, useWatch } from "../../state/model.js";
import { fitted } from "../../state/viewport.js";
import { useSize } from "../../ui/size.js";
import { paintRow } from "../../views/chart/bars.js";
import { readPalette } from "../../views/chart/palette.js";
import { Pen } from "../../views/chart/pen.js";
import { toPicture } from "../../views/chart/scene.js";
import { model } from "../workspace.js";

const MOST_ROWS = 15;

export function Minimap(): VNode {
  const { source, view } = model;
  const [box, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const size = useSize(box, false);
  const picture = useAnswer(async (log) => {
    const [layout, { width }] = [view.layout.value, size.value];
    if (!source.isPainted.value || layout?.log !== log || !width) return undefined;
    const each = Math.max(Math.floor(MOST_ROWS / layout.tracks.length), layout.hasStrip ? 0 : 2);
    const tracks = layout.tracks
      .slice(0, MOST_ROWS)
      .map(({ index }) => ({ track: index, depths: { start: 0, end: each > 1 ? each : 0 } }));
    const region = { from: 0, to: view.length.value, zoom: width / view.length.value / 2, tracks };
    const { rows } = toPicture(await log.ask("scene", { ...view.current.peek(), search: view.search.value }, region));
    return { region, rows: rows.filter(({ row }) => row > 0 === each > 1) };
  });
  useWatch(() => {
    const [shown, { width, height }, element] = [picture.value, size.value, canvas.current as HTMLCanvasElement];
    void view.restyled.value;
    element.hidden = !shown;
    if (!shown) return;
    const pen = new Pen(element, readPalette(element, 1), { unit: 1, gutter: 0 }, shown.region, width);
    const each = Math.floor(height / shown.rows.length);
    pen.clear(width, height);
    for (const [at, row] of shown.rows.entries())
      paintRow(pen, row, { top: at * each, height: each, radius: 0, labels: 0 });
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
      {view.isZoomed.value && (
        <div class="window" style={{ left: `${(100 * from) / length}%`, width: `${(100 * (to - from)) / length}%` }} />
      )}
    </div>
  );
}
