// What the page opens on, and what Back, Forward and a reload return to.
//
// An entry of the tab's history shows its document. One that has none yet shows its link, or on a first visit the
// file's own log, the latest kept one, or else the example. One whose log is gone says so, and never shows another.
import { fromFragment } from "../../state/link.js";
import { toast } from "../../ui/toast.js";
import { FIRST_EXAMPLE } from "../examples.js";
import { study } from "../lesson/study.js";
import { claimEntry, entry } from "../storage/address.js";
import { kept, startKeeping } from "../storage/kept.js";
import { savedLog } from "../storage/saved-page.js";
import { leave, show, shown } from "../workspace.js";
import { type Document, find, fromKept, fromStored, lost, openShelf } from "./shelf.js";

/** Throws, with a message for the user, where that cannot be had. */
async function wanted(isLoading: boolean): Promise<Document> {
  const { slot, isFirst } = entry();
  const held = find(slot);
  if (held?.isRemoved) throw new Error("This log was removed.");
  if (held && !held.isLost)
    return isLoading ? held : { ...held, snapshot: { ...held.snapshot, formulation: undefined } };
  const foreign = (await fromFragment(location.hash)) ?? ((slot ? isFirst : isLoading) ? savedLog() : undefined);
  // Whoever chose another formulation meant it to be seen.
  if ((foreign?.formulation ?? "A") !== "A") study.value ??= "code";
  if (foreign) return fromStored(foreign, { origin: "opened" });
  const own = kept.peek().find(({ id }) => id === held?.keptId);
  if (own) return fromKept(own);
  if (slot) {
    const name = held?.later[0].name || "The log that was here";
    throw new Error(`${name} could not be held through a reload, most likely for its size. Open or paste it again.`);
  }
  if (!isLoading) return shown.peek();
  const latest = kept.peek().find(({ isSolution }) => !isSolution);
  if (latest) return { ...(await fromKept(latest)), restoredFrom: latest.time };
  return fromStored(FIRST_EXAMPLE, { origin: "example" });
}

async function arrive(isLoading: boolean): Promise<void> {
  leave();
  const [{ slot }, address] = [entry(), location.href];
  const isStillThere = (): boolean => entry().slot === slot && location.href === address;
  try {
    const one = await wanted(isLoading);
    if (!isStillThere()) return;
    if (!slot) claimEntry(one.id, isLoading);
    if (!(await show(one, { isArrival: true })) && shown.peek().id !== one.id) claimEntry(shown.peek().id);
  } catch (error) {
    const held = find(slot);
    const empty = held?.isLost ? held : { ...lost(), isRemoved: held?.isRemoved };
    if (isStillThere() && (await show(empty, { isArrival: true }))) toast((error as Error).message, { isError: true });
  }
}

export async function followHistory(): Promise<void> {
  startKeeping();
  await openShelf();
  addEventListener("popstate", () => arrive(false));
  await arrive(true);
}
