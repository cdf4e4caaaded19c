import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { chromiumFlags, chromiumPath } from "../scripts/chromium.mjs";
import { serve } from "./serve.mjs";

const IDLE_MS = 1000;
const PATIENCE_MS = 300_000;

const launch = () => chromium.launch({ executablePath: chromiumPath(), args: chromiumFlags });

/** Runs `use(page)` in a fresh browser, once the viewer has loaded and been idle for a moment. */
export async function withViewer(viewer, use) {
  const folder = viewer.folder();
  const browser = await launch();
  const server = await serve(folder);
  try {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
    const page = await context.newPage();
    await viewer.open(page, server.origin);
    await page.locator(viewer.fileInput).waitFor({ state: "attached" });
    await sleep(IDLE_MS);
    return await Promise.race([use(page), giveUp()]);
  } finally {
    await browser.close();
    server.close();
  }
}

async function giveUp() {
  await sleep(PATIENCE_MS, null, { ref: false });
  throw new Error(`not done after ${PATIENCE_MS / 1000} s`);
}

export async function chromiumVersion() {
  const browser = await launch();
  await browser.close();
  return browser.version();
}
