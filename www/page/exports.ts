// The Export menu.
import type { Export } from "../engine/answers.js";
import type { Log } from "../engine/log.js";
import { clamp, h } from "../view/dom.js";
import { isDark } from "./appearance.js";
import { menu, toast } from "./notices.js";
import { picture } from "./print.js";
import { savePage } from "./saved-page.js";
import type { Workspace } from "./workspace.js";

/** A larger report's timeline would not fit into a string. It is left to the CSV. */
const MOST_TIMELINE_EVENTS = 200_000;

export async function download(workspace: Workspace, ending: string, make: () => Promise<Blob>): Promise<void> {
  try {
    const href = URL.createObjectURL(await make());
    const stem = workspace.source.name.replace(/(\.\w+)?(\.gz)?$/, "");
    h("a", { href, download: `${stem ? `${stem}.` : ""}exclusive-time${ending}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    toast((error as Error).message, { isError: true });
  }
}

export const downloadPage = (workspace: Workspace): Promise<void> =>
  download(workspace, ".html", () => savePage(workspace));

export function exportMenu(workspace: Workspace): HTMLElement {
  const { model } = workspace;
  const ofResult = (ending: string, type: string, make: (log: Log) => Promise<BlobPart[]>) => (): void =>
    void download(workspace, ending, async () => {
      const { log, summary, quiz } = model.state;
      if (!log || !summary?.ok) throw new Error("There is no result to export yet. Put the log's fault right first.");
      if (quiz) throw new Error("That would give the answers away. End the quiz first.");
      return new Blob(await make(log), { type });
    });
  const file = (kind: Export, ending: string, type: string): (() => void) =>
    ofResult(ending, type, (log) => log.ask("export", kind));
  const svg = (log: Log, isDark?: boolean): Promise<string> =>
    log.ask(
      "svg",
      clamp(document.querySelector(".chart")?.clientWidth ?? 0, 800, 1600),
      isDark,
      model.state.step || undefined,
    );
  const report = async (log: Log): Promise<BlobPart[]> => [
    JSON.stringify(await log.ask("report", (model.state.summary?.events ?? 0) <= MOST_TIMELINE_EVENTS)),
  ];
  return menu("Export", {
    "SVG picture": ofResult(".svg", "image/svg+xml", async (log) => [await svg(log)]),
    "PNG picture": ofResult(".png", "image/png", async (log) => [await rasterize(await svg(log, isDark()))]),
    "HTML page, with the log inside": () => void downloadPage(workspace),
    "JSON report": ofResult(".json", "application/json", report),
    // The mark tells Excel that the names are UTF-8.
    "CSV of the functions": ofResult(".functions.csv", "text/csv", async (log) => [
      "\ufeff",
      ...(await log.ask("export", "functions")),
    ]),
    "CSV of the timeline": ofResult(".timeline.csv", "text/csv", async (log) => [
      "\ufeff",
      ...(await log.ask("export", "timeline")),
    ]),
    "Folded stacks": file("folded", ".folded", "text/plain"),
    "Chrome trace JSON": file("chrome", ".trace.json", "application/json"),
  });
}

async function rasterize(svg: string): Promise<Blob> {
  const image = picture(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
