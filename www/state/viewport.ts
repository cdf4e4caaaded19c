// Zooming and panning, in units of the chart's axis.
import type { Extent } from "#wasm";

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** The viewport of this width that starts nearest to `from`, within the axis. */
export function fitted(from: number, width: number, length: number): Extent {
  const whole = Math.max(length, 1);
  const size = clamp(width, Math.min(2, whole), whole);
  const start = clamp(from, 0, whole - size);
  return { from: start, to: start + size };
}

/** `anchor` is the part of the viewport, from 0 to 1, that stays where it is. */
export function zoomed({ from, to }: Extent, factor: number, anchor: number, length: number): Extent {
  const size = fitted(0, (to - from) / factor, length).to;
  return fitted(from + (to - from - size) * anchor, size, length);
}

/** `part` is in widths of the viewport. */
export const panned = ({ from, to }: Extent, part: number, length: number): Extent =>
  fitted(from + (to - from) * part, to - from, length);

/** A viewport of `target` with some room around it. */
export function around({ from, to }: Extent, length: number): Extent {
  const size = Math.max((to - from) * 1.25, 4);
  return fitted((from + to - size) / 2, size, length);
}

/** The same viewport if any of `target` is in it, and else one of the same width that has. */
export function revealing(viewport: Extent, target: Extent, length: number): Extent {
  if (target.to >= viewport.from && target.from <= viewport.to) return viewport;
  return fitted(target.from - (viewport.to - viewport.from) / 3, viewport.to - viewport.from, length);
}

export const isWhole = ({ from, to }: Extent, length: number): boolean => from <= 0 && to >= length;
