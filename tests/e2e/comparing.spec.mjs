// Spans, samples, hiding, and two runs compared.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { element, report, SCRIPT, setAttribute, tag, test } from "./host.mjs";
import {
  button,
  choose,
  chooseFile,
  expect,
  expectAccessible,
  exported,
  linkTo,
  openPage,
  PAGE,
  reload,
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
const VERDICT =
  "Running time fell 40.0%, from 100 µs to 60 µs. The largest change is parse: -45 µs. With one run a side, noise was not measured.";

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
  await page.getByRole("searchbox", { name: "Find a request" }).fill("GET /cart");
  await page.getByRole("table", { name: "Requests" }).getByRole("button", { name: "GET /cart" }).click();
  await expect(names(page)).toHaveCount(all - 1);
  await page.locator(".chart canvas").press("ArrowDown");
  await expect(page.getByRole("region", { name: "This call" })).toContainText("user7");
  expect(String(await exported(page, "SVG picture"))).not.toContain("Who runs");
  await expectAccessible(page);
});

test("a call's arguments are looked up when it is selected", async ({ page }) => {
  const args = { func_args: { text: "</dd><b>" } };
  await openPage(page, JSON.stringify([{ ph: "X", name: "parse", ts: 0, dur: 5, pid: 1, tid: 1, args }]));
  await page.locator(".chart canvas").press("ArrowDown");
  await expect(page.getByRole("region", { name: "This call" })).toContainText("</dd><b>");
});

test("a Node profile opens, and Node's own library can be hidden", async ({ page }) => {
  await openPage(page);
  await rendering(page, () => chooseFile(page, "work.cpuprofile", fixture("real/node.cpuprofile")));
  await expect(names(page).first()).toContainText("spin");
  await row(page, "Module._load").click();
  await button(page, "The library of Node").click();
  await expect(row(page, "Module._load")).toHaveCount(0);
  await expect(button(page, "Show the library of Node again")).toBeVisible();
});

test("a hidden function's time goes to its caller, in the page and in its link", async ({ page }) => {
  await openPage(page, BEFORE);
  await row(page, "parse").click();
  await button(page, "This function").click();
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

test("Swap keeps the range", async ({ page }) => {
  await openPage(page);
  await chooseTwo(page, BEFORE, AFTER);
  await expectComparison(page);
  await page.locator(".chart canvas").press("ArrowDown");
  await expect(page.locator("tr.selected")).toHaveCount(1);
  await page.keyboard.press("r");
  await expect(page.getByText("For 0 ns to 60 µs only.")).toBeVisible();
  await rendering(page, () => button(page, "Swap before and after").click());
  await expect(page.getByText("For 0 ns to 60 µs only.")).toBeVisible();
});

test("two files are compared, and can be swapped and parted", async ({ page }) => {
  await openPage(page);
  await chooseTwo(page, BEFORE, AFTER);
  await expectComparison(page);
  await button(page, "Merged").click();
  await expect(page.locator(".legend")).toContainText("▼ shrank");
  expect(String(await exported(page, "SVG picture"))).toContain("▼ parse · -45 µs");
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

test("only a whole word of a file's name tells its side", async ({ page }) => {
  await openPage(page);
  await page
    .locator("input[type=file]")
    .setInputFiles([file("run1-renewal.csv", BEFORE), file("run2-database-index.csv", AFTER)]);
  await expect(verdict(page)).toHaveText(VERDICT);
});

const lasting = (length) => trace(["main", 0, length], ["parse", 0, 50]);
const runsOf = (stem, lengths) => lengths.map((length, at) => file(`${stem}-${at}.json`, lasting(length)));
const MEDIANS =
  /rose 3.0%, from 100 µs ± 4 µs to 103 µs ± 2.5 µs, which is within the noise.*5 runs before and 3 after/;
const [EARLIER, LATER] = [
  [300, 96, 100, 104, 98],
  [101, 106, 103],
];

test("several runs a side give medians, which a reload, a link, a saved page and Keep hold", async ({ page }, info) => {
  await openPage(page);
  await page.locator("input[type=file]").setInputFiles([...runsOf("after", LATER), ...runsOf("before", EARLIER)]);
  await expect(verdict(page)).toHaveText(MEDIANS);
  await expect(row(page, "main")).toContainText("+6.0%, noise");
  await expect(row(page, "main").locator(".exclusive")).toHaveText("53 µs± 2.5 µs");
  await button(page, "Log").click();
  await expect(page.getByRole("textbox", { name: "Log" })).toContainText('"dur": 103');
  await page.reload();
  await expect(verdict(page)).toHaveText(MEDIANS);
  writeFileSync(info.outputPath("saved.html"), await exported(page, "HTML page"));
  await button(page, "Keep").click();
  await button(page, "Dismiss").click();
  for (const address of [await shareLink(page), pathToFileURL(info.outputPath("saved.html")).href, PAGE]) {
    const other = await page.context().newPage();
    await other.goto(address);
    await expect(verdict(other)).toHaveText(MEDIANS);
  }
});

test("where the names do not tell the sides, the person does", async ({ page }) => {
  await openPage(page);
  await page.locator("input[type=file]").setInputFiles([...runsOf("trunk", EARLIER), ...runsOf("fix", [...LATER, 9])]);
  await expectAccessible(page);
  await button(page, "Leave out fix-3.json").click();
  await button(page, "Compare").click();
  await expect(verdict(page)).toHaveText(MEDIANS);
});

test("a stored link of several runs opens whole", async ({ page }) => {
  await openPage(page, undefined, PAGE + fixture("link-v3.txt"));
  await expect(verdict(page)).toHaveText(MEDIANS);
});

test("the API takes several runs a side, as streams too", async ({ page, host }) => {
  await host.open("", SCRIPT);
  const { verdict, comparison } = await page.evaluate(
    ([before, after]) =>
      window.ExclusiveTime.analyze(
        { runs: after.map((log) => new Blob([log]).stream()) },
        { baseline: { runs: before } },
      ),
    [EARLIER.map(lasting), LATER.map(lasting)],
  );
  expect(verdict).toMatch(MEDIANS);
  const joined = page.evaluate((logs) => window.ExclusiveTime.analyze(logs[0], { baseline: logs }), LATER.map(lasting));
  await expect(joined).rejects.toThrow("{ runs:");
  expect(comparison[0].after).toEqual({
    exclusive: 53_000,
    total: 103_000,
    calls: 1,
    spread: { exclusive: 2500, total: 2500 },
  });
});

test("any name and any note reach the tag and the fenced block as the page has them", async ({ page, host }) => {
  await openPage(page, trace(["main", 0, 80], ['SELECT a, b FROM "users"', 10, 60], ["parse", 72, 4]));
  await row(page, "SELECT").click();
  await button(page, "This function").click();
  await choose(page, "Export", "Embed");
  await page.getByLabel("Notes", { exact: true }).fill('parse: the "slow" list; "main: once; twice"');
  await button(page, "Close").click();
  await reload(page);
  await choose(page, "Export", "Embed");
  await expect(page.getByLabel("HTML tag")).toHaveValue(/hide=.*notes=.*<svg/);
  const [html, fenced] = await Promise.all(
    ["HTML tag", "Fenced block"].map((name) => page.getByLabel(name).inputValue()),
  );
  const block = fenced.split("\n").slice(1, -1).join("\n");
  for (const markup of [html.replace(/.*\n/, ""), `<pre><code class="language-exclusive-time">${block}</code></pre>`]) {
    await host.open(markup);
    await expect(row(page, "main").locator(".exclusive")).toHaveText("76 µs");
    for (const note of ['the "slow" list', "once; twice"])
      await expect(element(page).locator(".chart")).toContainText(note);
    await expect(page.locator(".problem")).toHaveCount(0);
  }
});

test("a misspelt attribute, flag, colour or option is named", async ({ page, host }) => {
  const general = 'class="a" title="b" tabindex="0" data-x="c" style="--exclusive-time-color-0: tael"';
  await host.open(tag(`higlight="parse" editable="no" colors="main,prase" ${general}`, AFTER));
  await expect(page.locator(".problem")).toHaveText([/"higlight".*"highlight"/, /editable: "no"/, /"tael"/, /"prase"/]);
  const refusal = page.evaluate((log) => window.ExclusiveTime.analyze(log, { basline: log }), AFTER);
  await expect(refusal).rejects.toThrow('There is no option "basline". The nearest is "baseline".');
});
