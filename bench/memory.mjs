// Peak resident memory, as Linux reports it.
import { readFileSync } from "node:fs";

const POLL_MS = 250;

function peakBytes(pid) {
  try {
    return 1024 * Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]);
  } catch {
    return 0; // The process has ended.
  }
}

/** The peak of the page's renderer, workers included, by the end of `action`. */
export async function peakTabBytes(page, action) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderers = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => ({ id, before: peakBytes(id), peak: 0 }));

  // Chromium resets the kernel's high-water mark when it takes its own statistics, so one reading is not enough.
  const read = () => {
    for (const renderer of renderers) renderer.peak = Math.max(renderer.peak, peakBytes(renderer.id));
  };
  const poll = setInterval(read, POLL_MS);
  await action().finally(() => clearInterval(poll));
  read();

  // There are spare renderers too. The page's is the one that grew.
  const growth = ({ before, peak }) => peak - before;
  return renderers.reduce((a, b) => (growth(a) > growth(b) ? a : b)).peak;
}
