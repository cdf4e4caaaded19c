// A call's arguments or attributes. No reader keeps them, so they are looked up in the input when a call is selected.

import { computed } from "@preact/signals";
import type { Attributes, Call } from "#wasm";
import { core } from "../../engine/load.js";
import { Blocks } from "../log/blocks.js";
import { blocks } from "../log/editor.js";
import { current } from "../workspace.js";

const blocksOf = (input: string | Blob): Blocks => new Blocks(new Blob([input]));
const own = computed(() => blocks.value ?? blocksOf(current.value.input));
const earlier = computed(() => blocksOf(current.value.baseline?.input ?? ""));

/** Those of its start, and then what its end adds or changes. */
export async function attributesOf({ places, isBaseline }: Call): Promise<Attributes> {
  const [text, found] = [(isBaseline ? earlier : own).peek(), new Map<string, string>()];
  for (const place of places) {
    const { bytes, start } = await text.around(place);
    for (const [key, value] of (await core()).attributes(bytes, start, place)) found.set(key, value);
  }
  return [...found];
}
