// Zooming and panning, in units of the chart's axis.
import { clamp } from "./dom.js";

export interface Span {
  from: number;
  to: number;
}

/** The view of this width that starts nearest to `from`, within the axis. */
export function fitted(from: number, width: number, length: number): Span {
  const whole = Math.max(length, 1);
  const size = clamp(width, Math.min(2, whole), whole);
  const start = clamp(from, 0, whole - size);
  return { from: start, to: start + size };
}

/** `anchor` is the part of the view, from 0 to 1, that stays where it is. */
export function zoomed({ from, to }: Span, factor: number, anchor: number, length: number): Span {
  const size = fitted(0, (to - from) / factor, length).to;
  return fitted(from + (to - from - size) * anchor, size, length);
}

/** `part` is in widths of the view. */
export const panned = ({ from, to }: Span, part: number, length: number): Span =>
  fitted(from + (to - from) * part, to - from, length);

/** A view of `target` with some room around it. */
export function around({ from, to }: Span, length: number): Span {
  const size = Math.max((to - from) * 1.25, 4);
  return fitted((from + to - size) / 2, size, length);
}

/** The same view if any of `target` is in it, and else one of the same width that has. */
export function reveal(view: Span, target: Span, length: number): Span {
  if (target.to >= view.from && target.from <= view.to) return view;
  return fitted(target.from - (view.to - view.from) / 3, view.to - view.from, length);
}

export const isWhole = ({ from, to }: Span, length: number): boolean => from <= 0 && to >= length;
