// What the page opens on, and what Back, Forward and a reload return to.
//
// Each entry of the tab's history has a slot in `sessionStorage`, which holds the log and all that was done with it.
// An entry with no slot yet shows its link, the file's own log, the latest recent log, or else the example.
import { effect } from "@preact/signals";
import { fromFragment, type Shared } from "../../state/link.js";
import { toast } from "../../ui/toast.js";
import { FIRST_EXAMPLE } from "../examples.js";
import { current, model, type OpenLog, open, pageSnapshot, storedBaseline } from "../workspace.js";
import { attempt } from "./attempt.js";
import { recentLogs, startKeeping } from "./recent.js";
import { savedLog } from "./saved-page.js";

const PREFIX = "exclusive-time:tab:";
/** The slot of the log on show, and the log and the settings that the address's fragment stands for. */
let slot: string | undefined;
let linked: unknown[] = [];

const identity = (): unknown[] => [current.value.input, current.value.baseline, model.source.loaded.value?.settings];

export function setFragment(fragment: string): void {
  linked = identity();
  history.replaceState(history.state, "", location.href.split("#")[0] + fragment);
}

function leave(): void {
  const { kept: log = null, origin, id } = current.value;
  if (!slot) return;
  attempt(() => sessionStorage.removeItem(PREFIX + slot));
  const baseline = storedBaseline();
  if (log !== null)
    attempt(() =>
      sessionStorage.setItem(
        PREFIX + slot,
        JSON.stringify({ ...pageSnapshot(), log, baseline: baseline ?? undefined, origin, id }),
      ),
    );
}

async function arrive(): Promise<void> {
  leave();
  slot = undefined;
  if (!history.state?.slot) history.replaceState({ slot: Math.random().toString(36).slice(2) }, "");
  const wanted: string = history.state.slot;
  const left: (Shared & Pick<OpenLog, "origin" | "id">) | undefined = attempt(() =>
    JSON.parse(sessionStorage.getItem(PREFIX + wanted) ?? ""),
  );
  const shared = left
    ? undefined
    : await fromFragment(location.hash).catch((error) => toast(error.message, { isError: true }));
  const foreign = shared ?? savedLog();
  const { log, ...opening } =
    left ??
    (foreign && ({ ...foreign, origin: "shared", id: undefined } as const)) ??
    recentLogs.value[0] ??
    FIRST_EXAMPLE;
  await open(log, { ...opening, insists: true });
  [slot, linked] = [wanted, identity()];
}

export function followHistory(): void {
  startKeeping();
  addEventListener("popstate", arrive);
  // A phone may end a hidden tab with no further event.
  for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, leave);
  // A link in the address bar must not go stale.
  effect(() => {
    if (identity().some((part, at) => part !== linked[at]) && slot && location.hash) setFragment("");
  });
  void arrive();
}
