// The Share link button.
import type { VNode } from "preact";
import { toFragment } from "../../state/link.js";
import { Button, copy } from "../../ui/controls.js";
import { toast } from "../../ui/toast.js";
import { setFragment } from "../storage/address.js";
import { pageSnapshot, shown } from "../workspace.js";
import { downloadPage } from "./download.js";

/** `undefined` if the log is too long for a link. */
export const fragmentOfPage = (): Promise<string | undefined> => toFragment(shown.value, pageSnapshot());

async function address(): Promise<string> {
  const fragment = await fragmentOfPage();
  if (!fragment)
    throw new Error("This log is too long for a link. Save it as one file that opens anywhere, and send that.");
  setFragment(fragment);
  return location.href;
}

async function share(): Promise<void> {
  const link = address();
  try {
    const [isCopied] = await Promise.all([copy(link), link]);
    const done = isCopied
      ? "Link copied. The log is inside it; nothing was uploaded."
      : "The link is in the address bar. Copy it from there.";
    toast(
      location.protocol === "file:"
        ? `${done} It names a file on this machine: for others, export the HTML page.`
        : done,
    );
  } catch (error) {
    toast((error as Error).message, { action: { label: "Save as a page", act: downloadPage } });
  }
}

export function ShareButton(): VNode {
  return (
    <Button class="primary" onClick={share}>
      Share link
    </Button>
  );
}
