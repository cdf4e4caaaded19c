// Share links. Everything is in the fragment, which a browser never sends to a server: `#v2.` and then zlib-deflated
// JSON in base64. zlib's checksum is what tells a damaged link.
import { fromBase64, toBase64 } from "../engine/base64.js";
import { streamed } from "../engine/chunks.js";
import { forOthers, type Snapshot, settingsIn } from "./snapshot.js";
import { allOf, mapSides, NEWEST_VERSION, type Sides, type Stored, sidesIn, toStored } from "./stored.js";

const MOST_LINK_BYTES = 4 << 20;
/** Browsers take longer addresses, but mail and chat programs cut them. */
const MOST_CHARACTERS = 32_000;

/** The fragment with its `#`, or `undefined` if the log is too long for a link. */
export async function toFragment(
  sides: Sides<{ text: string | null; name: string }>,
  snapshot: Snapshot,
): Promise<string | undefined> {
  if (allOf(sides).some(({ text }) => text === null)) return undefined;
  const { version, ...runs } = toStored(mapSides(sides, ({ text, name }) => ({ log: text ?? "", name })));
  const json = new Blob([JSON.stringify({ ...forOthers(snapshot), ...runs })]);
  if (json.size > MOST_LINK_BYTES) return undefined;
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const fragment = `#v${version}.${toBase64(new Uint8Array(deflated))}`;
  return fragment.length <= MOST_CHARACTERS ? fragment : undefined;
}

/** `undefined` for a fragment that is no share link. Throws, with a message for the user, for one that is broken. */
export async function fromFragment(fragment: string): Promise<Stored | undefined> {
  const [, version, data] = fragment.match(/^#v(?:(\d+)\.?(.*))?$/s) ?? [];
  if (!version && fragment !== "#v") return undefined;
  if (Number(version) > NEWEST_VERSION)
    throw new Error("This link was made by a newer version of this page. Open it where it was made.");
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    for await (const part of streamed(
      new Blob([fromBase64(data)]).stream().pipeThrough(new DecompressionStream("deflate")),
    )) {
      parts.push(part);
      size += part.length;
      if (size > MOST_LINK_BYTES) break;
    }
    const shared = JSON.parse(await new Blob(parts).text());
    if (allOf(sidesIn(shared)).every(({ log }) => typeof log === "string"))
      return { ...shared, version: Number(version), settings: settingsIn(shared) };
  } catch {
    // Every way of being broken gets the same advice.
  }
  if (size > MOST_LINK_BYTES)
    throw new Error("This link holds more than the limit of 4 MiB. Ask for the log as a file.");
  throw new Error("This link is damaged, most likely cut short when it was copied. Ask for the whole link again.");
}
