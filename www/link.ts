// Share links. Everything is in the fragment, which a browser never sends to a server: `#v1.` and then zlib-deflated
// JSON in base64. zlib's checksum is what tells a damaged link. docs/formats.md describes each version.
import { fromBase64, toBase64 } from "./engine/base64.js";
import { streamed } from "./engine/chunks.js";
import { checked, type Settings } from "./engine/settings.js";
import type { Formulation, Model } from "./view/model.js";
import { fitted } from "./view/viewport.js";

/** How a log is being looked at. */
export interface Outlook {
  settings: Settings;
  quiz?: boolean;
  step?: number;
  formulation?: Formulation;
  equalSteps?: boolean;
  merged?: boolean;
  view?: [from: number, to: number];
  range?: [from: number, to: number];
}

export interface Shared extends Outlook {
  log: string;
}

const MOST_LINK_BYTES = 4 << 20;
/** Browsers take longer addresses, but mail and chat programs cut them. */
const MOST_CHARACTERS = 32_000;

export function outlookOf({ state }: Model): Outlook {
  const { settings, quiz, step, formulation, equalSteps, merged, view, range } = state;
  return {
    settings,
    quiz,
    step,
    formulation,
    equalSteps,
    merged,
    view: [view.from, view.to],
    range: range ? [range.from, range.to] : undefined,
  };
}

/** The fragment with its `#`, or `undefined` if the log is too long for a link. */
export async function toFragment(shared: Shared): Promise<string | undefined> {
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > MOST_LINK_BYTES) return undefined;
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const fragment = `#v1.${toBase64(new Uint8Array(deflated))}`;
  return fragment.length <= MOST_CHARACTERS ? fragment : undefined;
}

/** `undefined` for a fragment that is no share link. Throws, with a message for the user, for one that is broken. */
export async function fromFragment(fragment: string): Promise<Shared | undefined> {
  const [, version, data] = fragment.match(/^#v(\d+)\.?(.*)$/s) ?? [];
  if (!version) return undefined;
  if (version !== "1")
    throw new Error("This link was made by a newer version of this page. Open it where it was made.");
  const parts: BlobPart[] = [];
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
    if (typeof shared.log === "string") return { ...shared, settings: checked(shared.settings ?? {}) };
  } catch {
    // Every way of being broken gets the same advice.
  }
  if (size > MOST_LINK_BYTES)
    throw new Error("This link holds more than the limit of 4 MiB. Ask for the log as a file.");
  throw new Error("This link is damaged, most likely cut short when it was copied. Ask for the whole link again.");
}

/** Looks at the model's log as `outlook` says. It may come from anywhere, so nothing in it is trusted. */
export async function restore(model: Model, outlook: Outlook): Promise<void> {
  const span = (pair: unknown): { from: number; to: number } | null =>
    Array.isArray(pair) && pair.every(Number.isFinite) && pair[0] < pair[1] ? { from: pair[0], to: pair[1] } : null;
  const [view, range] = [span(outlook.view), span(outlook.range)];
  await model.project(outlook.equalSteps === true, false);
  if (range) model.narrow(range);
  if (outlook.merged === true) await model.project(model.state.equalSteps, true);
  model.set({ quiz: outlook.quiz === true, formulation: outlook.formulation === "B" ? "B" : "A" });
  if (!model.state.quiz) model.goTo(Math.floor(Number(outlook.step)) || 0);
  // A step scrolls to its playhead. The view that was shared comes after that.
  await model.attempt(model.state.log?.ask("summary"));
  await new Promise((resolve) => setTimeout(resolve));
  if (view) model.set({ view: fitted(view.from, view.to - view.from, model.state.layout.length) });
}
