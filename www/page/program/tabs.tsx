// The tabs Log and Program. Each brings back what it last showed, as it was left.
import type { VNode } from "preact";
import { Tabs } from "../../ui/controls.js";
import { documents, fromKept, fromStored } from "../documents/shelf.js";
import { FIRST_EXAMPLE, FIRST_PROGRAM } from "../examples.js";
import { kept } from "../storage/kept.js";
import { model, resume, show } from "../workspace.js";
import { programIn } from "./recording.js";

type Tab = "log" | "program";

const tabOnShow = (): Tab => (model.source.summary.value?.program ? "program" : "log");

async function showTab(tab: Tab): Promise<unknown> {
  if (tab === tabOnShow()) return;
  const isWanted = (source: string | undefined): boolean => (source !== undefined) === (tab === "program");
  const left = documents.peek().find((one) => isWanted(one.source) && !one.isRemoved && !one.isLost);
  if (left) return resume(left.id, { layout: "lesson" });
  const entry = kept.peek().find(({ log = "", isSolution }) => !isSolution && isWanted(programIn(log)?.source));
  const one = await (entry
    ? fromKept(entry)
    : fromStored(tab === "log" ? FIRST_EXAMPLE : FIRST_PROGRAM, { origin: "example" }));
  return show({ ...one, restoredFrom: entry?.time, snapshot: { ...one.snapshot, layout: "lesson" } });
}

export const InputTabs = (): VNode => (
  <Tabs label="Input" options={{ log: "Log", program: "Program" }} value={tabOnShow()} onChange={showTab} />
);
