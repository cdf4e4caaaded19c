// The engine's answer about a viewport. A dense one has tens of thousands of pieces, so they stay in their typed array.
import type { PackedScene, Stem, Tick } from "#wasm";

/** Where a piece has each of its numbers. */
export const [TRACK, ROW, FROM, TO, STATE, FUNCTION, CALL, COLOUR, STRIDE] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/** The states. One that a search has passed over has `DIMMED` added. */
export const [RUNNING, WAITING, IDLE, SPECK, DIMMED] = [0, 1, 2, 3, 4];

export interface Row {
  track: number;
  /** 0 for the CPU strip, and the depth plus one for calls. */
  row: number;
  pieces: Float64Array;
  /** Where each bar that is wide enough for a label begins in `pieces`. */
  labels: [at: number, texts: string[]][];
}

export interface Picture {
  rows: Row[];
  ticks: Tick[];
  stems: Stem[];
}

/** One call, or one stretch of the CPU strip. */
export interface Bar {
  from: number;
  to: number;
  call: number;
}

export function toPicture({ pieces, labels, ticks, stems }: PackedScene): Picture {
  const rows: Row[] = [];
  let label = 0;
  for (let first = 0, end = 0; first < pieces.length; first = end) {
    const [track, row] = [pieces[first + TRACK], pieces[first + ROW]];
    while (pieces[end + ROW] === row && pieces[end + TRACK] === track) end += STRIDE;
    const own: Row["labels"] = [];
    for (; labels[label]?.[0] * STRIDE < end; label++) own.push([labels[label][0] * STRIDE - first, labels[label][1]]);
    rows.push({ track, row, pieces: pieces.subarray(first, end), labels: own });
  }
  return { rows, ticks, stems };
}

/** Where the last piece is of the bar that begins at `at`. */
export function lastOfBar({ pieces, row }: Row, at: number): number {
  let last = at;
  while (row > 0 && pieces[last + STRIDE + CALL] === pieces[at + CALL]) last += STRIDE;
  return last;
}

/** Idle stretches are left out. */
export function barsOf(row: Row): Bar[] {
  const { pieces } = row;
  const bars: Bar[] = [];
  for (let at = 0; at < pieces.length; at = lastOfBar(row, at) + STRIDE) {
    const bar = { from: pieces[at + FROM], to: pieces[lastOfBar(row, at) + TO], call: pieces[at + CALL] };
    if (pieces[at + STATE] !== IDLE) bars.push(bar);
  }
  return bars;
}

/** The bar at `x`. One within `reach` counts too, and a narrow one wins, or it could never be hit. */
export function barAt(row: Row, x: number, reach: number): Bar | undefined {
  const near = barsOf(row).filter((bar) => bar.from - reach <= x && x <= bar.to + reach);
  const under = near.find((bar) => bar.from <= x && x < bar.to);
  const isNarrow = (bar: Bar): boolean => bar.to - bar.from < 2 * reach;
  return under && isNarrow(under) ? under : (near.find(isNarrow) ?? under);
}
