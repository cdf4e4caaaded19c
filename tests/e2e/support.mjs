// What the browser tests share. They all run against dist/.
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import axe from "axe-core";

export { expect };

export const DIST = new URL("../../dist/", import.meta.url);
export const PAGE = new URL("index.html", DIST).href;
export const CLASSIC = "0:start:0\n1:start:2\n1:end:5\n0:end:6";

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

export async function openPage(page, log, url = PAGE) {
  await page.goto(url);
  await expect.poll(() => page.evaluate(() => window.renders)).toBeGreaterThan(0);
  if (log !== undefined) await rendering(page, () => logBox(page).fill(log));
}

export const logBox = (page) => page.getByRole("textbox", { name: "Log" });
export const array = (page) => page.locator("output[aria-label='Exclusive time']");
export const button = (page, name) => page.getByRole("button", { name, exact: true });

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
