// The tabs Log and Program. Each brings back what it last showed.
import { effect } from "@preact/signals";
import type { VNode } from "preact";
import { Tabs } from "../../ui/controls.js";
import { FIRST_EXAMPLE, FIRST_PROGRAM } from "../examples.js";
import { recentLogs } from "../storage/recent.js";
import { current, model, type Opening, open } from "../workspace.js";
import { sourceIn } from "./recording.js";

type Tab = "log" | "program";

const last: Partial<Record<Tab, Opening & { log: string | Blob }>> = {};
const tabOnShow = (): Tab => (model.source.summary.value?.program ? "program" : "log");

export function followTabs(): void {
  effect(() => {
    const { input: log, name, origin, id } = current.value;
    const settings = model.source.loaded.value?.settings;
    if (settings) last[tabOnShow()] = { log, name, origin, id, settings };
  });
}

async function showTab(tab: Tab): Promise<void> {
  const recent = recentLogs.value.find(({ log }) => (sourceIn(log) === undefined) === (tab === "log"));
  const { log, ...opening } = last[tab] ?? recent ?? (tab === "log" ? FIRST_EXAMPLE : FIRST_PROGRAM);
  if (tab !== tabOnShow()) await open(log, { ...opening, insists: true, layout: "lesson" });
}

export const InputTabs = (): VNode => (
  <Tabs label="Input" options={{ log: "Log", program: "Program" }} value={tabOnShow()} onChange={showTab} />
);
