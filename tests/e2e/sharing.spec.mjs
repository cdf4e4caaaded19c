// Links, exports and embedding. The fixtures are what released versions stored: they must open in every later one.
import { randomBytes } from "node:crypto";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { BLUE, colourAt } from "./chart.mjs";
import {
  array,
  button,
  CLASSIC,
  choose,
  chooseFile,
  downloaded,
  expect,
  expectAccessible,
  expectLog,
  exported,
  lines,
  linkTo,
  logBox,
  openPage,
  PAGE,
  rendering,
  sharedIn,
  shareLink,
  THREADS,
  test,
} from "./support.mjs";

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8").trim();
const HOSTILE = ['</script><b>&"', "=1+1"];
const HOSTILE_LOG = `name,start,end\n"${HOSTILE[0].replace('"', '""')}",0,9\n${HOSTILE[1]},2,5`;

test("a link restores the log, options, step and zoom in a fresh profile", async ({ page, context, browser }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openPage(page, CLASSIC);
  await page.getByText("Change").click();
  await rendering(page, () => page.getByLabel("Ends").selectOption("instant"));
  await page.getByRole("slider", { name: "Step" }).fill("2");
  await button(page, "Zoom in").click();
  await button(page, "Share link").click();
  await expect(page.getByText("Link copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());

  const visitor = await (await browser.newContext()).newPage();
  await visitor.goto(page.url());
  await expect(array(visitor)).toHaveText("[3,3]");
  await expect(visitor.getByText("Step 2 of 4")).toBeVisible();
  await expect(visitor.locator(".window")).toHaveAttribute("style", /left: 25%; width: 50%/);

  await logBox(page).fill("0:start:0 0:end:1");
  await expect(page).toHaveURL(PAGE);
});

test("a link of version 1 opens whole", async ({ page }) => {
  await openPage(page, undefined, PAGE + fixture("link-v1.txt"));
  await expect(array(page)).toHaveText("[3,4,0]");
  await expect(page.getByText("Step 3 of 4")).toBeVisible();
  await expect(page.getByLabel("Formulation").first()).toHaveValue("B");
  await expect(button(page, "Equal steps")).toHaveAttribute("aria-pressed", "true");
});

test("a range of version 1 is in positions on its own axis, and keeps its time on another", async ({ page }) => {
  await openPage(page, undefined, linkTo({ log: CLASSIC, equalSteps: true, range: [1, 3] }, 1));
  await expect(array(page)).toHaveText("[1,4]");
  for (const view of ["Merged", "Timeline"]) {
    await button(page, view).click();
    await expect(page.getByText("For ticks 2 to 6 only.")).toBeVisible();
  }
  expect(sharedIn(await shareLink(page)).view).toMatchObject({ axis: "time", range: { start: 2, end: 7 } });
});

test("a link's zoom holds though its step is out of sight, and the next step scrolls", async ({ page }) => {
  await openPage(page, undefined, linkTo({ log: "0:start:0 1:start:6 1:end:7 0:end:9", step: 2, view: [0, 2] }, 1));
  await expect(page.locator(".current")).toHaveText("1:start:6");
  await expect(page.locator(".window")).toHaveAttribute("style", /left: 0%; width: 20%/);
  await button(page, "Next").click();
  await expect(page.locator(".window")).toHaveAttribute("style", /left: 73/);
});

for (const version of [1, 2]) {
  test(`a saved page's log of version ${version} opens whole`, async ({ page }, info) => {
    const script = `<script type="application/json" id="saved-log">${fixture(`saved-page-v${version}.json`)}</script>`;
    writeFileSync(
      info.outputPath("saved.html"),
      readFileSync(new URL(PAGE), "utf8").replace("</head>", `${script}</head>`),
    );
    await openPage(page, undefined, pathToFileURL(info.outputPath("saved.html")).href);
    await expect(array(page)).toHaveText("[3,4]");
    await expect(page.getByText("Step 2 of 4")).toBeVisible();
  });
}

test("a link of version 2 opens whole", async ({ page }) => {
  await openPage(page, undefined, PAGE + fixture("link-v2.txt"));
  await expect(page.locator("header")).toContainText("calls.log");
  await expect(array(page)).toHaveText("[1,3,0]");
  await expect(page.locator("tbody th")).toHaveText(["f1"]);
  await expect(button(page, "Merged")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator("main.trace")).toBeVisible();
});

test("a link with nonsense for a view opens on the whole log", async ({ page }) => {
  const view = { range: { start: "a", end: 1e99 }, axis: 7, step: -3, folded: ["x", {}], zoom: 5, search: null };
  await openPage(page, undefined, linkTo({ log: CLASSIC, view, layout: 3, name: {} }));
  await expect(array(page)).toHaveText("[3,4]");
  await expect(page.locator(".problem")).toHaveCount(0);
});

test("equal steps keeps a range's marks on their times", async ({ page }) => {
  const view = { axis: "equal", range: { start: 50, end: 101 } };
  await openPage(page, undefined, linkTo({ log: "0:start:0 1:start:100 1:end:100 0:end:199", view }));
  await expect(array(page)).toHaveText("[50,1]");
  // Tick 50 is halfway through the first of three stretches.
  expect(await colourAt(page, 0.14, 1)).not.toEqual([BLUE]);
  expect(await colourAt(page, 0.2, 1)).toEqual([BLUE]);
});

test("a picture has the merged view, and a click on a bar changes none of its figures", async ({ page }) => {
  await openPage(page, THREADS);
  const before = String(await exported(page, "SVG picture"));
  await page.locator(".chart canvas").click({ position: { x: 300, y: 70 } });
  await expect(page.locator("tr.selected")).toContainText("main");
  expect(String(await exported(page, "SVG picture"))).toBe(before);
  await button(page, "Merged").click();
  const merged = String(await exported(page, "SVG picture"));
  expect([before, merged].map((svg) => svg.includes(">main · 100 µs<"))).toEqual([false, true]);
});

test("the menu says what a file cannot hold", async ({ page }) => {
  await openPage(page, undefined, linkTo({ log: THREADS, view: { search: "par", range: { start: 0, end: 50_000 } } }));
  await button(page, "Export").click();
  await expect(page.getByText("These hold the range alone")).toBeVisible();
  await expect(page.locator(".menu-list").getByText("search")).toHaveCount(1);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Embed" }).click();
  await expect(page.getByText("A figure cannot hold the search.")).toBeVisible();
  await expect(page.getByLabel("HTML tag")).toHaveValue(/range="0..50µs"/);
});

test("a sampled profile comes back from Chrome JSON with no call counts", async ({ page }) => {
  await openPage(page, "main;parse 5\nmain;save 2\nmain 1");
  const json = await exported(page, "Chrome trace JSON");
  await rendering(page, () => chooseFile(page, "again.json", json));
  await expect(page.locator("thead th")).toHaveText(["Function", "Exclusive", "Share", "Total"]);
});

test("the tag embeds the list that is on show", async ({ page }) => {
  await openPage(page, 'logs = ["0:start:0","0:end:1"]\nlogs = ["0:start:0","0:end:6"]');
  await rendering(page, () => button(page, "Show log 2").click());
  await choose(page, "Export", "Embed");
  await expect(page.getByLabel("HTML tag")).toHaveValue(/<exclusive-time list="2" log=/);
});

test("a snippet's address is escaped, and its file is at hand", async ({ page }) => {
  await openPage(page);
  const log = lines(3000, (at) => `f:start:${at} f:end:${at}`);
  await rendering(page, () => chooseFile(page, 'run #1 "a".log', log));
  await choose(page, "Export", "Embed");
  await expect(page.getByLabel("HTML tag")).toHaveValue(/src="run%20%231%20%22a%22.log"/);
  expect(String(await downloaded(page, () => page.getByRole("button", { name: "Save run" }).click()))).toBe(log);
});

const BROKEN_LINKS = {
  "This link is damaged": fixture("link-v1.txt").slice(0, -9),
  "a newer version": "#v4.abc",
  "the limit of 4 MiB": `#v1.${deflateSync(`{"log":"${" ".repeat(5 << 20)}"}`).toString("base64url")}`,
};
for (const [message, fragment] of Object.entries(BROKEN_LINKS)) {
  test(`a broken link says "${message}"`, async ({ page }) => {
    await openPage(page, undefined, PAGE + fragment);
    await expect(page.getByText(message)).toBeVisible();
    await expect(array(page)).toBeEmpty();
  });
}

test("a log too long for a link is offered as a page, which opens with it", async ({ page }, info) => {
  await openPage(page);
  await rendering(page, () => chooseFile(page, "long.txt", `${randomBytes(40_000).toString("hex")}\n${CLASSIC}`));
  await button(page, "Share link").click();
  writeFileSync(info.outputPath("long.html"), await downloaded(page, () => button(page, "Save as a page").click()));
  await page.evaluate(() => localStorage.clear());
  await openPage(page, undefined, pathToFileURL(info.outputPath("long.html")).href);
  await expect(array(page)).toHaveText("[3,4]");
});

test("names stay text in every export", async ({ page }, info) => {
  await openPage(page, HOSTILE_LOG);
  const names = () => page.locator("table.functions tbody th");
  await expect(names()).toHaveText(HOSTILE);
  const svg = String(await exported(page, "SVG picture"));
  const texts = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map(
        (text) => text.textContent,
      ),
    svg,
  );
  expect(texts).toEqual(expect.arrayContaining(HOSTILE));
  expect((await exported(page, "PNG picture")).subarray(1, 4).toString()).toBe("PNG");
  expect(JSON.parse(await exported(page, "JSON report")).functions.map(({ name }) => name)).toEqual(HOSTILE);
  expect(String(await exported(page, "CSV of the functions"))).toContain('"</script><b>&""",6,10,1\n\'=1+1,4,4,1');
  expect(String(await exported(page, "CSV of the timeline"))).toContain(",2,6,'=1+1,1");
  expect(String(await exported(page, "Folded stacks"))).toBe(`${HOSTILE[0]} 6\n${HOSTILE.join(";")} 4\n`);
  writeFileSync(info.outputPath("saved.html"), await exported(page, "HTML page"));
  await rendering(page, async () => chooseFile(page, "again.json", await exported(page, "Chrome trace JSON")));
  await expect(page.locator("td.exclusive")).toHaveText(["6 µs", "4 µs"]);
  await openPage(page, undefined, pathToFileURL(info.outputPath("saved.html")).href);
  await expectLog(page, HOSTILE_LOG);
  await expect(names()).toHaveText(HOSTILE);
});

test("the static picture has the live chart's colours", async ({ page }) => {
  await openPage(page, Array.from({ length: 10 }, (_, id) => `${id}:start:${id} ${id}:end:${id}`).join("\n"));
  const svg = String(await exported(page, "SVG picture"));
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveCSS("color-scheme", colorScheme);
    const colours = await page
      .locator("tbody .swatch")
      .evaluateAll((swatches) => swatches.map((swatch) => getComputedStyle(swatch).backgroundColor));
    expect(new Set(colours).size).toBe(10);
    for (const colour of colours)
      expect(svg).toContain(`#${Buffer.from(colour.match(/\d+/g).map(Number)).toString("hex")}`);
  }
});

test("the Embed dialog's tag and iframe both show the log", async ({ page }, info) => {
  await openPage(page, HOSTILE_LOG);
  await choose(page, "Export", "Embed");
  await expect(page.locator(".snippet")).toHaveCount(3);
  await expectAccessible(page);
  const [tag, fence, iframe] = await page.locator(".snippet").evaluateAll((all) => all.map(({ value }) => value));
  expect(fence).toBe(`\`\`\`exclusive-time\n${HOSTILE_LOG}\n\`\`\``);
  writeFileSync(info.outputPath("host.html"), `<!doctype html>${tag}${iframe}`);
  copyFileSync(new URL(PAGE), info.outputPath("exclusive-time.html"));
  for (const script of ["exclusive-time.js", "exclusive-time.lazy.js"])
    copyFileSync(new URL(script, PAGE), info.outputPath(script));
  await page.goto(pathToFileURL(info.outputPath("host.html")).href);
  await page.locator("exclusive-time").click();
  await expect(page.locator("exclusive-time tbody th")).toHaveText(HOSTILE);
  await expect(page.frameLocator("iframe").locator("table.functions tbody th")).toHaveText(HOSTILE);
  await expect(page.frameLocator("iframe").locator("header")).toBeHidden();
});
