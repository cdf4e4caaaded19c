// The element as a guest: it fits in with its host page, and takes nothing from it.
import { fileURLToPath } from "node:url";
import { element, expectDrawn, frame, largeLog, painted, renders, SCRIPT, setAttribute, tag, test } from "./host.mjs";
import { array, button, expect, logBox } from "./support.mjs";

const TALL = '<div style="height: 3000px"></div>';
const scrolled = (page) => page.evaluate(() => scrollY);

test("it draws once a hidden tab is shown", async ({ page, host }) => {
  await host.open(`<details><summary>Tab</summary>${tag()}</details><div hidden>${tag()}</div>`);
  await expect(array(page)).toHaveText(["[3,4]", "[3,4]"]);
  await page.getByText("Tab", { exact: true }).click();
  await expectDrawn(element(page).first());
  await page.locator("main > div").evaluate((tab) => tab.removeAttribute("hidden"));
  await expectDrawn(element(page).last());
});

for (const display of ["block", "flex", "grid"]) {
  test(`it follows the width of a ${display} container, down as well as up`, async ({ page, host }) => {
    await host.open(`<div style="display: ${display}">${tag('mode="steps" step="2"')}</div>`);
    for (const width of [1000, 320, 700]) {
      await page.setViewportSize({ width, height: 900 });
      await expectDrawn(page);
      await expect.poll(async () => (await frame(page).boundingBox()).width).toBe(width - 16);
      await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
}

test("no styles get in or out", async ({ page, host }) => {
  const body = `<p class="muted stack">Outside</p><div style="width: 700px">${tag('mode="steps" step="2"')}</div>`;
  const styles = () =>
    frame(page).evaluate((root) =>
      [root, ...root.querySelectorAll("*")].map((node) => {
        const { color, font, letterSpacing, textTransform, textAlign, direction, whiteSpace } = getComputedStyle(node);
        return [color, font, letterSpacing, textTransform, textAlign, direction, whiteSpace].join();
      }),
    );
  await host.open(body);
  await expect.poll(() => renders(page)).toBe(1);
  await expect(page.getByText("Outside")).toHaveCSS("display", "block");
  expect(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length)).toBe(0);
  const plain = await styles();
  const loud = `* { color: red !important; font: italic 30px/3 serif; letter-spacing: 4px; text-transform: uppercase;
    text-align: center; direction: rtl; white-space: pre; --ink: red; --sans: serif }`;
  await host.open(body, `${SCRIPT}<style>${loud}</style>`);
  await expect.poll(styles).toEqual(plain);
});

test("custom properties and parts restyle it", async ({ page, host }) => {
  const style = `exclusive-time { --exclusive-time-color-0: #ff0000; --exclusive-time-background: #ffffee;
    --exclusive-time-text: #000080; --exclusive-time-font: serif; --exclusive-time-font-size: 20px;
    --exclusive-time-max-height: 90px } exclusive-time::part(table) { display: none }`;
  await host.open(tag(), `${SCRIPT}<style>${style}</style>`);
  await expect.poll(() => painted(page, [255, 0, 0])).toBeGreaterThan(200);
  await expect(frame(page)).toHaveCSS("background-color", "rgb(255, 255, 238)");
  await expect(frame(page)).toHaveCSS("color", "rgb(0, 0, 128)");
  await expect(frame(page)).toHaveCSS("font", "20px / 29px serif");
  await expect(page.locator(".chart-scroller")).toHaveCSS("height", "90px");
  await expect(page.locator("[part=table]")).toBeHidden();
});

test("the plain wheel scrolls the page, and Ctrl with it zooms", async ({ page, host }) => {
  await host.open(tag() + TALL);
  await expectDrawn(page);
  await page.locator("canvas").hover();
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect(button(page, "Reset zoom")).toBeEnabled();
  await page.mouse.wheel(0, 100);
  await expect.poll(() => scrolled(page)).toBe(100);
});

test.describe(() => {
  test.use({ hasTouch: true });
  test("a finger on the chart scrolls the page", async ({ page, host }) => {
    await host.open(tag() + TALL);
    await expectDrawn(page);
    const { x, y, height } = await page.locator("canvas").boundingBox();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (let step = 0; step < 8; step++) {
      await touch(step ? "touchMove" : "touchStart", { x: x + 200, y: y + height - 10 - step * 15 });
    }
    await touch("touchEnd");
    await expect.poll(() => scrolled(page)).toBeGreaterThan(30);
  });
});

test("keys act only while it has the focus, and then are no shortcuts of the host's", async ({ page, host }) => {
  const listener = "<script>keys = []; onkeydown = (event) => { keys.push(event.key) }</script>";
  await host.open(tag('mode="steps" step="1" editable') + listener);
  await expect(page.getByText("Step 1 of 4")).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await button(page, "Next").press("ArrowRight");
  await expect(page.getByText("Step 2 of 4")).toBeVisible();
  for (const key of ["s", "/", "ArrowLeft", "Escape"]) await logBox(page).press(key);
  expect(await page.evaluate(() => keys)).toEqual(["ArrowRight", "Escape"]);
});

test("fifty share one wasm instance, and draw only when seen", async ({ page, host }) => {
  await page.addInitScript(() => {
    window.calls = [];
    for (const name of ["compile", "instantiate"]) {
      const real = WebAssembly[name];
      WebAssembly[name] = (...args) => calls.push(name) && real(...args);
    }
  });
  await host.open(tag().repeat(50));
  await expect(array(page)).toHaveText(Array(50).fill("[3,4]"));
  await expectDrawn(element(page).first());
  expect(await page.evaluate(() => calls)).toEqual(["compile", "instantiate"]);
  expect(await renders(page)).toBeLessThan(10);
  expect(await painted(element(page).last())).toBe(0);
  await element(page).last().scrollIntoViewIfNeeded();
  await expectDrawn(element(page).last());
});

test("removing it ends a large log's worker, and putting it back reads the log again", async ({ page, host }) => {
  host.files["/calls"] = largeLog(50_000);
  await host.open(tag('src="calls"', ""));
  await expectDrawn(page);
  expect(page.workers()).toHaveLength(1);
  const node = await element(page).elementHandle();
  await node.evaluate((node) => node.remove());
  await expect.poll(() => page.workers().length).toBe(0);
  await node.evaluate((node) => document.body.append(node));
  await expect.poll(() => renders(page)).toBe(2);
  await expect(array(page)).toHaveText("[150000,200000]");
});

test("removed elements give back their wasm memory, and are collected", async ({ page, host }) => {
  await page.addInitScript(() => {
    const real = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...args) => (window.wasm = await real(...args));
  });
  await host.open("");
  const cycle = (log) =>
    page.evaluate(async (log) => {
      const node = Object.assign(document.createElement("exclusive-time"), { log });
      document.body.append(node);
      await new Promise((done) => node.addEventListener("exclusive-time:render", done));
      node.remove();
      window.removed = [...(window.removed ?? []), new WeakRef(node)];
      return wasm.exports.memory.buffer.byteLength;
    }, log);
  const sizes = [];
  for (let round = 0; round < 8; round++) sizes.push(await cycle(largeLog(4000)));
  expect(sizes.at(-1)).toBe(sizes[3]);
  const alive = () => page.requestGC().then(() => page.evaluate(() => removed.filter((node) => node.deref()).length));
  await expect.poll(alive).toBe(0);
});

test("moving it keeps its state", async ({ page, host }) => {
  await host.open(`${tag('mode="steps" step="1"')}<aside class="dark"></aside>`);
  await button(page, "Next").click();
  await element(page).evaluate((node) => document.querySelector("aside").append(node));
  await expectDrawn(page, "dark");
  await button(page, "Next").click();
  await expect(page.getByText("Step 3 of 4")).toBeVisible();
  expect(await renders(page)).toBe(1);
});

test("loading the script twice is harmless", async ({ page, host }) => {
  await host.open(`${tag()}<pre><code class="language-exclusive-time">0:start:0 0:end:8</code></pre>`, SCRIPT + SCRIPT);
  await expect(array(page)).toHaveText(["[3,4]", "[9]"]);
});

for (const [selector, name, dark, light] of [
  ["html", "data-theme", "dark", "light"],
  ["html", "class", "js dark", "js"],
  ["html", "style", "color-scheme: dark", "color-scheme: light"],
  ["body", "data-md-color-scheme", "slate", "default"],
  ["body", "style", "background: #123; transition: background 0.2s", "background: #eee; transition: background 0.2s"],
  ["main", "style", "background: oklch(0.2 0.02 250)", "background: oklch(0.95 0.02 250)"],
  ["link", "href", "/dark.css", "/light.css"],
  ["exclusive-time", "theme", "dark", "auto"],
]) {
  test(`the theme follows ${selector}[${name}="${dark}"], live`, async ({ page, host }) => {
    Object.assign(host.files, { "/dark.css": "body { background: #111 }", "/light.css": "" });
    await host.open(tag(), `${SCRIPT}<link rel="stylesheet" href="/light.css">`);
    await expectDrawn(page, "light");
    await setAttribute(page.locator(selector), name, dark);
    await expectDrawn(page, "dark");
    await setAttribute(page.locator(selector), name, light);
    await expectDrawn(page, "light");
  });
}

test("the theme attribute beats the host's switch, which beats the system", async ({ page, host }) => {
  await host.open(tag());
  await page.emulateMedia({ colorScheme: "dark" });
  await expectDrawn(page, "dark");
  await setAttribute(page.locator("html"), "data-theme", "light");
  await expectDrawn(page, "light");
  await setAttribute(element(page), "theme", "dark");
  await expectDrawn(page, "dark");
});

test("its table keeps its colour and size in a page with no doctype", async ({ page }) => {
  await page.setContent(tag('theme="dark"'));
  await page.addScriptTag({ path: fileURLToPath(new URL("../../dist/exclusive-time.js", import.meta.url)) });
  await expect(page.locator("td.total").first()).toHaveCSS("color", "rgb(232, 235, 240)");
  await expect(page.locator("td.total").first()).toHaveCSS("font-size", "14px");
});
