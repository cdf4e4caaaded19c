import { forOthers } from "../../state/snapshot.js";
import { allOf, awaitSides, mapSides, type StoredRun, toStored } from "../../state/stored.js";
import { toast } from "../../ui/toast.js";
import { packed, type Run } from "../documents/runs.js";
import { pageWith } from "../storage/saved-page.js";
import { current, pageSnapshot, shown } from "../workspace.js";

/** As base64, all runs together have to fit into one string. */
const MOST_SAVED_BYTES = 256 << 20;

export async function download(name: string, make: () => Promise<Blob> | Blob): Promise<void> {
  try {
    const href = URL.createObjectURL(await make());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    toast((error as Error).message, { isError: true });
  }
}

/** The name for a file that is made from the log. */
export function fileName(ending: string): string {
  const stem = current.value.name.replace(/(\.\w+)?(\.gz)?$/, "");
  return `${stem && `${stem}.`}exclusive-time${ending}`;
}

async function savedPage(): Promise<Blob> {
  const [sides, snapshot] = [shown.value, forOthers(pageSnapshot())];
  const saved = async (run: Run): Promise<StoredRun> => {
    const gzip = await packed(run, MOST_SAVED_BYTES / allOf(sides).length);
    if (gzip === undefined) throw new Error("This log is too large to go inside a page. Send the file itself.");
    return { gzip, name: run.name };
  };
  return pageWith({ ...snapshot, ...toStored(await awaitSides(mapSides(sides, saved))) });
}

export const downloadPage = (): Promise<void> => download(fileName(".html"), savedPage);
