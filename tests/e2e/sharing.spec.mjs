// Links, exports and embedding. The fixtures are what released versions stored: they must open in every later one.
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import {
  array,
  button,
  CLASSIC,
  chooseFile,
  downloaded,
  expect,
  expectAccessible,
  logBox,
  openPage,
  PAGE,
  rendering,
  test,
} from "./support.mjs";

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8").trim();
const HOSTILE = ['</script><b>&"', "=1+1"];
const HOSTILE_LOG = `name,start,end\n"${HOSTILE[0].replace('"', '""')}",0,9\n${HOSTILE[1]},2,5`;

async function exported(page, title) {
  await page.getByRole("button", { name: "Export" }).click();
  return downloaded(page, () => page.getByRole("button", { name: title }).click());
}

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

test("no link overwrites the visitor's draft, even when it is edited", async ({ page }) => {
  await openPage(page, "0:start:0 0:end:41");
  await page.goto(PAGE + fixture("link-v1.txt"));
  await expect(logBox(page)).toHaveValue(CLASSIC);
  await logBox(page).fill("0:start:0 0:end:1");
  await expect(array(page)).toHaveText("[2,0,0]");
  await button(page, "Return to my draft").click();
  await expect(array(page)).toHaveText("[42]");
});

test("a link of version 1 opens whole", async ({ page }) => {
  await openPage(page, undefined, PAGE + fixture("link-v1.txt"));
  await expect(array(page)).toHaveText("[3,4,0]");
  await expect(page.getByText("Step 3 of 4")).toBeVisible();
  await expect(page.getByLabel("Formulation").first()).toHaveValue("B");
  await expect(page.getByLabel("View")).toHaveValue("steps");
});

test("a draft of version 1 opens whole", async ({ page }) => {
  await page.addInitScript((draft) => localStorage.setItem("exclusive-time:draft", draft), fixture("draft-v1.json"));
  await openPage(page);
  await expect(array(page)).toHaveText("[3,3]");
});

test("a saved page's log of version 1 opens whole", async ({ page }, info) => {
  const script = `<script type="application/json" id="saved-log">${fixture("saved-page-v1.json")}</script>`;
  writeFileSync(
    info.outputPath("saved.html"),
    readFileSync(new URL(PAGE), "utf8").replace("</head>", `${script}</head>`),
  );
  await openPage(page, undefined, pathToFileURL(info.outputPath("saved.html")).href);
  await expect(array(page)).toHaveText("[3,4]");
  await expect(page.getByText("Step 2 of 4")).toBeVisible();
});

const BROKEN_LINKS = {
  "This link is damaged": fixture("link-v1.txt").slice(0, -9),
  "a newer version": "#v2.abc",
  "the limit of 4 MiB": `#v1.${deflateSync(`{"log":"${" ".repeat(5 << 20)}"}`).toString("base64url")}`,
};
for (const [message, fragment] of Object.entries(BROKEN_LINKS)) {
  test(`a broken link says "${message}"`, async ({ page }) => {
    await openPage(page, undefined, PAGE + fragment);
    await expect(page.getByText(message)).toBeVisible();
    await expect(array(page)).toHaveText("[6,4,4]");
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
  await expect(page.locator("table.functions .lead")).toHaveText(["6 µs", "4 µs"]);
  await openPage(page, undefined, pathToFileURL(info.outputPath("saved.html")).href);
  await expect(logBox(page)).toHaveValue(HOSTILE_LOG);
  await expect(names()).toHaveText(HOSTILE);
});

test("the static picture has the live chart's colours", async ({ page }) => {
  await openPage(page, Array.from({ length: 8 }, (_, id) => `${id}:start:${id} ${id}:end:${id}`).join("\n"));
  const svg = String(await exported(page, "SVG picture"));
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const colours = await page
      .locator("tbody .swatch")
      .evaluateAll((swatches) => swatches.map((swatch) => getComputedStyle(swatch).backgroundColor));
    expect(new Set(colours).size).toBe(8);
    for (const colour of colours)
      expect(svg).toContain(`#${Buffer.from(colour.match(/\d+/g).map(Number)).toString("hex")}`);
  }
});

test("the Embed dialog's tag and iframe both show the log", async ({ page }, info) => {
  await openPage(page, HOSTILE_LOG);
  await button(page, "Embed").click();
  await expect(page.locator(".snippet")).toHaveCount(3);
  await expectAccessible(page);
  const [tag, fence, iframe] = await page.locator(".snippet").allTextContents();
  expect(fence).toBe(`\`\`\`exclusive-time\n${HOSTILE_LOG}\n\`\`\``);
  writeFileSync(info.outputPath("host.html"), `<!doctype html><base href="${PAGE}">${tag}${iframe}`);
  await page.goto(pathToFileURL(info.outputPath("host.html")).href);
  await expect(page.locator("exclusive-time tbody th")).toHaveText(HOSTILE);
  await expect(page.frameLocator("iframe").locator("table.functions tbody th")).toHaveText(HOSTILE);
  await expect(page.frameLocator("iframe").locator("header")).toBeHidden();
});
