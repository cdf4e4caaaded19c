// The page as one file with a log inside. docs/storage.md describes each version.
import { fromBase64, toBase64 } from "../../engine/base64.js";
import { isGzip } from "../../engine/chunks.js";
import { forOthers, type Snapshot } from "../../state/snapshot.js";

const ID = "saved-log";
/** As base64 it has to fit into one string. */
const MOST_BYTES = 256 << 20;

const stored = document.getElementById(ID);
stored?.remove();
/** The page as it was loaded, before any script added to it. */
const pristine = `<!doctype html>\n${document.documentElement.outerHTML}`;

export function savedLog(): (Snapshot & { log: Blob; baseline?: { log: Blob; name: string } }) | undefined {
  if (!stored) return undefined;
  const { gzip, baseline, ...saved } = JSON.parse(stored.textContent);
  const unpacked = (base64: string): Blob => new Blob([fromBase64(base64)]);
  return { ...saved, log: unpacked(gzip), baseline: baseline && { log: unpacked(baseline.gzip), name: baseline.name } };
}

async function packed(input: string | Blob, most: number): Promise<string> {
  let gzip = new Blob([input]);
  if (!(await isGzip(gzip))) gzip = await new Response(gzip.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  if (gzip.size > most) throw new Error("This log is too large to go inside a page. Send the file itself.");
  return toBase64(new Uint8Array(await gzip.arrayBuffer()));
}

export async function savePage(
  input: string | Blob,
  earlier: { input: string | Blob; name: string } | undefined,
  snapshot: Snapshot,
): Promise<Blob> {
  const most = earlier ? MOST_BYTES / 2 : MOST_BYTES;
  const baseline = earlier && { gzip: await packed(earlier.input, most), name: earlier.name };
  const saved = { ...forOthers(snapshot), gzip: await packed(input, most), baseline };
  const json = JSON.stringify(saved).replaceAll("<", "\\u003c");
  const at = pristine.indexOf("</head>");
  return new Blob(
    [pristine.slice(0, at), `<script type="application/json" id="${ID}">${json}</script>`, pristine.slice(at)],
    { type: "text/html" },
  );
}
