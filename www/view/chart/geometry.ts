// Where things are in the chart, in CSS pixels. A `top` counts from the top of all tracks, before any scrolling.
import type { State } from "../model.js";

export interface Band {
  track: number;
  top: number;
  /** How many rows of calls it shows. */
  rows: number;
}

export class Geometry {
  /** One pixel at the usual font size. Everything grows with the font, for a projector. */
  readonly unit: number;
  /** Few enough rows to draw them tall and rounded. */
  readonly isRoomy: boolean;
  readonly ruler: number;
  readonly gutter: number;
  readonly title: number;
  readonly bar: number;
  readonly pitch: number;
  /** From the top of the CPU strip to the top of the first row of calls. */
  readonly strip: number;
  readonly bands: Band[] = [];
  readonly height: number;

  constructor({ layout, collapsed, trackFilter, merged }: State, fontSize: number) {
    const unit = fontSize / 14;
    const isSingle = layout.depths.length === 1;
    this.unit = unit;
    this.isRoomy = isSingle && layout.depths[0] <= 8;
    this.ruler = 26 * unit;
    this.gutter = 44 * unit;
    this.title = isSingle ? 0 : 26 * unit;
    this.bar = (this.isRoomy ? 34 : 18) * unit;
    this.pitch = this.bar + (this.isRoomy ? 4 : 1) * unit;
    // Summed stacks have no order in time, so a CPU strip would mean nothing.
    this.strip = merged ? 0 : this.bar + (this.isRoomy ? 20 : 8) * unit;
    let top = 4 * unit;
    const filter = trackFilter.toLowerCase();
    layout.depths.forEach((depth, track) => {
      if (filter && !isSingle && !layout.names[track].toLowerCase().includes(filter)) return;
      const rows = collapsed.has(track) && !isSingle ? 0 : depth;
      this.bands.push({ track, top, rows });
      top += this.title + this.strip + rows * this.pitch + 4 * unit;
    });
    this.height = this.ruler + top + 26 * unit;
  }

  /** Row 0 is the CPU strip, and the calls at depth 0 are row 1. */
  rowTop(band: Band, row: number): number {
    return band.top + this.title + (row === 0 ? 0 : this.strip + (row - 1) * this.pitch);
  }

  /** The row at a height: -1 for a track's title, or `undefined` between rows. */
  rowAt(band: Band, top: number): number | undefined {
    if (top < this.rowTop(band, 0)) return -1;
    if (top < this.rowTop(band, 1)) return top < this.rowTop(band, 0) + this.bar ? 0 : undefined;
    return 1 + Math.floor((top - this.rowTop(band, 1)) / this.pitch);
  }

  bandsBetween(top: number, bottom: number): Band[] {
    const end = this.#firstWhere((band) => band.top > bottom);
    return this.bands.slice(Math.max(0, this.#firstWhere((band) => band.top > top) - 1), end);
  }

  bandOf(track: number): Band | undefined {
    const band = this.bands[this.#firstWhere((band) => band.track >= track)];
    return band?.track === track ? band : undefined;
  }

  /** For each track between two heights: the track, its first depth there, and the depth after its last. */
  rowsBetween(top: number, bottom: number): Uint32Array {
    const depthAt = (band: Band, y: number): number => Math.max(0, (y - this.rowTop(band, 1)) / this.pitch);
    const rows = (band: Band): number[] => [
      band.track,
      depthAt(band, top),
      Math.min(band.rows, Math.ceil(depthAt(band, bottom))),
    ];
    return Uint32Array.from(this.bandsBetween(top, bottom).flatMap(rows));
  }

  #firstWhere(test: (band: Band) => boolean): number {
    let [low, high] = [0, this.bands.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (test(this.bands[middle])) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
