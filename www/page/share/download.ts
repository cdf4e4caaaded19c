import { toast } from "../../ui/toast.js";
import { savePage } from "../storage/saved-page.js";
import { current, pageSnapshot } from "../workspace.js";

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

export const downloadPage = (): Promise<void> =>
  download(fileName(".html"), () => savePage(current.value.input, current.value.baseline, pageSnapshot()));
