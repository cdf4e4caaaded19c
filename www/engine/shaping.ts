import type { Shaping } from "#wasm";

/** The options of a figure, which Rust reads. */
export const SHAPING = ["hide", "show", "view", "axis", "range", "highlight", "colors", "notes", "term"] as const;

export const shapingFrom = (text: (name: keyof Shaping) => string | null | undefined): Shaping =>
  Object.fromEntries(SHAPING.map((name) => [name, text(name) ?? undefined]));

/** Authors count a text's lists from 1, and the settings from 0. */
export function listIndex(list: unknown): number | undefined {
  if (list == null) return undefined;
  if (/^[1-9]\d{0,8}$/.test(String(list))) return Number(list) - 1;
  throw new TypeError(`list must be a whole number, 1 or more. It is "${list}".`);
}
