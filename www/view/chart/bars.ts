// Paints one row: solid where a call runs, hatched where it waits.
import { COLOURS } from "../dom.js";
import type { Box, Pen } from "./pen.js";
import { type Bar, IDLE, type Row, RUNNING, SPECK, WAITING } from "./scene.js";

export interface RowStyle {
  top: number;
  height: number;
  radius: number;
  /** The font size of the labels, or 0 for none. */
  labels: number;
  /** Whether rows are too thin for hatching, so that waiting is just paler. */
  isFlat?: boolean;
  /** The one function that is not dimmed, if there is one. */
  spotlit?: number;
}

const DIMMED = 0.22;
/** A piece narrower than a pixel is widened to this, unless another one is this close. */
const LEAST_WIDTH = 2;
const ELBOW_ROOM = 8;

export function paintRow(pen: Pen, { bars, row }: Row, style: RowStyle): void {
  const { top, height, radius, spotlit } = style;
  // Changing the fill is the dear part, so pieces are gathered by their look.
  const batches = new Map<number, number[]>();
  const add = (look: number, left: number, right: number): void => {
    const batch = batches.get(look);
    if (batch) batch.push(left, right);
    else batches.set(look, [left, right]);
  };
  const flush = (): void => {
    for (const [look, edges] of batches) {
      const [colour, state] = [look >> 3, style.isFlat && (look & 3) === WAITING ? SPECK : look & 3];
      const alpha = (look & 4 ? DIMMED : 1) * (state === SPECK ? 0.45 : 1);
      pen.fillAll(edges, top, height, (state === WAITING ? pen.palette.hatches : pen.palette.solids)[colour], alpha);
    }
    batches.clear();
  };
  const slivers: { look: number; x: number; isWhole: boolean }[] = [];
  const labelled: [Bar, Box, boolean][] = [];

  for (const bar of bars) {
    const [left, end] = [pen.pixel(bar.from), pen.pixel(bar.to)];
    if (end < pen.left || left > pen.right) continue;
    const right = end - left > 6 ? end - 1 : end;
    const isDimmed = bar.isDimmed || (spotlit !== undefined && bar.function !== spotlit);
    if (bar.label && style.labels) labelled.push([bar, { left, right, top, height }, isDimmed]);
    if (bar.pieces[0].state === IDLE) {
      if (right - left > 6) pen.outline({ left, right, top, height }, radius, pen.palette.muted, 1, true);
      continue;
    }
    const isRounded = radius > 0 && right - left > 4 * radius;
    if (isRounded) flush();
    for (const { from, to, state } of bar.pieces) {
      const look = ((bar.function % COLOURS) << 3) | (isDimmed ? 4 : 0) | state;
      const [start, stop] = [pen.pixel(from), pen.pixel(to)];
      if (stop - start < 1 && stop >= pen.left && start <= pen.right)
        slivers.push({ look, x: start, isWhole: row > 0 && end - left < 1 });
      add(look, start, Math.min(stop, right));
    }
    if (isRounded) pen.within({ left, right, top, height }, radius, flush);
  }
  flush();

  // Widening every sliver would let a function of many short calls take over the row.
  slivers.forEach(({ look, x, isWhole }, at) => {
    const isAlone = [slivers[at - 1], slivers[at + 1]].every((other) => !other || Math.abs(other.x - x) > ELBOW_ROOM);
    const left = Math.min(x, pen.right - LEAST_WIDTH);
    if (isAlone) add(look, left, left + LEAST_WIDTH);
    else if (isWhole && Math.round(x) !== Math.round(slivers[at + 1]?.x)) add(look | SPECK, left, left + 1);
  });
  flush();

  pen.font(style.labels);
  for (const [bar, box, isDimmed] of labelled) paintLabel(pen, bar, box, row === 0, isDimmed);
}

function paintLabel(pen: Pen, bar: Bar, box: Box, isCentred: boolean, isDimmed: boolean): void {
  const pad = isCentred ? 1 : Math.min(box.height / 4, (box.right - box.left) / 8);
  const [left, right] = [Math.max(box.left, pen.left) + pad, Math.min(box.right, pen.right) - 1];
  let text = bar.label ?? "";
  let width = pen.measure(text);
  if (width > right - left) {
    // A cut number would be a wrong number.
    const kept = Math.floor((text.length * (right - left)) / width) - 2;
    if (isCentred || kept < 2) return;
    text = `${text.slice(0, kept)}…`;
    width = pen.measure(text);
  }
  const x = isCentred ? (left + right - width) / 2 : left;
  const under = bar.pieces.find((piece) => pen.pixel(piece.to) > x);
  const isOnSolid = under?.state === RUNNING && pen.pixel(under.to) >= x + width && !isDimmed;
  const { paper, ink, muted } = pen.palette;
  const colour = isOnSolid ? paper : isDimmed || under?.state === IDLE ? muted : ink;
  pen.text(text, x, box.top + box.height / 2, colour, !isOnSolid && !isDimmed);
}
