// Paints the whole chart: the ruler, the tracks, and what is marked on them.
import { clamp } from "../dom.js";
import type { State, Target } from "../model.js";
import type { Span } from "../viewport.js";
import { paintRow } from "./bars.js";
import type { Geometry } from "./geometry.js";
import type { Box, Pen } from "./pen.js";
import { barsOf, type Picture } from "./scene.js";

export interface Frame {
  state: State;
  geometry: Geometry;
  picture: Picture;
  /** How far the tracks are scrolled. */
  scrolled: number;
  width: number;
  height: number;
}

/** In a longer log, a step is more likely a click on a call than a lesson, so what follows it is not faded. */
const LESSON_EVENTS = 200;

export function paint(pen: Pen, frame: Frame): void {
  const { state, geometry, picture, width, height } = frame;
  const { ruler, unit } = geometry;
  const plot = { left: pen.left, right: pen.right, top: ruler, height: height - ruler };
  pen.clear(width, height);
  pen.within(plot, 0, () => {
    for (const { line } of picture.ticks) pen.fill(column(pen, plot, line, 1), pen.palette.line);
    paintTracks(pen, frame);
    for (const [target, thickness] of [
      [state.pointed, 1.5],
      [state.selected, 2.5],
    ] as const) {
      if (target?.call) outlineCall(pen, frame, target, thickness * unit);
    }
    paintSlips(pen, frame, plot);
    if (state.range) paintRange(pen, plot, state.range);
  });
  pen.within({ ...plot, left: 0 }, 0, () => paintTitles(pen, frame));
  pen.font(11.5, 400);
  for (const { at, label } of picture.ticks) {
    const [x, half] = [pen.pixel(at), pen.measure(label) / 2];
    if (x >= pen.left && x <= pen.right)
      pen.text(label, Math.min(x - half, width - 2 * half), ruler / 2, pen.palette.muted);
  }
  paintPlayhead(pen, frame, plot);
}

function column(pen: Pen, plot: Box, x: number, width: number): Box {
  const left = Math.round(pen.pixel(x) - width / 2 - 0.01);
  return { ...plot, left, right: left + width };
}

/** Where a row is on the canvas, if its track is shown. */
function rowTop({ geometry, scrolled }: Frame, track: number, row: number): number | undefined {
  const band = geometry.bandOf(track);
  if (!band || row > band.rows || (row === 0 && !geometry.strip)) return undefined;
  return geometry.ruler + geometry.rowTop(band, row) - scrolled;
}

function paintTracks(pen: Pen, frame: Frame): void {
  const { state, geometry, picture, height } = frame;
  const { bar, isRoomy, unit } = geometry;
  const target = state.pointed?.call ? state.selected : (state.pointed ?? state.selected);
  const spotlit = target?.call ? undefined : target?.function;
  for (const row of picture.rows) {
    const top = rowTop(frame, row.track, row.row);
    if (top === undefined || top > height || top + bar < 0) continue;
    const labels = state.quiz && row.row === 0 ? 0 : isRoomy ? 13 : 11;
    paintRow(pen, row, { top, height: bar, radius: isRoomy ? 4 * unit : 0, labels, spotlit });
  }
}

/** Outlines a call's bar, and its stretches of the CPU strip. */
function outlineCall(pen: Pen, frame: Frame, { call }: Target, thickness: number): void {
  if (!call) return;
  const { bar: height, isRoomy, unit } = frame.geometry;
  const outline = ({ from, to }: Span, row: number): void => {
    const top = rowTop(frame, call.track, row);
    if (top === undefined) return;
    const box = {
      left: pen.pixel(from) - 1,
      right: Math.max(pen.pixel(to), pen.pixel(from) + 3),
      top: top - 1,
      height: height + 2,
    };
    pen.outline(box, isRoomy ? 5 * unit : 0, pen.palette.ink, Math.min(thickness, (box.right - box.left) / 3));
  };
  outline(call, call.depth + 1);
  const strip = frame.picture.rows.find(({ track, row }) => track === call.track && row === 0);
  for (const bar of strip ? barsOf(strip) : []) if (bar.call === call.id) outline(bar, 0);
}

function paintTitles(pen: Pen, frame: Frame): void {
  const { state, geometry, scrolled, width, height } = frame;
  const { paper, ink, muted, line } = pen.palette;
  for (const band of geometry.bandsBetween(scrolled, scrolled + height)) {
    pen.font(11.5);
    ["CPU", "Calls"].forEach((title, row) => {
      const top = rowTop(frame, band.track, row);
      if (top !== undefined) pen.text(title, 0, top + geometry.bar / 2, muted);
    });
    if (!geometry.title) continue;
    const top = geometry.ruler + band.top - scrolled;
    pen.fill({ left: 0, right: width, top, height: geometry.title - 2 }, paper);
    pen.fill({ left: 0, right: width, top, height: 1 }, line);
    pen.font(12.5);
    const name = state.layout.names[band.track].slice(0, 200) || `Track ${band.track + 1}`;
    pen.text(`${band.rows ? "▾" : "▸"} ${name}`, 0, top + geometry.title / 2, ink);
  }
}

/** The stretches that a diagnosed mistake loses, or counts where it should not. */
function paintSlips(pen: Pen, frame: Frame, plot: Box): void {
  const { bar, unit } = frame.geometry;
  const top = rowTop(frame, 0, 0) ?? plot.top;
  pen.font(10.5);
  for (const { from, to, lost } of frame.state.slips) {
    const box = { ...plot, left: pen.pixel(from), right: Math.max(pen.pixel(to), pen.pixel(from) + 2) };
    if (box.right < pen.left || box.left > pen.right) continue;
    if (lost) pen.fill({ ...box, top, height: bar }, pen.palette.paper, 0.8);
    pen.fill(box, pen.palette.alarm, 0.1);
    pen.outline({ ...box, top, height: bar }, 0, pen.palette.alarm, 3 * unit);
    if (box.right - box.left > 16)
      pen.tag(lost ? "lost" : "extra", (box.left + box.right) / 2, top + bar + 2, 16 * unit, pen.palette.alarm);
  }
}

function paintRange(pen: Pen, plot: Box, { from, to }: Span): void {
  pen.fill({ ...plot, right: pen.pixel(from) }, pen.palette.paper, 0.7);
  pen.fill({ ...plot, left: pen.pixel(to), right: pen.right + 100 }, pen.palette.paper, 0.7);
  for (const x of [from, to]) pen.fill(column(pen, plot, x, 2), pen.palette.ink);
}

function paintPlayhead(pen: Pen, { state, geometry }: Frame, plot: Box): void {
  if (!state.stepState || state.merged) return;
  const { x, edge } = state.stepState;
  const [pixel, tall] = [pen.pixel(x), 21 * geometry.unit];
  if ((state.summary?.events ?? 0) <= LESSON_EVENTS && !geometry.title && !state.selected) {
    pen.fill({ ...plot, left: clamp(pixel, pen.left, pen.right) }, pen.palette.paper, 0.55);
  }
  if (pixel < pen.left - 1 || pixel > pen.right + 1) return;
  pen.fill(column(pen, { ...plot, height: plot.height - 2 }, x, 2 * geometry.unit), pen.palette.ink);
  pen.font(11.5, 500);
  pen.tag(edge, pixel, plot.top + plot.height - tall, tall, pen.palette.ink);
}
