// The main job: a log goes in, and the chart and the array come out.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { BLUE, colourAt, ORANGE, pointAt } from "./chart.mjs";
import {
  array,
  button,
  CLASSIC,
  choose,
  chooseFile,
  expect,
  expectAccessible,
  expectLog,
  FOLDED,
  logBox,
  openPage,
  PADDED_GZIP,
  PAGE,
  paste,
  rendering,
  test,
} from "./support.mjs";

const rows = (page) => page.locator("table.functions tbody tr");

test("opens on a worked example, from a file, and asks the network for nothing", async ({ page }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await openPage(page);
  await expect(array(page)).toHaveText("[6,4,4]");
  await expect(page.getByText("14 running + 2 idle = 16 ticks")).toBeVisible();
  expect(requests.filter((url) => !/^(blob|data):/.test(url))).toEqual([page.url()]);
});

test("updates as you type, and keeps the draft over a reload", async ({ page }) => {
  await openPage(page, CLASSIC);
  await expect(array(page)).toHaveText("[3,4]");
  await logBox(page).press("Control+End");
  await logBox(page).pressSequentially("0");
  await expect(array(page)).toHaveText("[57,4]");
  await page.reload();
  await expect(array(page)).toHaveText("[57,4]");
});

for (const permissions of [[], ["clipboard-read"]]) {
  test(`a real paste into the box goes in at the caret, with permissions [${permissions}]`, async ({
    page,
    context,
  }) => {
    await context.grantPermissions(["clipboard-write", ...permissions]);
    await openPage(page, CLASSIC);
    await page.evaluate(() => navigator.clipboard.writeText("\n1:start:7\n1:end:7"));
    await logBox(page).press("Control+End");
    await page.keyboard.press("Control+V");
    await expect(array(page)).toHaveText("[3,5]");
  });
}

test("takes a paste anywhere", async ({ page }) => {
  await openPage(page, CLASSIC);
  await paste(page, 'Input: n = 3, logs = ["0:start:0","0:end:4"]\nOutput: [5,0,0]');
  await expect(array(page)).toHaveText("[5,0,0]");
});

test("opens a gzipped UTF-16 file, and a dropped one", async ({ page }) => {
  await openPage(page);
  await chooseFile(page, "log.gz", gzipSync(Buffer.from(`\ufeff${CLASSIC}`, "utf16le")));
  await expect(array(page)).toHaveText("[3,4]");
  await expectLog(page, CLASSIC);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["0:start:0 0:end:8"], "dropped.txt"));
    return transfer;
  });
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(array(page)).toHaveText("[9]");
});

test("opens gzip of several members with padding", async ({ page }) => {
  await openPage(page);
  await chooseFile(page, "log.gz", PADDED_GZIP);
  await expect(array(page)).toHaveText("[3,4]");
  await expectLog(page, CLASSIC);
});

test("opens a profiler's folded stacks", async ({ page }) => {
  await openPage(page);
  await chooseFile(page, "profile", FOLDED);
  await expect(page.getByText("Folded stacks ·")).toBeVisible();
  await expect(rows(page).first()).toContainText(/spin.*140/);
});

test("a file with no log in it leaves the earlier chart and text", async ({ page }) => {
  await openPage(page, CLASSIC);
  await chooseFile(page, "notes.txt", "Lunch is at noon.");
  await expect(page.getByText("notes.txt was not opened")).toBeVisible();
  await expectLog(page, CLASSIC);
  await expect(array(page)).toHaveText("[3,4]");
});

test("every example opens, and only the broken one is broken", async ({ page }) => {
  await openPage(page);
  await button(page, "Open").click();
  const titles = await page.locator(".menu-list h2 ~ button").allTextContents();
  await page.keyboard.press("Escape");
  expect(titles.length).toBeGreaterThan(6);
  for (const title of titles) {
    await rendering(page, () => choose(page, "Open", title));
    await expect(page.locator(".problem"), title).toHaveCount(/broken/.test(title) ? 1 : 0);
    expect((await rows(page).count()) > 0, title).toBe(!title.includes("broken"));
  }
});

test("a fault is marked and told, shows no array, and has its fix", async ({ page }) => {
  await openPage(page, "0:start:0\n1:start:2\n0:end:6");
  await expect(page.locator(".problem.error")).toContainText("Line 3: ");
  await expect(page.locator(".line.error")).toHaveText("0:end:6");
  await expect(page.getByText("only the calls that are written before the fault")).toBeVisible();
  await expect(array(page)).toBeEmpty();
  await expect(rows(page)).toHaveCount(0);
  await expectAccessible(page);
  await button(page, "Repair").click();
  await expect(array(page)).toHaveText("[2,5]");
  await expect(page.locator(".problem.warning")).toBeVisible();
});

test("a tick claimed twice offers instant ends, and several logs offer each other", async ({ page }) => {
  await openPage(page, "0:start:0 0:end:4 0:start:4 0:end:9");
  await button(page, "Read ends as instants").click();
  await expect(array(page)).toHaveText("[9]");
  await paste(page, 'n = 1, logs = ["0:start:0","0:end:1"]\nn = 2, logs = ["1:start:0","1:end:6"]');
  await button(page, "Show log 2").click();
  await expect(array(page)).toHaveText("[0,7]");
});

for (const deviceScaleFactor of [1, 1.5, 2]) {
  test.describe(`at a pixel ratio of ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });
    test("a bar is solid where it runs and hatched where it waits", async ({ page }) => {
      await openPage(page, CLASSIC);
      expect(await colourAt(page, 1.5 / 7, 1)).toEqual([BLUE]);
      expect(await colourAt(page, 6.5 / 7, 1)).toEqual([BLUE]);
      // Where a label would be, waiting is plain and pale.
      const waiting = await colourAt(page, 4.5 / 7, 1);
      expect(waiting).toHaveLength(1);
      expect(waiting).not.toContain(BLUE);
      expect((await colourAt(page, 4.5 / 7, 1, 14)).length).toBeGreaterThan(1);
      expect(await colourAt(page, 4 / 7, 2)).toEqual([ORANGE]);
      expect(await colourAt(page, 2.5 / 7, 0)).toEqual([ORANGE]);
      const [pixels, box] = await page
        .locator(".chart canvas")
        .evaluate((canvas) => [canvas.width, canvas.getBoundingClientRect().width]);
      expect(pixels).toBeCloseTo(box * deviceScaleFactor, 0);
    });
  });
}

test("one tick in a billion stays visible, and equal steps widen it", async ({ page }) => {
  await openPage(page, "0:start:0\n1:start:500000000\n1:end:500000000\n0:end:1000000000");
  expect(await colourAt(page, 0.5, 2)).toContain(ORANGE);
  await button(page, "Equal steps").click();
  await expect.poll(() => colourAt(page, 0.6, 2)).toEqual([ORANGE]);
});

test("bars, lines and rows mark each other, and the tooltip has the figures", async ({ page }) => {
  await openPage(page, CLASSIC);
  await page.mouse.move(...(await pointAt(page, 0.5, 1)));
  await expect(page.getByRole("tooltip")).toContainText(/This call\s*3\s*7$/);
  await expect(page.locator(".line.pointed")).toHaveText(["0:start:0", "0:end:6"]);
  await expect(page.locator("tr.pointed")).toContainText("f0");
  await rows(page).nth(1).hover();
  await expect(page.locator(".line.pointed")).toHaveText(["1:start:2", "1:end:5"]);
  await expect.poll(() => colourAt(page, 1.5 / 7, 1)).not.toEqual([BLUE]);
});

test("times carry their unit, at a sensible precision", async ({ page }) => {
  await openPage(page, "0:start:0ms 1:start:3ms 1:end:6ms 0:end:6ms");
  await expect(array(page)).toHaveText("[3,3] ms");
  await logBox(page).fill("f:start:0s f:end:9000s");
  await expect(page.locator("td.exclusive")).toHaveText(["2 h 30 min"]);
  await logBox(page).fill("f:start:0s f:end:103.836492s");
  await expect(page.getByText("of 103.8 s.")).toBeVisible();
});

test("empty states say why", async ({ page }) => {
  await openPage(page);
  await button(page, "Clear").click();
  await expect(page.getByText("There is no log yet.")).toBeVisible();
  await button(page, "Export").click();
  await expect(page.getByText("no figures to export")).toBeVisible();
  await logBox(page).fill("Lunch is at noon.");
  await expect(page.getByText("nothing to draw until the log can be read")).toBeVisible();
});

test("Help lists the keys and how to record a log", async ({ page }) => {
  await openPage(page);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText(/viztracer -o.*Page Down.*Select a range/);
  await expectAccessible(page);
});

test("no style needs light-dark() or :has(), which older tablets lack", () => {
  expect(readFileSync(new URL(PAGE), "utf8")).not.toMatch(/light-dark\(|:has\(/);
});

test("the table sorts, and the array can be copied", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openPage(page, CLASSIC);
  await page.locator("thead").getByRole("button", { name: "Exclusive" }).click();
  await expect(rows(page).locator("th")).toHaveText(["f1", "f0"]);
  await page.locator("thead").getByRole("button", { name: "Total" }).click();
  await expect(rows(page).locator("th")).toHaveText(["f0", "f1"]);
  await button(page, "Copy").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("[3,4]");
});

test("the keyboard walks from call to call, and zooms", async ({ page }) => {
  await openPage(page, CLASSIC);
  const [chart, voice] = [page.locator(".chart canvas"), page.locator(".chart [aria-live]")];
  await chart.press("ArrowDown");
  await expect(voice).toHaveText("f0, ticks 0 to 6, depth 0. Exclusive 3, total 7.");
  await chart.press("ArrowDown");
  await expect(voice).toContainText("f1, ticks 2 to 5");
  await chart.press("ArrowRight");
  await expect(voice).toContainText("No later call");
  await chart.press("Enter");
  await expect.poll(() => colourAt(page, 0.2, 2)).toEqual([ORANGE]);
  await chart.press("0");
  await expect.poll(() => colourAt(page, 0.2, 2)).toEqual(["255,255,255"]);
});

test("the wheel zooms, a drag pans, and Reset goes back", async ({ page }) => {
  await openPage(page, CLASSIC);
  await page.mouse.move(...(await pointAt(page, 0.02, 2)));
  for (let notch = 0; notch < 6; notch++) await page.mouse.wheel(0, -120);
  await expect.poll(() => colourAt(page, 0.7, 2)).toEqual(["255,255,255"]);
  await page.mouse.move(...(await pointAt(page, 0.95, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await pointAt(page, 0.05, 2)), { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => colourAt(page, 0.7, 2)).toEqual([ORANGE]);
  await button(page, "Reset zoom").click();
  await expect.poll(() => colourAt(page, 0.95, 2)).toEqual(["255,255,255"]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 700 }, hasTouch: true, colorScheme: "dark" });
  test("nothing overflows, and two fingers zoom", async ({ page, context }) => {
    await openPage(page, CLASSIC);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    await expectAccessible(page);
    await page.locator(".chart").scrollIntoViewIfNeeded();
    const [x, y] = await pointAt(page, 0.5, 1);
    const devtools = await context.newCDPSession(page);
    const touch = (type, apart) =>
      devtools.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: apart
          ? [
              { x: x - apart, y },
              { x: x + apart, y },
            ]
          : [],
      });
    await touch("touchStart", 20);
    for (const apart of [40, 60, 80]) await touch("touchMove", apart);
    await touch("touchEnd");
    await expect(button(page, "Reset zoom")).toHaveAttribute("aria-disabled", "false");
  });
});
