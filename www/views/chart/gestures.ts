// Mouse, touch and wheel on the chart. Positions are CSS pixels from the canvas's corner.
import type { Extent } from "#wasm";
import type { Model } from "../../state/model.js";
import { clamp, panned, zoomed } from "../../state/viewport.js";
import { takesRange } from "./keys.js";

export interface Point {
  x: number;
  y: number;
}

export interface Surface {
  canvas: HTMLCanvasElement;
  /** How far across the viewport a point is, from 0 to 1. */
  across(point: Point): number;
  isOnRuler(point: Point): boolean;
  /** Whether a wheel with no key held should zoom rather than scroll. */
  takesPlainWheel(): boolean;
  hover(point: Point | undefined): void;
  tap(point: Point): void;
  doubleClick(): void;
}

interface Drag {
  start: Point;
  viewport: Extent;
  selectsRange: boolean;
  hasMoved: boolean;
}

export function listenToGestures(model: Model, surface: Surface): void {
  const [{ canvas, across }, { view }] = [surface, model];
  const fingers = new Map<number, Point>();
  let drag: Drag | undefined;
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const length = (): number => view.length.value;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 0) return;
    const viewport = view.viewport.value;
    const start = pointOf(event);
    fingers.set(event.pointerId, start);
    // A click that is passed on from a picture has no pointer to hold.
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    // With everything in view there is nowhere to pan to, so a mouse drag is free to mean a range.
    const meansRange =
      event.shiftKey || surface.isOnRuler(start) || (!view.isZoomed.value && event.pointerType !== "touch");
    drag =
      fingers.size === 1
        ? { start, viewport, selectsRange: meansRange && takesRange(model), hasMoved: false }
        : undefined;
  });

  canvas.addEventListener("pointermove", (event) => {
    const [point, before] = [pointOf(event), fingers.get(event.pointerId)];
    if (!before) return surface.hover(point);
    fingers.set(event.pointerId, point);
    const other = [...fingers.values()].find((finger) => finger !== point);
    if (other) {
      const apart = ({ x }: Point): number => Math.max(Math.abs(x - other.x), 20);
      view.zoomTo(zoomed(view.viewport.value, apart(point) / apart(before), across(other), length()));
    } else if (drag && (drag.hasMoved || Math.abs(point.x - drag.start.x) > 4)) {
      drag.hasMoved = true;
      surface.hover(undefined);
      if (drag.selectsRange) void view.narrow(rangeBetween(drag.viewport, across(drag.start), across(point)));
      else view.zoomTo(panned(drag.viewport, across(drag.start) - across(point), length()));
    }
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      if (type === "pointerup" && drag && !drag.hasMoved) surface.tap(drag.start);
      fingers.delete(event.pointerId);
      drag = undefined;
    });
  }
  canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && surface.hover(undefined));

  canvas.addEventListener("dblclick", surface.doubleClick);

  const onWheel = (event: WheelEvent): void => {
    const viewport = view.viewport.value;
    const scale = event.deltaMode ? 20 : 1;
    const [dx, dy] = (event.shiftKey ? [event.deltaX || event.deltaY, 0] : [event.deltaX, event.deltaY]).map(
      (delta) => delta * scale,
    );
    const isSideways = Math.abs(dx) > Math.abs(dy);
    const isZoom = event.ctrlKey || event.metaKey;
    const isAtLimit = !view.isZoomed.value && (isSideways || dy > 0);
    if (!isZoom && (isAtLimit || !(isSideways || surface.takesPlainWheel()))) return;
    event.preventDefault();
    // A trackpad's pinch comes in far smaller steps than a wheel's notches.
    const factor = Math.exp(-clamp(dy * 0.01, -0.3, 0.3));
    view.zoomTo(
      isSideways
        ? panned(viewport, dx / canvas.clientWidth, length())
        : zoomed(viewport, factor, across(pointOf(event)), length()),
    );
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** The range snaps to whole units, so that it never holds part of a tick. */
function rangeBetween(viewport: Extent, start: number, end: number): Extent | undefined {
  const [from, to] = [Math.min(start, end), Math.max(start, end)].map((part) =>
    Math.round(viewport.from + clamp(part, 0, 1) * (viewport.to - viewport.from)),
  );
  return from < to ? { from, to } : undefined;
}
