// Light figures: the picture, the small script, and the remark plugin that draws them.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { renderSvg } from "exclusive-time";
import remark from "exclusive-time/remark";
import { element, expectDrawn, html, renders, report, tag, test } from "./host.mjs";
import {
  array,
  button,
  CLASSIC,
  choose,
  DIST,
  expect,
  expectAccessible,
  linkTo,
  logBox,
  openPage,
} from "./support.mjs";

const LAZY = '<script src="/exclusive-time.lazy.js" defer></script>';
const REQUEST = "name,start_ms,end_ms\nhandle,0,100\nparse,10,30\nquery,35,80";
const UNITLESS = "name,start,end\nhandle,0,100\nparse,5,25";
const REPOSITORY = new URL("../../", import.meta.url).pathname;

async function drawn(value, path = `${REPOSITORY}page.md`, options = {}) {
  const block = { type: "code", lang: "exclusive-time", value, position: { start: { line: 3 } } };
  await remark(options)(
    { type: "root", children: [{ type: "blockquote", children: [block] }] },
    { cwd: REPOSITORY, path },
  );
  return block.children[0].value;
}

const picture = (page) => page.locator("svg[role=img]:visible");
const live = (page) => expect(page.locator(".picture-gone")).toBeVisible();

/** The names of the scripts that the page asks for. */
function scripts(page) {
  const asked = [];
  page.on("request", (request) => asked.push(...(request.url().match(/[\w.-]+\.js$/) ?? [])));
  return asked;
}

/** Holds the engine back until the function that this returns is called. */
async function slowEngine(page) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/exclusive-time.js", (route) => released.then(() => route.continue()));
  return release;
}

/** A file of 100,000 events in which no two neighbours look alike. */
function dense(info) {
  const [lines, stack] = [[], []];
  for (let at = 0, seed = 1; at < 100_000 || stack.length; at++) {
    seed = (seed * 48271) % 2147483647;
    const opens = at < 100_000 && stack.length < 35 && (stack.length < 2 || seed % 100 < 51);
    lines.push(opens ? `${stack[stack.push(`f${seed % 97}`) - 1]}:start:${2 * at}` : `${stack.pop()}:end:${2 * at}`);
  }
  writeFileSync(info.outputPath("dense.log"), lines.join("\n"));
  return lines.join("\n");
}

test("a page stays within 15 kB until a figure is touched, however dense that is", async ({ page, host }, info) => {
  host.files["/dense.log"] = dense(info);
  const asked = scripts(page);
  for (const block of [`# mode=steps\n${CLASSIC}`, "# src=dense.log"]) {
    const figure = await drawn(block, info.outputPath("page.md"));
    const files = [html(figure, LAZY), readFileSync(new URL("exclusive-time.lazy.js", DIST))];
    expect(files.reduce((sum, file) => sum + gzipSync(file).length, 0)).toBeLessThan(15_000);
    await host.open(figure, LAZY);
    await picture(page).hover();
    await page.waitForLoadState("networkidle");
    await expectAccessible(page);
  }
  expect(new Set(asked)).toEqual(new Set(["exclusive-time.lazy.js"]));
  await picture(page).click();
  await live(page);
  expect((await report(page)).functions).toHaveLength(97);
});

for (const width of [375, 1000]) {
  test(`at ${width} px nothing moves when a figure goes live, and the others stay pictures`, async ({ page, host }) => {
    await page.setViewportSize({ width, height: 8400 });
    const blocks = ["", "# mode=steps step=2", "# mode=quiz", "# editable", "# view=merged show=chart"].map((options) =>
      `${options}\n${CLASSIC}`.trim(),
    );
    blocks.push(`# notes="parse: slow"\n${REQUEST}\n# baseline-log\n${REQUEST.replace("80", "50")}`);
    blocks.push("# src=/merge-sort.txt", UNITLESS, "# repair\n0:start:0\n1:end:1\n2:end:2\n3:start:3\n0:end:9");
    blocks.push(readFileSync(`${REPOSITORY}tests/fixtures/real/py-spy.speedscope.json`, "utf8"));
    blocks.push("# src=/orders.txt slow", "# src=/orders.txt request=2907db86");
    host.files["/orders.txt"] = readFileSync(`${REPOSITORY}www/page/examples/orders.txt`);
    host.files["/merge-sort.txt"] = readFileSync(`${REPOSITORY}www/page/examples/merge-sort.txt`);
    const figures = await Promise.all(blocks.map((block) => drawn(block, undefined, { roots: ["www/page/examples"] })));
    await host.open(`<style>svg{max-width:100%;height:auto}</style>${figures.join("")}`, LAZY);
    for (const [at, figure] of (await element(page).all()).entries()) {
      const [before, plot] = [
        await figure.boundingBox(),
        await figure.locator("[data-part=chart]:visible").boundingBox(),
      ];
      await picture(figure).click({ position: { x: 8, y: 8 } });
      await live(figure);
      await expect(picture(page)).toHaveCount(blocks.length - at - 1);
      const [after, canvas] = [await figure.boundingBox(), await figure.locator("canvas").boundingBox()];
      const moves = [
        after.height - before.height,
        after.y - before.y,
        canvas.y - plot.y,
        canvas.x + canvas.width - 2 - plot.x - plot.width,
      ];
      expect(Math.max(...moves.map(Math.abs)), `${blocks[at]}: ${moves}`).toBeLessThan(2);
    }
  });
}

test("the first click selects what it was on, however long the engine takes", async ({ page, host }) => {
  await page.setViewportSize({ width: 800, height: 1600 });
  const release = await slowEngine(page);
  const figures = [await drawn(REQUEST), await drawn(REQUEST), await drawn(`# mode=steps step=1\n${CLASSIC}`)];
  await host.open(figures.join(""), LAZY);
  for (const [at, text] of [
    [0, "query"],
    [1, "parse"],
    [2, "Next"],
  ]) {
    const label = picture(element(page).nth(at)).locator("text", { hasText: RegExp(`^${text}$`) });
    await (at === 0 ? label.first() : label.last()).click({ force: true });
  }
  await expect(picture(page)).toHaveCount(3);
  release();
  await expect(page.locator("tr.selected th")).toHaveText(["query", "parse"]);
  await expect(page.getByText("Step 2 of 4").and(page.locator("span"))).toBeVisible();
  await expect(button(page, "Next")).toBeFocused();
});

test("every early click counts, on a heading too", async ({ page, host }) => {
  await page.setViewportSize({ width: 800, height: 1600 });
  const release = await slowEngine(page);
  await host.open((await drawn(REQUEST)) + (await drawn(`# mode=steps step=1\n${CLASSIC}`)), LAZY);
  await picture(page).first().locator("text", { hasText: "Total" }).click({ force: true });
  await picture(page).last().locator("text", { hasText: "Next" }).dblclick({ force: true });
  release();
  await expect(element(page).first().locator("tbody th")).toHaveText(["handle", "query", "parse"]);
  await expect(page.getByText("Step 3 of 4").and(page.locator("span"))).toBeVisible();
});

test("a log that fails to load leaves the picture, and the next click tries again", async ({ page, host }) => {
  const site = { roots: ["www/page/examples"], base: "/docs/" };
  await host.open(await drawn("# src=/docs/merge-sort.txt", undefined, site), LAZY);
  await picture(page).click();
  await expect(page.getByText("the server answered 404")).toBeVisible();
  host.files["/docs/merge-sort.txt"] = readFileSync(`${REPOSITORY}www/page/examples/merge-sort.txt`);
  await picture(page).click();
  await live(page);
});

test("a picture's open question can be answered, and a quiz's picture has none", async ({ page, host }) => {
  await host.open((await drawn(UNITLESS)) + (await drawn(`# mode=quiz\n${UNITLESS.replace("100", "30")}`)), LAZY);
  await expect(picture(page).last()).not.toContainText("21 ticks");
  await picture(page).first().locator("text", { hasText: "Ends are instants" }).last().click({ force: true });
  await expect(page.locator("td.exclusive")).toHaveText(["80", "20"]);
});

test("the first keys act on the live figure, which keeps the focus", async ({ page, host }) => {
  const release = await slowEngine(page);
  await host.open(await drawn(REQUEST), LAZY);
  for (const key of ["Tab", "ArrowDown", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  release();
  await expect(page.locator("tr.selected th")).toHaveText("query");
  await expect(page.locator("canvas")).toBeFocused();
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 375, height: 700 } });
  test("a tap is passed on too", async ({ page, host }) => {
    await host.open(await drawn(REQUEST), LAZY);
    await picture(page).locator("text", { hasText: "query" }).first().tap({ force: true });
    await expect(page.locator("tr.selected th")).toHaveText("query");
  });
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false, colorScheme: "dark" });
  test("the picture has the page's theme, not the system's, and is light in print", async ({ page, host }) => {
    const figure = await drawn(CLASSIC);
    const bar = picture(page).locator("path[fill='#62a8fa']").first();
    for (const [ink, media, fill] of [
      ["#222", "screen", /0\.38\d* 0\.65\d* 0\.98/],
      ["#ccc", "screen", /0\.16\d* 0\.4\d* 0\.76/],
      ["#ccc", "print", "rgb(98, 168, 250)"],
    ]) {
      await page.emulateMedia({ media });
      await host.open(`<div style="color: ${ink}">${figure}</div>`, LAZY);
      await expect(bar).toHaveCSS("fill", fill);
    }
  });
});

test("any picture of an author's waits, and passes its click on", async ({ page, host }) => {
  const asked = scripts(page);
  Object.assign(host.files, { "/calls.csv": REQUEST, "/calls.svg": await renderSvg(REQUEST, { width: 700 }) });
  await host.open(
    `<div style="width: 700px">${tag('src="calls.csv"', '<img src="calls.svg" alt="Calls">')}</div>`,
    LAZY,
  );
  await page.waitForLoadState("networkidle");
  expect(asked).toEqual(["exclusive-time.lazy.js"]);
  await page.getByAltText("Calls").click({ position: { x: 420, y: 155 } });
  await expect(page.locator("tr.selected th")).toHaveText("query");
});

test("with no picture the engine comes when a figure nears the screen, and with no figure never", async ({
  page,
  host,
}) => {
  const asked = scripts(page);
  const fence = `<pre class="exclusive-time">${CLASSIC}</pre>`;
  for (const [at, figure] of ["", tag(), tag(`log="${CLASSIC}"`, ""), fence].entries()) {
    await host.open(`<div style="height: 4000px"></div>${figure}<p>End</p>`, LAZY);
    await page.waitForLoadState("networkidle");
    expect(asked.filter((name) => name === "exclusive-time.js")).toHaveLength(Math.max(at - 1, 0));
    await page.getByText("End", { exact: true }).scrollIntoViewIfNeeded();
    if (figure) await expect(array(page)).toHaveText("[3,4]");
  }
  await host.open("", LAZY);
  expect(await page.evaluate((log) => window.ExclusiveTime.exclusiveTime(2, log), CLASSIC)).toEqual([3, 4]);
});

test("an engine that fails to load is told of, and the next touch tries again", async ({ page, host }) => {
  await page.route("**/exclusive-time.js", (route) => route.abort());
  await host.open(await drawn(CLASSIC), LAZY);
  await picture(page).click();
  await expect(page.getByRole("alert")).toHaveText(/could not be loaded from .*exclusive-time\.js/);
  await page.unrouteAll();
  await picture(page).click();
  await live(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("under the whole script a light figure goes live by itself", async ({ page, host }) => {
  await host.open(await drawn(`# editable\n${CLASSIC}`));
  await expectDrawn(page);
  await expect(logBox(page)).toHaveValue(CLASSIC);
  await expect(picture(page)).toHaveCount(0);
  expect(await renders(page)).toBe(1);
});

test("the Embed dialog's tag holds both runs, and works from disk", async ({ page }, info) => {
  await openPage(page, undefined, linkTo({ log: REQUEST, baseline: { log: REQUEST.replace("100", "200") } }));
  await choose(page, "Export", "Embed");
  await expect(page.getByLabel("HTML tag")).toHaveValue(/lazy\.js.*baseline-log=.*<svg/s);
  await expect(page.getByLabel("Fenced block")).toHaveValue(/query,35,80\n# baseline-log\nname/);
  writeFileSync(info.outputPath("host.html"), html(await page.getByLabel("HTML tag").inputValue(), ""));
  for (const name of ["exclusive-time.js", "exclusive-time.lazy.js"])
    copyFileSync(new URL(name, DIST), info.outputPath(name));
  await page.goto(pathToFileURL(info.outputPath("host.html")).href);
  await expect(picture(page)).toContainText("fell 50.0%");
  await picture(page).click();
  await expect(page.locator(".verdict-line")).toContainText("fell 50.0%");
});

test("the remark plugin fails with the file and the line of each mistake", async () => {
  const path = `${REPOSITORY}docs/guide.md`;
  await expect(drawn("# step=1\n0:start:0\n1:end:3", path)).rejects.toThrow(/^docs\/guide\.md:6: /m);
  await expect(drawn(`# view=flat\n${CLASSIC}`, path)).rejects.toThrow(/^docs\/guide\.md:4: view: /);
  await expect(drawn("# src=none.log", path)).rejects.toThrow(/^docs\/guide\.md:4: cannot read .*none\.log/);
});
