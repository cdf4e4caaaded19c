// Where things are in the chart, in CSS pixels. A `top` counts from the top of all tracks, before any scrolling.
import type { Layout, TrackRows } from "#wasm";
import { clamp } from "../../state/viewport.js";

export type Band = Layout["tracks"][number] & { top: number };

export interface Shape {
  hasTitles: boolean;
  hasStrip: boolean;
  /** Whether there is room below the tracks for the playhead's tag. */
  hasFoot: boolean;
  /** The height to fill, or 0 if there is none. */
  room: number;
}

export class Geometry {
  /** One pixel at the usual font size. Everything grows with the font, for a projector. */
  readonly unit: number;
  /** Whether the bars are tall enough to be rounded and to have larger labels. */
  readonly isRoomy: boolean;
  readonly ruler: number;
  readonly gutter: number;
  readonly title: number;
  readonly bar: number;
  readonly pitch: number;
  /** From the top of the CPU strip to the top of the first row of calls. */
  readonly strip: number;
  readonly bands: Band[];
  readonly height: number;

  constructor(tracks: Layout["tracks"], fontSize: number, { hasTitles, hasStrip, hasFoot, room }: Shape) {
    const unit = fontSize / 14;
    const rows = tracks.reduce((sum, { depth }) => sum + depth + 1, 0);
    const free = room / unit - 52 - tracks.length * (hasTitles ? 46 : 20);
    const fitting = room ? free / rows - 4 : rows <= 9 ? 34 : 0;
    this.unit = unit;
    this.bar = Math.floor(clamp(fitting, 19, hasTitles ? 23 : 38) * unit);
    this.isRoomy = this.bar >= 24 * unit;
    this.pitch = this.bar + Math.round((this.isRoomy ? 4 : 1) * unit);
    this.ruler = 26 * unit;
    this.gutter = hasStrip ? 44 * unit : 2;
    this.title = hasTitles ? 26 * unit : 0;
    this.strip = hasStrip ? this.bar + (this.isRoomy ? 20 : 8) * unit : 0;
    let bottom = 4 * unit;
    this.bands = tracks.map((track) => {
      const top = bottom;
      bottom += this.title + this.strip + track.depth * this.pitch + 4 * unit;
      return { ...track, top };
    });
    this.height = this.ruler + bottom + (hasFoot ? 22 * unit : 0);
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
    const band = this.bands[this.#firstWhere((band) => band.index >= track)];
    return band?.index === track ? band : undefined;
  }

  /** The rows of each track that are between two heights. */
  rowsBetween(top: number, bottom: number): TrackRows[] {
    const depthAt = (band: Band, y: number): number => Math.max(0, (y - this.rowTop(band, 1)) / this.pitch);
    return this.bandsBetween(top, bottom).map((band) => ({
      track: band.index,
      depths: { start: Math.floor(depthAt(band, top)), end: Math.min(band.depth, Math.ceil(depthAt(band, bottom))) },
    }));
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
