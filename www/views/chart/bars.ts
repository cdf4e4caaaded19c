// Paints one row: solid where a call runs, and pale with a hatched foot where it waits. Labels read on both.
//
// A rectangle for each piece would take a whole frame where a row is dense. So the pieces are written into one line
// of pixels, which is stretched to the row's height, and only what is wide enough to show hatching is painted over it.
import type { Box, Pen } from "./pen.js";
import {
  COLOUR,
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
  /** The font size of the labels, or 0 for a row too thin for labels and hatching. */
  labels: number;
  /** Whether a lesson has yet to get here, so that running and waiting look alike. */
  isAhead?: boolean;
  /** The one function that is not dimmed, if there is one. */
  spotlit?: number | undefined;
}

/** How opaque each state is, and then each dimmed state. */
const OPACITIES = [1, 0.24, 0, 0.6, 0.3, 0.12, 0, 0.18].map((opacity) => Math.round(255 * opacity) << 24);
/** In CSS pixels: from this width on, a bar has a gap after it and waiting is hatched. */
const WIDE = 6;
/** A piece narrower than a pixel is widened to this, unless another one is this close. */
const [LEAST_WIDTH, ELBOW_ROOM] = [2, 8];

/** A label is set in this size, and close to the edge, if that saves it from being cut. */
const SMALL_LABELS = 10;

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
    style.isAhead
      ? RUNNING | DIMMED
      : pieces[at + STATE] | (spotlit === undefined || pieces[at + FUNCTION] === spotlit ? 0 : DIMMED);

  for (let first = 0, last = 0; first < pieces.length; first = last + STRIDE) {
    last = lastOfBar(row, first);
    const start = pen.pixel(pieces[first + FROM]);
    const end = pen.pixel(pieces[last + TO]);
    if (end < pen.left || start > pen.right || pieces[first + STATE] === IDLE) continue;
    const colour = pieces[first + COLOUR];
    for (let at = first; at <= last; at += STRIDE) {
      const state = stateAt(at);
      const left = at === first ? start : pen.pixel(pieces[at + FROM]);
      const stop = at === last ? end : pen.pixel(pieces[at + TO]);
      const right = end - start > WIDE ? Math.min(stop, end - 1) : stop;
      if (stop - left < 1 && stop >= pen.left && left <= pen.right)
        slivers.push({ x: left, colour, state, isWholeCall: row.row > 0 && end - start < 1 });
      if (state === WAITING && right - left >= WIDE && style.labels) hatched.push(left, right, colour);
      write(left, right, colour, state);
    }
  }
  // Widening every sliver would let a function of many short calls take over the row.
  slivers.forEach(({ x, colour, state, isWholeCall }, at) => {
    const isAlone = !(x - slivers[at - 1]?.x <= ELBOW_ROOM || slivers[at + 1]?.x - x <= ELBOW_ROOM);
    const left = Math.min(x, pen.right - LEAST_WIDTH);
    if (isAlone) write(left, left + LEAST_WIDTH, colour, state);
    else if (isWholeCall && !line[Math.round(left * ratio)]) write(left, left + 1, colour, state | SPECK);
  });
  pen.stretchLine(top, height);
  const foot = Math.round(height / 5);
  for (let at = 0; at < hatched.length; at += 3) {
    const box = { left: hatched[at], right: hatched[at + 1], top: top + height - foot, height: foot };
    pen.fill(box, palette.hatches[hatched[at + 2]]);
  }

  if (!style.labels) return;
  pen.font(style.labels, 500);
  for (const [at, labels] of row.labels) {
    const box = {
      left: pen.pixel(pieces[at + FROM]),
      right: pen.pixel(pieces[lastOfBar(row, at) + TO]) - 1,
      top,
      height,
    };
    if (box.right < pen.left || box.left > pen.right || box.right - box.left < 2 * WIDE) continue;
    if (pieces[at + STATE] === IDLE) pen.outline(box, style.radius, palette.muted, 1, true);
    else if (style.radius) pen.roundOff(box, style.radius);
    const isFaint = stateAt(at) >= DIMMED || pieces[at + STATE] === IDLE;
    const width = pen.measure(labels[labels.length - 1]);
    const room = Math.min(box.right, pen.right) - Math.max(box.left, pen.left) - 1;
    const isTight = width > room - padding(row, box) && (width * SMALL_LABELS) / style.labels <= room - 2;
    if (isTight) pen.font(SMALL_LABELS, 500);
    paintLabel(pen, row, at, labels, box, isTight ? 2 : padding(row, box), isFaint ? undefined : pieces[at + COLOUR]);
    if (isTight) pen.font(style.labels, 500);
  }
}

const padding = ({ row }: Row, { left, right, height }: Box): number =>
  row === 0 ? 1 : Math.min(height / 4, (right - left) / 8);

/** The lines of the first label that fits. Failing that, the last label, cut. */
function fitLabel(pen: Pen, labels: string[], room: number, hasTwoLines: boolean): string[] {
  const shortest = labels[labels.length - 1];
  const forms = labels.map((label) => label.split("\n")).filter((lines) => hasTwoLines || lines.length === 1);
  const fitting = forms.find((lines) => lines.every((line) => pen.measure(line) <= room));
  if (fitting) return fitting;
  const kept = Math.floor((shortest.length * room) / pen.measure(shortest)) - 2;
  return kept < 3 ? [] : [`${shortest.slice(0, kept)}…`];
}

/** A faint bar has no `colour`. */
function paintLabel(
  pen: Pen,
  { pieces, row }: Row,
  first: number,
  labels: string[],
  box: Box,
  pad: number,
  colour?: number,
): void {
  const isCredit = row === 0;
  const [left, right] = [Math.max(box.left, pen.left) + pad, Math.min(box.right, pen.right) - 1];
  const lines = fitLabel(pen, labels, right - left, box.height >= 30 * pen.unit);
  // A cut number would be a wrong number.
  if (!lines.length || (isCredit && lines[0] !== labels[0])) return;
  const width = Math.max(...lines.map((line) => pen.measure(line)));
  const x = isCredit ? (left + right - width) / 2 : left;
  let under = first;
  while (pen.pixel(pieces[under + TO]) <= x) under += STRIDE;
  const isOnSolid = pieces[under + STATE] === RUNNING && pen.pixel(pieces[under + TO]) >= x + width;
  const { ink, muted, labels: inks } = pen.palette;
  const [middle, tone] = [box.top + box.height * 0.47, colour === undefined ? muted : isOnSolid ? inks[colour] : ink];
  for (const [at, line] of lines.entries())
    pen.text(line, x, middle + (at - (lines.length - 1) / 2) * 14 * pen.unit, tone);
}
