// What the browser tests share. They all run against dist/.
import { readFileSync } from "node:fs";
import { deflateSync, gzipSync, inflateSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";
import axe from "axe-core";

export { expect };

export const DIST = new URL("../../dist/", import.meta.url);
export const PAGE = new URL("index.html", DIST).href;
export const CLASSIC = "0:start:0\n1:start:2\n1:end:5\n0:end:6";
/** What py-spy wrote of a program whose function `spin` took all 140 samples. */
export const FOLDED = readFileSync(new URL("../fixtures/real/py-spy.folded", import.meta.url));
/** The classic log as gzip of two members that part in mid-line, and then a tape's padding. */
export const PADDED_GZIP = Buffer.concat([
  gzipSync(CLASSIC.slice(0, 14)),
  gzipSync(CLASSIC.slice(14)),
  Buffer.alloc(99),
]);

/** Every test fails on an uncaught error in its page, and counts the page's render events in `window.renders`. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.addInitScript(() => {
      window.renders = 0;
      addEventListener("exclusive-time:render", () => window.renders++);
    });
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** Does something, and waits for the chart that it brings about. */
export async function rendering(page, act) {
  const before = await page.evaluate(() => window.renders);
  await act();
  await expect.poll(() => page.evaluate(() => window.renders), { timeout: 60_000 }).toBeGreaterThan(before);
}

const firstChart = (page) => expect.poll(() => page.evaluate(() => window.renders)).toBeGreaterThan(0);

export async function openPage(page, log, url = PAGE) {
  await page.goto(url);
  await firstChart(page);
  if (log !== undefined) await rendering(page, () => logBox(page).fill(log));
}

/** Waits for the log to be back, so that its chart is not taken for that of the next action. */
export async function reload(page) {
  await page.reload();
  await firstChart(page);
}

export const logBox = (page) => page.getByRole("textbox", { name: "Log" });
export const logText = (page) =>
  logBox(page)
    .locator(".cm-line")
    .allTextContents()
    .then((lines) => lines.join("\n"));
export const expectLog = (page, text) => expect.poll(() => logText(page)).toBe(text);
export const array = (page) => page.locator("output[aria-label='Exclusive time']");
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Opens the teacher's tools, unless they are open. */
export async function teach(page) {
  if (await button(page, "Teach").isVisible()) await button(page, "Teach").click();
}

export async function append(page, text) {
  await logBox(page).press("Control+End");
  await rendering(page, () => page.keyboard.insertText(text));
}

export const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
/** A Chrome trace of calls, each `[name, start, duration, thread]`. */
export const trace = (...calls) =>
  JSON.stringify(
    calls.map(([name, ts, dur, tid = 1]) => ({ ph: "X", name, ts, dur, pid: 1, tid })),
    null,
    1,
  );
export const THREADS = trace(
  ["main", 0, 100],
  ["parse", 10, 20],
  ["parse", 50, 30],
  ["read", 55, 5],
  ["poll", 0, 40, 2],
);

export const paste = (page, text, target = page.locator("body")) =>
  target.evaluate((target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);

/** Clicks the item of a menu whose name starts with `title`. */
export async function choose(page, menu, title) {
  await button(page, menu).click();
  await page.locator(".menu-list button", { hasText: title }).first().click();
}

export const exported = (page, title) => downloaded(page, () => choose(page, "Export", title));

export async function shareLink(page) {
  await button(page, "Share link").click();
  await expect(page.getByText(/Link copied|in the address bar/)).toBeVisible();
  await button(page, "Dismiss").click();
  return page.url();
}

export const linkTo = (shared, version = 2) =>
  `${PAGE}#v${version}.${deflateSync(JSON.stringify(shared)).toString("base64url")}`;
export const sharedIn = (link) => JSON.parse(inflateSync(Buffer.from(link.split("#v2.")[1], "base64url")));

/** Goes to the last line of a huge log. */
export async function scrollToEnd(page) {
  await expect(async () => {
    await page.getByLabel("Part of the log").press("End");
    await expect(button(page, "Next part")).toBeDisabled({ timeout: 2000 });
  }).toPass();
  await logBox(page).press("Control+End");
}

export const chooseFile = (page, name, content) =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return readFileSync(await download.path());
}

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" | ")}`)).toEqual([]);
}
