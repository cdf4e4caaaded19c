// The page as one file with a log inside. docs/storage.md describes each version.
import type { Stored } from "../../state/stored.js";

const ID = "saved-log";

const stored = document.getElementById(ID);
stored?.remove();
/** The page as it was loaded, before any script added to it. */
const pristine = `<!doctype html>\n${document.documentElement.outerHTML}`;

export const savedLog = (): Stored | undefined => (stored ? JSON.parse(stored.textContent) : undefined);

export function pageWith(saved: Stored): Blob {
  const json = JSON.stringify(saved).replaceAll("<", "\\u003c");
  const at = pristine.indexOf("</head>");
  return new Blob(
    [pristine.slice(0, at), `<script type="application/json" id="${ID}">${json}</script>`, pristine.slice(at)],
    { type: "text/html" },
  );
}
