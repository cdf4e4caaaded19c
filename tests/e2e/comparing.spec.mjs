// Spans, samples, hiding, and two runs compared.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { element, report, SCRIPT, setAttribute, tag, test } from "./host.mjs";
import {
  button,
  chooseFile,
  expect,
  expectAccessible,
  exported,
  linkTo,
  openPage,
  PAGE,
  rendering,
  sharedIn,
  shareLink,
  trace,
} from "./support.mjs";

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8").trim();
const names = (page) => page.locator("table.functions tbody th .name");
const row = (page, name) => page.locator("table.functions tbody tr", { hasText: name });
const verdict = (page) => page.locator(".verdict-line");

const BEFORE = trace(["main", 0, 100], ["parse", 10, 60], ["old", 80, 10]);
const AFTER = trace(["main", 0, 60], ["parse", 10, 15], ["fresh", 30, 5]);
const VERDICT = "Running time fell 40.0%, from 100 µs to 60 µs. The largest change is parse: -45 µs.";

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const chooseTwo = (page, before, after) =>
  page.locator("input[type=file]").setInputFiles([file("after.json", after), file("before.json", before)]);

async function expectComparison(page) {
  await expect(verdict(page)).toHaveText(VERDICT);
  await expect(names(page)).toHaveText(["parse", /main|old/, /main|old/, "fresh"]);
  await expect(row(page, "old").locator(".change")).toHaveText("-10 µs gone");
  await expect(row(page, "fresh").locator(".change")).toHaveText("+5 µs new");
}

test("one request of a real SDK's spans can be picked, and a span shows its attributes", async ({ page }) => {
  await openPage(page);
  await rendering(page, () => chooseFile(page, "spans.json", fixture("real/opentelemetry-otlp.json")));
  await expect(page.locator("header")).toContainText("2 requests");
  await expect(names(page).first()).toContainText("query");
  const all = await names(page).count();
  await button(page, "All 2 requests").click();
  await page.locator(".menu-list button").filter({ hasText: "GET /cart" }).click();
  await expect(names(page)).toHaveCount(all - 1);
  await page.locator(".chart canvas").press("ArrowDown");
  await expect(page.getByRole("region", { name: "Attributes" })).toContainText("user7");
  expect(String(await exported(page, "SVG picture"))).not.toContain("CPU");
  await expectAccessible(page);
});

test("a call's arguments are looked up when it is selected", async ({ page }) => {
  const args = { func_args: { text: "</dd><b>" } };
  await openPage(page, JSON.stringify([{ ph: "X", name: "parse", ts: 0, dur: 5, pid: 1, tid: 1, args }]));
  await page.locator(".chart canvas").press("ArrowDown");
  await expect(page.getByRole("region", { name: "Attributes" })).toContainText("</dd><b>");
});

test("a Node profile opens, and Node's own library can be hidden", async ({ page }) => {
  await openPage(page);
  await rendering(page, () => chooseFile(page, "work.cpuprofile", fixture("real/node.cpuprofile")));
  await expect(names(page).first()).toContainText("spin");
  await row(page, "Module._load").click();
  await button(page, "The library of Node").click();
  await expect(row(page, "Module._load")).toHaveCount(0);
  await expect(button(page, "Show node: again")).toBeVisible();
});

test("a hidden function's time goes to its caller, in the page and in its link", async ({ page }) => {
  await openPage(page, BEFORE);
  await row(page, "parse").click();
  await button(page, "Hide parse").click();
  await expect(names(page)).toHaveText(["main", "old"]);
  await expect(row(page, "main").locator(".exclusive")).toHaveText("90 µs");
  expect(sharedIn(await shareLink(page)).view.hidden).toEqual(['"parse"']);
  await page.locator(".chart canvas").press("ArrowDown");
  await expect(row(page, "main")).toHaveClass(/selected/);
  await page.keyboard.press("h");
  await expect(names(page)).toHaveText(["old"]);
  await button(page, 'Show "parse" again').click();
  await expect(names(page)).toHaveText(["parse", "old"]);
});

test("two files are compared, and can be swapped and parted", async ({ page }) => {
  await openPage(page);
  await chooseTwo(page, BEFORE, AFTER);
  await expectComparison(page);
  await button(page, "Merged").click();
  await expect(page.locator(".legend")).toContainText("▼ shrank");
  expect(String(await exported(page, "SVG picture"))).toContain("▼ parse -45 µs");
  await expectAccessible(page);
  await button(page, "Swap before and after").click();
  await expect(verdict(page)).toContainText("rose 66.7%");
  await button(page, "Stop comparing").click();
  await expect(names(page)).toHaveText(["parse", "main", "old"]);
});

test("Compare with… takes the second run, which a link, a reload and a saved page keep", async ({ page }, info) => {
  await openPage(page, BEFORE);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Compare with…").click()]);
  await chooser.setFiles(file("second.json", AFTER));
  await expectComparison(page);
  await page.reload();
  await expectComparison(page);
  writeFileSync(info.outputPath("saved.html"), await exported(page, "HTML page"));
  for (const address of [await shareLink(page), pathToFileURL(info.outputPath("saved.html")).href]) {
    const other = await page.context().newPage();
    await other.goto(address);
    await expectComparison(other);
  }
});

test("a stored link of a comparison opens whole", async ({ page }) => {
  await openPage(page, undefined, PAGE + fixture("link-v2-comparison.txt"));
  await expect(page.locator("header")).toContainText("before.json → after.json");
  await expect(verdict(page)).toContainText("fell 40.0%");
  await expect(names(page)).toHaveText(["parse", "fresh", "main"]);
});

test("runs in different units are refused, and the log on show stays", async ({ page }) => {
  await openPage(page, undefined, linkTo({ log: BEFORE }));
  await chooseTwo(page, "main:start:0 main:end:9", AFTER);
  await expect(page.getByText("The baseline counts ticks with no unit and this run counts time")).toBeVisible();
  await expect(names(page)).toHaveText(["parse", "main", "old"]);
});

test("the element takes baseline and hide", async ({ page, host }) => {
  host.files["/before.json"] = BEFORE;
  await host.open(tag('baseline="before.json" page="/index.html"', AFTER));
  await expectComparison(page);
  const { baseline } = sharedIn(await page.getByRole("link").getAttribute("href"));
  expect(baseline.log).toBe(BEFORE);
  await setAttribute(element(page), "hide", "old, fresh");
  await expect(names(page)).toHaveText(["parse", "main"]);
  expect((await report(page)).comparison.map(({ name }) => name)).toEqual(["parse", "main"]);
});

test("the API takes baseline and hide", async ({ page, host }) => {
  await host.open("", SCRIPT);
  const { comparison } = await page.evaluate(
    ([baseline, log]) => window.ExclusiveTime.analyze(log, { baseline, hide: ["parse", "fresh"] }),
    [BEFORE, AFTER],
  );
  expect(comparison).toEqual([
    {
      name: "main",
      before: { exclusive: 90_000, total: 100_000, calls: 1 },
      after: { exclusive: 60_000, total: 60_000, calls: 1 },
    },
    { name: "old", before: { exclusive: 10_000, total: 10_000, calls: 1 }, after: null },
  ]);
});
