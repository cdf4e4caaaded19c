// A huge text as blocks that can be looked at one at a time. Only their first places are kept, and only as far as
// anyone has looked, so opening a file costs nothing.
import type { Place } from "#wasm";
import { core } from "../../engine/load.js";
import { FileText, utf8 } from "../../engine/text.js";

const BLOCK = 1 << 18;

export interface Block {
  index: number;
  start: Place;
  text: string;
}

export class Blocks {
  readonly #file: FileText;
  readonly #starts = [{ offset: 0, line: 1, column: 1 }];
  #reading: Promise<unknown> = Promise.resolve();

  constructor(file: Blob) {
    this.#file = new FileText(file);
  }

  /** An estimate, until the last has been read. */
  get count(): number {
    const [known, { offset }] = [this.#starts.length - 1, this.#starts[this.#starts.length - 1]];
    return known + Math.max(0, Math.ceil((this.#file.size - offset) / BLOCK));
  }

  /** The block of this index, or the one with this place in it, or else the last. */
  get(wanted: number | Place): Promise<Block> {
    const isPast = (index: number): boolean => {
      const { line, column } = this.#starts[index];
      return typeof wanted === "number" ? index > wanted : (line - wanted.line || column - wanted.column) > 0;
    };
    const find = async (): Promise<Block> => {
      for (let index = 0; ; index++) {
        if (!this.#starts[index + 1]) await this.#read(index);
        if (isPast(index + 1) || index + 1 >= this.count) return this.#read(index);
      }
    };
    return this.#inTurn(find);
  }

  /** The block with a place in it, and the one after. */
  async around(place: Place): Promise<{ bytes: Uint8Array; start: Place }> {
    const start = this.#starts[(await this.get(place)).index];
    return { start, bytes: await this.#inTurn(() => this.#file.slice(start.offset, start.offset + 2 * BLOCK)) };
  }

  /** The file is decoded by one reader at a time. */
  #inTurn<T>(read: () => Promise<T>): Promise<T> {
    const done = this.#reading.then(read, read);
    this.#reading = done;
    return done;
  }

  async #read(index: number): Promise<Block> {
    const start = this.#starts[index];
    const bytes = await this.#file.slice(start.offset, start.offset + BLOCK);
    const { length, next } = (await core()).blockEnd(bytes, start, bytes.length < BLOCK);
    this.#starts[index + 1] = { offset: start.offset + length, ...next };
    return { index, start, text: utf8(bytes.subarray(0, length)).replace(/\r?\n$/, "") };
  }
}
