// Paints one row: solid where a call runs, hatched where it waits.
//
// A rectangle for each piece would take a whole frame where a row is dense. So the pieces are written into one line
// of pixels, which is stretched to the row's height, and only what is wide enough to show hatching is painted over it.
import { COLOURS } from "../dom.js";
import type { Box, Pen } from "./pen.js";
import {
  DIMMED,
  FROM,
  FUNCTION,
  IDLE,
  lastOfBar,
  type Row,
  RUNNING,
  SPECK,
  STATE,
  STRIDE,
  TO,
  WAITING,
} from "./scene.js";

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

const DIM = 0.22;
/** How opaque each state is, and then each dimmed state. Waiting is as strong as its hatching is on average. */
const OPACITIES = [1, DIM].flatMap((dim) => [1, 0.26, 0, 0.45].map((opacity) => Math.round(255 * opacity * dim) << 24));
/** In CSS pixels: from this width on, a bar has a gap after it and waiting is hatched. */
const WIDE = 6;
/** A piece narrower than a pixel is widened to this, unless another one is this close. */
const [LEAST_WIDTH, ELBOW_ROOM] = [2, 8];

export function paintRow(pen: Pen, row: Row, style: RowStyle): void {
  const { pieces } = row;
  const { top, height, spotlit } = style;
  const { ratio, palette } = pen;
  const line = pen.blankLine();
  const hatched: number[] = [];
  const slivers: { x: number; colour: number; state: number; isWholeCall: boolean }[] = [];
  const write = (left: number, right: number, colour: number, state: number): void => {
    const end = Math.min(Math.round(right * ratio), line.length);
    for (let x = Math.max(Math.round(left * ratio), 0); x < end; x++)
      line[x] = palette.pixels[colour] | OPACITIES[state];
  };
  const stateAt = (at: number): number =>
    pieces[at + STATE] | (spotlit === undefined || pieces[at + FUNCTION] === spotlit ? 0 : DIMMED);

  for (let first = 0, last = 0; first < pieces.length; first = last + STRIDE) {
    last = lastOfBar(row, first);
    const start = pen.pixel(pieces[first + FROM]);
    const end = pen.pixel(pieces[last + TO]);
    if (end < pen.left || start > pen.right || pieces[first + STATE] === IDLE) continue;
    const colour = pieces[first + FUNCTION] % COLOURS;
    for (let at = first; at <= last; at += STRIDE) {
      const state = stateAt(at);
      const left = at === first ? start : pen.pixel(pieces[at + FROM]);
      const stop = at === last ? end : pen.pixel(pieces[at + TO]);
      const right = end - start > WIDE ? Math.min(stop, end - 1) : stop;
      if (stop - left < 1 && stop >= pen.left && left <= pen.right)
        slivers.push({ x: left, colour, state, isWholeCall: row.row > 0 && end - start < 1 });
      if (state === WAITING && right - left >= WIDE && !style.isFlat) hatched.push(left, right, colour);
      else write(left, right, colour, state);
    }
  }
  for (let at = 0; at < hatched.length; at += 3) {
    pen.fill({ left: hatched[at], right: hatched[at + 1], top, height }, palette.hatches[hatched[at + 2]]);
  }
  // Widening every sliver would let a function of many short calls take over the row.
  slivers.forEach(({ x, colour, state, isWholeCall }, at) => {
    const isAlone = !(x - slivers[at - 1]?.x <= ELBOW_ROOM || slivers[at + 1]?.x - x <= ELBOW_ROOM);
    const left = Math.min(x, pen.right - LEAST_WIDTH);
    if (isAlone) write(left, left + LEAST_WIDTH, colour, state);
    else if (isWholeCall && !line[Math.round(left * ratio)]) write(left, left + 1, colour, state | SPECK);
  });
  pen.stretchLine(top, height);

  if (style.labels) pen.font(style.labels);
  for (const [at, label] of row.labels) {
    const box = {
      left: pen.pixel(pieces[at + FROM]),
      right: pen.pixel(pieces[lastOfBar(row, at) + TO]) - 1,
      top,
      height,
    };
    if (box.right < pen.left || box.left > pen.right || box.right - box.left < 2 * WIDE) continue;
    if (pieces[at + STATE] === IDLE) pen.outline(box, style.radius, palette.muted, 1, true);
    else if (style.radius) pen.roundOff(box, style.radius);
    if (style.labels) paintLabel(pen, row, at, label, box, stateAt(at) >= DIMMED);
  }
}

function paintLabel(pen: Pen, { pieces, row }: Row, first: number, label: string, box: Box, isDimmed: boolean): void {
  const isCredit = row === 0;
  const pad = isCredit ? 1 : Math.min(box.height / 4, (box.right - box.left) / 8);
  const [left, right] = [Math.max(box.left, pen.left) + pad, Math.min(box.right, pen.right) - 1];
  let [text, width] = [label, pen.measure(label)];
  if (width > right - left) {
    const kept = Math.floor((text.length * (right - left)) / width) - 2;
    // A cut number would be a wrong number.
    if (isCredit || kept < 2) return;
    text = `${text.slice(0, kept)}…`;
    width = pen.measure(text);
  }
  const x = isCredit ? (left + right - width) / 2 : left;
  let under = first;
  while (pen.pixel(pieces[under + TO]) <= x) under += STRIDE;
  const isOnSolid = pieces[under + STATE] === RUNNING && pen.pixel(pieces[under + TO]) >= x + width && !isDimmed;
  const { paper, ink, muted } = pen.palette;
  const colour = isOnSolid ? paper : isDimmed || pieces[under + STATE] === IDLE ? muted : ink;
  pen.text(text, x, box.top + box.height / 2, colour, !isOnSolid && !isDimmed);
}
