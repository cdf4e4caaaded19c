// Says above an editor what the person would not expect: that its text is an old one, or that it ends with the tab.
import type { VNode } from "preact";
import { Button } from "../../ui/controls.js";
import { toast } from "../../ui/toast.js";
import { shown, tellNoRoom } from "../workspace.js";
import { keepDocument, pack, unkept } from "./shelf.js";

export const LIMITS_OF_KEEPING =
  "Other pages of this site, or other local files, can read what is kept. The browser may clear it: Safari does after seven days without a visit.";

export const when = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

async function keep(): Promise<void> {
  await pack(shown.peek());
  if (keepDocument(shown.peek())) toast(`Kept in this browser, under Open. ${LIMITS_OF_KEEPING}`);
  else tellNoRoom();
}

export function Keeping(): VNode | null {
  const { id, restoredFrom, isRemoved, isLost, isEdited } = shown.value;
  if (restoredFrom) return <p class="keeping old">An old one, from {when(restoredFrom)}</p>;
  if (isLost || !(isRemoved || unkept.value.some((one) => one.id === id))) return null;
  return (
    <p class="keeping">
      {isRemoved ? "Removed, and gone at a reload." : isEdited ? "Edited, only in this tab." : "Only in this tab."}{" "}
      <Button class="link" onClick={keep}>
        Keep
      </Button>
    </p>
  );
}
