// Mouse, touch and wheel on the chart. Positions are CSS pixels from the canvas's corner.
import { clamp } from "../dom.js";
import type { Model } from "../model.js";
import { around, isWhole, panned, type Span, zoomed } from "../viewport.js";

export interface Point {
  x: number;
  y: number;
}

export interface Surface {
  canvas: HTMLCanvasElement;
  /** How far across the view a point is, from 0 to 1. */
  across(point: Point): number;
  isOnRuler(point: Point): boolean;
  /** Whether a wheel with no key held should zoom rather than scroll. */
  takesPlainWheel(): boolean;
  hover(point: Point | undefined): void;
  tap(point: Point): void;
}

interface Drag {
  start: Point;
  view: Span;
  selectsRange: boolean;
  hasMoved: boolean;
}

export function listenToGestures(model: Model, surface: Surface): void {
  const { canvas, across } = surface;
  const fingers = new Map<number, Point>();
  let drag: Drag | undefined;
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const length = (): number => model.state.layout.length;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 0) return;
    const { view, merged, quiz } = model.state;
    const start = pointOf(event);
    fingers.set(event.pointerId, start);
    canvas.setPointerCapture(event.pointerId);
    // With everything in view there is nowhere to pan to, so a mouse drag is free to mean a range.
    const meansRange =
      event.shiftKey || surface.isOnRuler(start) || (isWhole(view, length()) && event.pointerType !== "touch");
    drag =
      fingers.size === 1 ? { start, view, selectsRange: meansRange && !merged && !quiz, hasMoved: false } : undefined;
  });

  canvas.addEventListener("pointermove", (event) => {
    const [point, before] = [pointOf(event), fingers.get(event.pointerId)];
    if (!before) return surface.hover(point);
    fingers.set(event.pointerId, point);
    const other = [...fingers.values()].find((finger) => finger !== point);
    if (other) {
      const apart = ({ x }: Point): number => Math.max(Math.abs(x - other.x), 20);
      model.set({ view: zoomed(model.state.view, apart(point) / apart(before), across(other), length()) });
    } else if (drag && (drag.hasMoved || Math.abs(point.x - drag.start.x) > 4)) {
      drag.hasMoved = true;
      surface.hover(undefined);
      if (drag.selectsRange) model.narrow(rangeBetween(drag.view, across(drag.start), across(point)));
      else model.set({ view: panned(drag.view, across(drag.start) - across(point), length()) });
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

  canvas.addEventListener("dblclick", () => {
    const call = model.state.pointed?.call;
    model.set({ view: around(call ?? { from: 0, to: length() }, length()) });
  });

  const onWheel = (event: WheelEvent): void => {
    const { view } = model.state;
    const scale = event.deltaMode ? 20 : 1;
    const [dx, dy] = (event.shiftKey ? [event.deltaX || event.deltaY, 0] : [event.deltaX, event.deltaY]).map(
      (delta) => delta * scale,
    );
    const isSideways = Math.abs(dx) > Math.abs(dy);
    const isZoom = event.ctrlKey || event.metaKey;
    const isAtLimit = isWhole(view, length()) && (isSideways || dy > 0);
    if (!isZoom && (isAtLimit || !(isSideways || surface.takesPlainWheel()))) return;
    event.preventDefault();
    // A trackpad's pinch comes in far smaller steps than a wheel's notches.
    const factor = Math.exp(-clamp(dy * 0.01, -0.3, 0.3));
    model.set({
      view: isSideways
        ? panned(view, dx / canvas.clientWidth, length())
        : zoomed(view, factor, across(pointOf(event)), length()),
    });
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** The range snaps to whole units, so that it never holds part of a tick. */
function rangeBetween(view: Span, start: number, end: number): Span | null {
  const [from, to] = [Math.min(start, end), Math.max(start, end)].map((part) =>
    Math.round(view.from + clamp(part, 0, 1) * (view.to - view.from)),
  );
  return from < to ? { from, to } : null;
}
