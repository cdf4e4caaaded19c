// A huge text as rows that can be looked at a few at a time. A row is a line, or a short part of a long one.
//
// The text is cut into blocks of a quarter of a megabyte. Only their first places are kept, and only as far as anyone has
// looked, so opening a file costs nothing.
import type { Place } from "../engine/answers.js";
import type { Line } from "../view/lines.js";
import { decode } from "./plain-text.js";

const BLOCK = 1 << 18;
const [SHORT_ROW, LONG_ROW] = [40, 240];
const [LF, CR, SPACE, COMMA, BRACE] = [10, 13, 32, 44, 125];

interface Start extends Place {
  offset: number;
}

export interface Block {
  bytes: Uint8Array;
  /** Three numbers for each row and for the end of the last: its offset in `bytes`, its line and its column. */
  starts: number[];
  rows: number;
}

export const isBefore = (a: Place, b: Place): boolean => a.line < b.line || (a.line === b.line && a.column < b.column);

export function rowOf({ bytes, starts }: Block, row: number): Line {
  const [offset, line, column, end] = starts.slice(3 * row, 3 * row + 4);
  return { text: decode(bytes.subarray(offset, end)).replace(/\r?\n$|\r$/, ""), line, column };
}

export class Blocks {
  readonly #starts: Start[] = [{ offset: 0, line: 1, column: 1 }];
  readonly #recent = new Map<number, Block>();

  constructor(readonly text: Blob) {}

  /** `undefined` past the end. */
  async get(index: number): Promise<Block | undefined> {
    while (this.#starts.length <= index && (await this.#read(this.#starts.length - 1)));
    return this.#recent.get(index) ?? this.#read(index);
  }

  /** The block and the row where a place is. */
  async find(place: Place): Promise<[block: number, row: number]> {
    let index = 0;
    while ((this.#starts[index + 1] ?? (await this.get(index))) && this.#isBlockAtOrBefore(index + 1, place)) index++;
    const { starts = [], rows = 1 } = (await this.get(index)) ?? {};
    let row = 0;
    while (row + 1 < rows && !isBefore(place, { line: starts[3 * row + 4], column: starts[3 * row + 5] })) row++;
    return [index, row];
  }

  /** The block and the row at about this part of the text, from 0 to 1. */
  async at(part: number): Promise<[block: number, row: number]> {
    const offset = Math.min(part * this.text.size, this.text.size - 1);
    let index = 0;
    while ((this.#starts[index + 1] ?? (await this.get(index))) && this.#starts[index + 1].offset <= offset) index++;
    const [from, to] = [this.#starts[index].offset, this.#starts[index + 1]?.offset];
    return [index, Math.floor(((offset - from) / (to - from)) * ((await this.get(index))?.rows ?? 0)) || 0];
  }

  /** What part of the text comes before a row of a block that has been read. */
  partBefore(index: number, block: Block, row: number): number {
    return (this.#starts[index].offset + block.starts[3 * row]) / this.text.size;
  }

  #isBlockAtOrBefore(index: number, place: Place): boolean {
    return this.#starts[index].offset < this.text.size && !isBefore(place, this.#starts[index]);
  }

  async #read(index: number): Promise<Block | undefined> {
    const start = this.#starts[index];
    if (!start || start.offset >= this.text.size) return undefined;
    const bytes = new Uint8Array(await this.text.slice(start.offset, start.offset + BLOCK).arrayBuffer());
    const starts = cut(bytes, start, start.offset + BLOCK >= this.text.size);
    const [offset, line, column] = starts.slice(-3);
    this.#starts[index + 1] = { offset: start.offset + offset, line, column };
    const block = { bytes, starts, rows: starts.length / 3 - 1 };
    if (this.#recent.size > 3) this.#recent.delete(this.#recent.keys().next().value as number);
    this.#recent.set(index, block);
    return block;
  }
}

/** A long line is cut after a JSON object where there is one, and else between words or list items. */
function cut(bytes: Uint8Array, { line, column }: Place, isLast: boolean): number[] {
  const starts = [0, line, column];
  let begun = 0;
  for (let at = 0; at < bytes.length - (isLast ? 0 : 1); at++) {
    const byte = bytes[at];
    if ((byte & 0xc0) !== 0x80) column++;
    if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) [line, column] = [line + 1, 1];
    else if (at - begun < SHORT_ROW || bytes[at + 1] === LF || bytes[at + 1] === CR || (bytes[at + 1] & 0xc0) === 0x80)
      continue;
    else if (
      !(byte === COMMA && bytes[at - 1] === BRACE) &&
      at - begun < (byte === COMMA || byte === SPACE ? LONG_ROW : 2 * LONG_ROW)
    )
      continue;
    begun = at + 1;
    starts.push(begun, line, column);
  }
  if (isLast && begun < bytes.length) starts.push(bytes.length, line, column);
  return starts;
}
