// The page as one file with a log inside. docs/formats.md describes each version.
import { fromBase64, toBase64 } from "../engine/base64.js";
import { isGzip } from "../engine/chunks.js";
import { checked } from "../engine/settings.js";
import { type Outlook, outlookOf } from "../link.js";
import type { Workspace } from "./workspace.js";

const ID = "saved-log";
/** As base64 it has to fit into one string. */
const MOST_BYTES = 256 << 20;

export interface Saved extends Outlook {
  name: string;
  log: Blob;
}

const stored = document.getElementById(ID);
stored?.remove();
/** The page as it was loaded, before any script added to it. */
const pristine = `<!doctype html>\n${document.documentElement.outerHTML}`;

export function savedLog(): Saved | undefined {
  if (!stored) return undefined;
  const { gzip, ...saved } = JSON.parse(stored.textContent);
  return { ...saved, settings: checked(saved.settings), log: new Blob([fromBase64(gzip)]) };
}

export async function savePage({ source, model }: Workspace): Promise<Blob> {
  let gzip = new Blob([source.input]);
  if (!(await isGzip(gzip))) gzip = await new Response(gzip.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  if (gzip.size > MOST_BYTES) throw new Error("This log is too large to go inside a page. Send the file itself.");
  const saved = {
    version: 1,
    ...outlookOf(model),
    name: source.name,
    gzip: toBase64(new Uint8Array(await gzip.arrayBuffer())),
  };
  const json = JSON.stringify(saved).replaceAll("<", "\\u003c");
  const at = pristine.indexOf("</head>");
  return new Blob(
    [pristine.slice(0, at), `<script type="application/json" id="${ID}">${json}</script>`, pristine.slice(at)],
    { type: "text/html" },
  );
}
