// A real profile: its first view, how much of it fits, and the callers and callees of a function.
import { readFileSync } from "node:fs";
import {
  button,
  chooseFile,
  expect,
  expectAccessible,
  lines,
  logBox,
  openPage,
  rendering,
  shareLink,
  THREADS,
  test,
  trace,
} from "./support.mjs";

const PROFILE = readFileSync(new URL("../../www/page/examples/node-profile.txt", import.meta.url));

test.use({ viewport: { width: 1440, height: 900 } });
test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillRect, fillText } = prototype;
    // The texts of the latest frame, which begins by covering the whole canvas.
    prototype.fillRect = function (...box) {
      if (box[2] === this.canvas.width && box[3] === this.canvas.height) this.canvas.texts = [];
      fillRect.call(this, ...box);
    };
    prototype.fillText = function (text, x, y) {
      if (y < this.canvas.height - 6) this.canvas.texts.push(text);
      fillText.call(this, text, x, y);
    };
  }),
);
const painted = (page) => page.locator(".chart canvas").evaluate((canvas) => canvas.texts);
const view = (page) => page.getByRole("group", { name: "View" }).locator("[aria-pressed=true]");

async function openProfile(page) {
  await openPage(page);
  await rendering(page, () => chooseFile(page, "site.cpuprofile", PROFILE));
}

test("it opens merged, coloured by package, with no raw text and nothing that samples lack", async ({ page }) => {
  await openProfile(page);
  await expect(view(page)).toHaveText("Merged");
  await expect(page.locator(".colour-key li")).toHaveText(["site.js", "highlight.js", "marked", "runtime"]);
  await button(page, "slugify site.js").click();
  await expect(page.getByRole("region", { name: "Called by" })).toContainText("(anonymous)");
  await expect(page.locator("body")).not.toContainText(/callFrame|Its calls|Ends are/);
  await expect(page.locator("th.calls")).toHaveCount(0);
  await expectAccessible(page);
});

test("38 rows of chart and 32 of table fit", async ({ page }) => {
  await openPage(page);
  const stack = lines(60, (at) => `f${at} (${at % 2 ? "a" : "b"}.py:1)`).replaceAll("\n", ";");
  await rendering(page, () => chooseFile(page, "deep", `${stack} 5\n${stack} 1`));
  for (const key of ["2", "1"]) {
    await page.keyboard.press(key);
    await expect(view(page)).toHaveText(key === "1" ? "Timeline" : "Merged");
    await expect.poll(async () => (await painted(page)).some((text) => text.startsWith("f37"))).toBe(true);
  }
  await expect(page.locator("tbody tr").nth(31)).toBeInViewport({ ratio: 1 });
});

test("keys switch views, and callers and callees follow the table, the chart and a link", async ({ page }) => {
  await openProfile(page);
  for (const [key, name] of Object.entries({ 1: "Timeline", 2: "Merged", 4: "Equal steps" })) {
    await page.keyboard.press(key);
    await expect(view(page)).toHaveText(name);
  }
  await page.keyboard.press("3");
  await expect.poll(() => painted(page)).toContain("Callers of slugify");
  await page.getByLabel("Search functions").pressSequentially("1");
  await expect(view(page)).toHaveText("Callers and callees");
  await page.getByLabel("Search functions").fill("contents");
  await button(page, "contents site.js").click();
  await expect.poll(() => painted(page)).toContain("Callees of contents");
  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp"]) await page.locator(".chart canvas").press(key);
  await expect(page.locator(".chart [aria-live]")).toContainText("renderPage");
  await page.keyboard.press("Enter");
  await expect.poll(() => painted(page)).toContain("Callers of renderPage");
  await expectAccessible(page);
  const link = await shareLink(page);
  await page.goto("about:blank");
  await openPage(page, undefined, link);
  await expect.poll(() => painted(page)).toContain("Callers of renderPage");
});

test("a call leads to its line in the file", async ({ page }) => {
  await openPage(page, THREADS);
  await expect(logBox(page)).toBeHidden();
  await page.locator(".chart canvas").press("ArrowDown");
  await button(page, "Line 2").click();
  await expect(logBox(page)).toBeFocused();
});

test("going to a longest call leaves the callers in view, however many attributes it has", async ({ page }) => {
  const events = JSON.parse(trace(["main", 0, 99], ["parse", 1, 9], ["parse", 20, 30]));
  events[2].args = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`key${at}`, at]));
  await page.setViewportSize({ width: 1024, height: 768 });
  await openPage(page, JSON.stringify(events));
  await button(page, "parse").click();
  await page.getByRole("button", { name: "Longest at 20 µs" }).click();
  await expect(page.getByText("key29")).toBeAttached();
  await expect(page.getByRole("region", { name: "Called by" }).getByRole("button")).toBeInViewport({ ratio: 1 });
});

test("a double click zooms to its bar, also where the details are about to open", async ({ page }) => {
  await openPage(page);
  const stack = lines(60, (at) => `f${at}`).replaceAll("\n", ";");
  await rendering(page, () => chooseFile(page, "deep", `${stack} 5\nother 20`));
  await page.mouse.click(850, 780);
  await page.waitForTimeout(100);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(button(page, "Reset zoom")).toBeEnabled();
  await expect(page.getByRole("region", { name: "Called by" })).toBeVisible();
});

test("a track below a deep one is named at the edge, and its function is scrolled to", async ({ page }) => {
  await openPage(page);
  const calls = lines(90, (at) => `f${at},${at}ms,${200 - at}ms,main`);
  await rendering(page, () => chooseFile(page, "deep.csv", `name,start,end,thread\n${calls}\nwork,1ms,99ms,w1`));
  await expect.poll(() => painted(page)).toContain("↓ w1");
  await button(page, "work").click();
  await expect.poll(() => painted(page)).toEqual(expect.arrayContaining(["↑ main", "work"]));
});
