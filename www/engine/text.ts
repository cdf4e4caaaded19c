// A file's text for showing, from the decoder that the engine reads it with.
import type { Decoder } from "#wasm";
import { core } from "./load.js";

/** A longer text is not held as a string. */
export const MOST_TEXT_BYTES = 1 << 20;
const READ = 1 << 20;
/** More than this is analysed, but not unpacked a second time just to be looked at. */
const MOST_COPIED_BYTES = 2 ** 31;

/** The decoder has taken the file's byte-order mark off, so any that is left is a character of the text. */
export const utf8 = (bytes: Uint8Array): string => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);

/** With line feeds for line ends, as an editor holds it. `null` if it is too long. */
export async function textOf(input: string | Blob): Promise<string | null> {
  if (typeof input === "string") return input.replace(/\r\n?/g, "\n");
  if (input.size > MOST_TEXT_BYTES) return null;
  const bytes = await new FileText(input).slice(0, MOST_TEXT_BYTES + 1);
  return bytes.length > MOST_TEXT_BYTES ? null : textOf(utf8(bytes));
}

/** Whether a text is short enough to stand in a site's markup, and for the element to show it. */
export const fitsTextBox = (text: string): boolean => text.length <= 200_000 && text.split("\n", 2001).length <= 2000;

/** A file as UTF-8, decoded only as far as it has been asked for. */
export class FileText {
  readonly #file: Blob;
  #decoder: Decoder | undefined;
  #text = new Blob();
  /** How many of the file's bytes have been decoded. */
  #taken = 0;
  #copied = 0;

  constructor(file: Blob) {
    this.#file = file;
  }

  /** An estimate, until all is decoded. */
  get size(): number {
    return this.#taken && this.#text.size * (this.#file.size / this.#taken);
  }

  /** One call at a time. */
  async slice(start: number, end: number): Promise<Uint8Array> {
    while (this.#text.size < end && this.#taken < this.#file.size) await this.#decodeMore();
    return new Uint8Array(await this.#text.slice(start, end).arrayBuffer());
  }

  async #decodeMore(): Promise<void> {
    this.#decoder ??= new (await core()).Decoder();
    const next = this.#file.slice(this.#taken, this.#taken + READ);
    const { text, taken, isUnchanged } = this.#decoder.decode(new Uint8Array(await next.arrayBuffer()));
    // A slice of the file takes no memory, so most files are never copied.
    const parts: BlobPart[] = [this.#text, isUnchanged ? next.slice(0, taken) : text];
    if (!isUnchanged) this.#copied += text.length;
    this.#taken = this.#copied > MOST_COPIED_BYTES ? this.#file.size : this.#taken + taken;
    if (this.#taken === this.#file.size) parts.push(this.#decoder.finish());
    this.#text = new Blob(parts);
  }
}
