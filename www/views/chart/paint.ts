// Paints the whole chart: the ruler, the tracks, and what is marked on them.
import type { Call, Extent, MiscountMark, PlacedNote, Step } from "#wasm";
import type { Target } from "../../state/view.js";
import { clamp } from "../../state/viewport.js";
import { paintRow } from "./bars.js";
import type { Geometry } from "./geometry.js";
import type { Box, Pen } from "./pen.js";
import { barsOf, type Picture } from "./scene.js";

export interface Frame {
  picture: Picture;
  geometry: Geometry;
  /** How far the tracks are scrolled. */
  scrolled: number;
  width: number;
  height: number;
  range: Extent | undefined;
  isSearching: boolean;
  pointed: Target | undefined;
  selected: Target | undefined;
  playhead: Step | undefined;
  /** From here on, the calls are shown but not who runs. */
  revealed: number;
  /** From here on, nothing is shown. */
  horizon: number;
  miscounts: MiscountMark[];
  notes: PlacedNote[];
  hasFoldMarks: boolean;
}

export function paint(pen: Pen, frame: Frame): void {
  const { geometry, picture, width, pointed, selected, range } = frame;
  const { ruler, unit } = geometry;
  const height = Math.min(frame.height, Math.ceil(geometry.height));
  const plot = { left: pen.left, right: pen.right, top: ruler, height: height - ruler };
  const edge = clamp(pen.pixel(frame.revealed), pen.left, pen.right);
  pen.clear(width, height);
  pen.within(plot, 0, () => {
    for (const { line } of picture.ticks) pen.fill(column(pen, plot, line, 1), pen.palette.line);
    if (edge > pen.left) pen.within({ ...plot, right: edge }, 0, () => paintTracks(pen, frame, false));
    const right = Math.min(pen.right, pen.pixel(frame.horizon));
    if (edge < right) pen.within({ ...plot, left: edge, right }, 0, () => paintTracks(pen, frame, true));
    paintStems(pen, frame);
    if (pointed?.call) outlineCall(pen, frame, pointed.call, 1.5 * unit);
    if (selected?.call) outlineCall(pen, frame, selected.call, 2.5 * unit);
    paintMiscounts(pen, frame, plot);
    if (range) paintRange(pen, plot, range);
  });
  pen.within({ ...plot, left: 0 }, 0, () => paintTitles(pen, frame));
  for (const note of frame.notes) paintNoteLine(pen, frame, plot, note);
  pen.font(11.5, 400);
  let free = 0;
  for (const { at, label } of picture.ticks) {
    const [x, half] = [pen.pixel(at), pen.measure(label) / 2];
    const left = clamp(x - half, 0, width - 2 * half);
    if (x < pen.left || x > pen.right || left < free) continue;
    pen.text(label, left, ruler / 2, pen.palette.muted);
    free = left + 2 * half + 10;
  }
  if (frame.playhead) paintPlayhead(pen, frame.playhead, plot);
}

function column(pen: Pen, plot: Box, x: number, width: number): Box {
  const left = Math.round(pen.pixel(x) - width / 2 - 0.01);
  return { ...plot, left, right: left + width };
}

/** Where a row is on the canvas, if its track is shown. */
function rowTop({ geometry, scrolled }: Frame, track: number, row: number): number | undefined {
  const band = geometry.bandOf(track);
  if (!band || row > band.depth || (row === 0 && !geometry.strip)) return undefined;
  return geometry.ruler + geometry.rowTop(band, row) - scrolled;
}

function paintTracks(pen: Pen, frame: Frame, isAhead: boolean): void {
  const { geometry, picture, height, pointed, selected } = frame;
  const { bar, isRoomy, unit } = geometry;
  // A search's matches stay lit beside the selected function.
  const chosen = frame.isSearching ? undefined : selected;
  const target = pointed?.call ? chosen : (pointed ?? chosen);
  const style = { height: bar, radius: (isRoomy ? 4 : 0) * unit, labels: isRoomy ? 13 : 11.5, isAhead };
  for (const row of picture.rows) {
    const top = rowTop(frame, row.track, row.row);
    if (top === undefined || top > height || top + bar < 0) continue;
    if (isAhead && row.row === 0)
      pen.fill({ left: pen.left, right: pen.right, top, height: bar }, pen.palette.line, 0.45);
    else paintRow(pen, row, { ...style, top, spotlit: target?.call ? undefined : target?.function });
  }
}

/** Joins a span to its parent, where a sibling lies between them. */
function paintStems(pen: Pen, frame: Frame): void {
  const { bar } = frame.geometry;
  for (const { track, rows, x } of frame.picture.stems) {
    const [top = 0, bottom = 0] = rows.map((row) => rowTop(frame, track, row));
    const [left, right, middle] = [pen.pixel(x[0]), pen.pixel(x[1]), bottom + bar / 2];
    pen.fill({ left, right: left + 1, top: top + bar, height: middle - top - bar }, pen.palette.ink, 0.6);
    pen.fill(
      { left: Math.min(left, right), right: Math.max(left, right) + 3, top: middle, height: 1 },
      pen.palette.ink,
      0.6,
    );
  }
}

/** Outlines a call's bar, and its stretches of the CPU strip. */
function outlineCall(pen: Pen, frame: Frame, call: Call, thickness: number): void {
  const { bar: height, isRoomy, unit } = frame.geometry;
  const outline = ({ from, to }: Extent, row: number): void => {
    const top = rowTop(frame, call.track, row);
    if (top === undefined) return;
    const [left, right] = [pen.pixel(from) - 1, Math.max(pen.pixel(to), pen.pixel(from) + 3)];
    const box = { left, right, top: top - 1, height: height + 2 };
    pen.outline(box, isRoomy ? 5 * unit : 0, pen.palette.ink, Math.min(thickness, (right - left) / 3));
  };
  outline(call, call.depth + 1);
  const strip = frame.picture.rows.find(({ track, row }) => track === call.track && row === 0);
  for (const bar of strip ? barsOf(strip) : []) if (bar.call === call.id && bar.to <= frame.revealed) outline(bar, 0);
}

function paintTitles(pen: Pen, frame: Frame): void {
  const { geometry, scrolled, width, height } = frame;
  const { paper, ink, muted, line } = pen.palette;
  for (const band of geometry.bandsBetween(scrolled, scrolled + height)) {
    pen.font(11.5);
    ["CPU", "Calls"].forEach((title, row) => {
      const top = rowTop(frame, band.index, row);
      if (top !== undefined && geometry.strip) pen.text(title, 0, top + geometry.bar / 2, muted);
    });
    if (!geometry.title) continue;
    const top = geometry.ruler + band.top - scrolled;
    pen.fill({ left: 0, right: width, top, height: geometry.title - 2 }, paper);
    pen.fill({ left: 0, right: width, top, height: 1 }, line);
    pen.font(12.5);
    const mark = frame.hasFoldMarks ? `${band.depth ? "▾" : "▸"} ` : "";
    pen.text(mark + band.name.slice(0, 200), 0, top + geometry.title / 2, ink);
  }
}

/** The stretches that a diagnosed mistake loses, or counts where it should not. */
function paintMiscounts(pen: Pen, frame: Frame, plot: Box): void {
  const { bar, unit } = frame.geometry;
  const top = rowTop(frame, 0, 0) ?? plot.top;
  pen.font(10.5);
  for (const { from, to, lost } of frame.miscounts) {
    const box = { ...plot, left: pen.pixel(from), right: Math.max(pen.pixel(to), pen.pixel(from) + 2) };
    if (box.right < pen.left || box.left > pen.right) continue;
    if (lost) pen.fill({ ...box, top, height: bar }, pen.palette.paper, 0.8);
    pen.fill(box, pen.palette.alarm, 0.1);
    pen.outline({ ...box, top, height: bar }, 0, pen.palette.alarm, 3 * unit);
    if (box.right - box.left > 16)
      pen.tag(lost ? "lost" : "extra", (box.left + box.right) / 2, top + bar + 2, 16 * unit, pen.palette.alarm);
  }
}

/** From a dot below the note's bar, or else below the ruler, down to the canvas's edge. */
function paintNoteLine(pen: Pen, frame: Frame, plot: Box, { x, bar }: PlacedNote): void {
  const [left, row, bottom] = [Math.round(pen.pixel(x)), bar && rowTop(frame, ...bar), plot.top + plot.height];
  const top = row === undefined ? plot.top : clamp(row + frame.geometry.bar, plot.top, bottom);
  const dot = { left: left - 3, right: left + 4, top: top - 3, height: 7 };
  pen.fill({ left, right: left + 1, top, height: bottom - top }, pen.palette.ink);
  pen.within(dot, 3.5, () => pen.fill(dot, pen.palette.ink));
}

function paintRange(pen: Pen, plot: Box, { from, to }: Extent): void {
  pen.fill({ ...plot, right: pen.pixel(from) }, pen.palette.paper, 0.7);
  pen.fill({ ...plot, left: pen.pixel(to), right: pen.right + 100 }, pen.palette.paper, 0.7);
  for (const x of [from, to]) pen.fill(column(pen, plot, x, 2), pen.palette.ink);
}

function paintPlayhead(pen: Pen, { x, edge }: Step, plot: Box): void {
  const [pixel, tall] = [pen.pixel(x), 21 * pen.unit];
  if (pixel < pen.left - 1 || pixel > pen.right + 1) return;
  pen.fill(column(pen, { ...plot, height: plot.height - 2 }, x, 2 * pen.unit), pen.palette.ink);
  pen.font(11.5, 500);
  pen.tag(edge, pixel, plot.top + plot.height - tall, tall, pen.palette.ink);
}
