// The engine's answer about a view, as bars that can be painted and pointed at.
import type { Scene } from "../../engine/answers.js";

export const RUNNING = 0;
export const WAITING = 1;
export const IDLE = 2;
export const SPECK = 3;

export interface Piece {
  from: number;
  to: number;
  state: number;
}

/** One call, or one stretch of the CPU strip. */
export interface Bar {
  from: number;
  to: number;
  function: number;
  call: number;
  /** Whether a search has passed it over. */
  isDimmed: boolean;
  label: string | undefined;
  pieces: Piece[];
}

export interface Row {
  track: number;
  /** 0 for the CPU strip, and the depth plus one for calls. */
  row: number;
  bars: Bar[];
}

export interface Picture {
  rows: Row[];
  ticks: Scene["ticks"];
}

export function toPicture({ pieces, labels, ticks }: Scene): Picture {
  const labelAt = new Map(labels);
  const rows: Row[] = [];

  for (let at = 0; at < pieces.length; at += 7) {
    let row = rows.at(-1);
    if (row?.track !== pieces[at] || row.row !== pieces[at + 1]) {
      row = { track: pieces[at], row: pieces[at + 1], bars: [] };
      rows.push(row);
    }
    let bar = row.bars.at(-1);
    const piece = { from: pieces[at + 2], to: pieces[at + 3], state: pieces[at + 4] & 3 };
    const call = pieces[at + 6];
    if (bar?.call === call && row.row > 0) {
      bar.to = piece.to;
      bar.pieces.push(piece);
    } else {
      const isDimmed = pieces[at + 4] > 3;
      bar = {
        from: piece.from,
        to: piece.to,
        function: pieces[at + 5],
        call,
        isDimmed,
        label: labelAt.get(at / 7),
        pieces: [piece],
      };
      row.bars.push(bar);
    }
  }
  return { rows, ticks };
}

/** The bar at `x`. One within `reach` counts too, and a narrow one wins, or it could never be hit. */
export function barAt({ bars }: Row, x: number, reach: number): Bar | undefined {
  const near = bars.filter((bar) => bar.from - reach <= x && x <= bar.to + reach && bar.pieces[0].state !== IDLE);
  const under = near.find((bar) => bar.from <= x && x < bar.to);
  const isNarrow = (bar: Bar): boolean => bar.to - bar.from < 2 * reach;
  return under && isNarrow(under) ? under : (near.find(isNarrow) ?? under);
}
