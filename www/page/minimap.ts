// The whole trace in small, with the current view marked. Pressing or dragging moves the view there.
import { paintRow } from "../view/chart/bars.js";
import { readPalette } from "../view/chart/palette.js";
import { Pen } from "../view/chart/pen.js";
import { toPicture } from "../view/chart/scene.js";
import { h } from "../view/dom.js";
import { type Model, whole } from "../view/model.js";
import { fitted, isWhole } from "../view/viewport.js";

const [HEIGHT, MOST_ROWS] = [36, 18];
/** A shorter log fits the chart, and needs a map only when zoomed. */
const MAPPED_EVENTS = 50;

export function minimap(model: Model): HTMLElement {
  const [canvas, frame] = [h("canvas"), h("div.window")];
  const moveTo = (event: PointerEvent): void => {
    if (!event.buttons) return;
    const [{ view, layout }, { left, width }] = [model.state, element.getBoundingClientRect()];
    element.setPointerCapture(event.pointerId);
    const size = view.to - view.from;
    model.set({ view: fitted(((event.clientX - left) / width) * layout.length - size / 2, size, layout.length) });
  };
  // The chart's keys do all that it does, so it is hidden from assistive technology.
  const element = h(
    "div.minimap",
    { "aria-hidden": "true", onpointerdown: moveTo, onpointermove: moveTo },
    canvas,
    frame,
  );

  const redraw = model.follow(["painted", "layout", "look"], async ({ painted, layout, merged }, log) => {
    const width = painted === log ? element.clientWidth : 0;
    if (width === 0) return;
    const tracks = layout.depths.slice(0, MOST_ROWS);
    const each = Math.floor(MOST_ROWS / tracks.length);
    const wanted = Uint32Array.from(tracks.flatMap((_, track) => [track, 0, each > 1 ? each : 0]));
    const view = whole(layout);
    const picture = toPicture(await log.ask("scene", 0, view.to, width / view.to / 2, wanted));
    const rows = picture.rows.filter(({ row }) => (each > 1 || merged ? row > 0 : row === 0));
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    const pen = new Pen(context, readPalette(element, context, 1), 1, view, 0, width);
    const height = Math.floor(HEIGHT / rows.length);
    pen.clear(width, HEIGHT);
    for (const [at, row] of rows.entries())
      paintRow(pen, row, { top: at * height, height, radius: 0, labels: 0, isFlat: true });
  });

  model.watch(["view"], ({ view, layout, summary }) => {
    const wasHidden = element.hidden;
    element.hidden = isWhole(view, layout.length) && (summary?.events ?? 0) <= MAPPED_EVENTS;
    if (wasHidden && !element.hidden) redraw();
    frame.style.left = `${(100 * view.from) / layout.length}%`;
    frame.style.width = `${(100 * (view.to - view.from)) / layout.length}%`;
  });
  return element;
}
