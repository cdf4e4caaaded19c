// `npm run test:firefox`: the page and the element in a stock Firefox, found on PATH or in FIREFOX. dist/ must be built.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch } from "puppeteer-core";
import { onPath } from "../../scripts/tools.mjs";
import { html, largeLog, STRICT, serve, TRACE, tag } from "../e2e/host.mjs";
import { DIST, PAGE } from "../e2e/support.mjs";

let browser;
let host;

before(async () => {
  const executablePath = process.env.FIREFOX ?? onPath("firefox") ?? onPath("firefox-esr");
  assert(executablePath, "Firefox was not found. Install it (Debian: apt install firefox-esr), or set FIREFOX.");
  // Firefox looks up Mozilla's hosts by itself, and these tests need no host but this one.
  const extraPrefsFirefox = { "network.dns.disabled": true };
  browser = await launch({ browser: "firefox", executablePath, extraPrefsFirefox, timeout: 120_000 });
  host = await serve(DIST);
});
after(async () => {
  host?.close();
  await browser?.close();
});

async function visit(url, act) {
  const [page, errors] = [await browser.newPage(), []];
  // Firefox counts the worker that a policy refuses as an error of the page.
  page.on("pageerror", ({ message }) => message.includes("worker-src") || errors.push(message));
  await page.setViewport({ width: 1200, height: 1400 });
  await page.goto(url);
  await act(page);
  assert.deepEqual(errors, []);
  await page.close();
}

/** Waits until `within`, or its shadow root, has `text` in `selector`, and bars of function 0's colour. */
const shows = (page, within, selector, text, colour = [0x62, 0xa8, 0xfa]) =>
  page.waitForFunction(
    (within, selector, text, colour) => {
      const root = document.querySelector(within).shadowRoot ?? document;
      const canvas = root.querySelector(".chart canvas");
      if (!canvas) return false;
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const hasBars = data.some((_, at) => at % 4 === 0 && colour.every((part, index) => data[at + index] === part));
      return hasBars && root.querySelector(selector)?.textContent.includes(text);
    },
    { polling: 200 },
    ...[within, selector, text, colour],
  );

test("the page, from file://, answers what is typed, and steps", () =>
  visit(PAGE, async (page) => {
    await shows(page, "body", "[part=array]", "[6,4,4]");
    await page.click("::-p-text(Clear)");
    await page.waitForSelector(".cm-focused .cm-placeholder");
    await page.keyboard.type("0:start:0 1:start:2 1:end:5 0:end:9");
    await shows(page, "body", "[part=array]", "[6,4]");
    await page.click(".stepper .play + button");
    await page.waitForSelector("::-p-text(Step 1 of 4)");
  }));

test("the page, from file://, runs a program, and again after an endless one", () =>
  visit(PAGE, async (page) => {
    await page.locator("[role=tab]::-p-text(Program)").click();
    for (const [source, told] of [
      ["while True: pass", "250,000 lines"],
      ["print(6 * 7)", "42"],
    ]) {
      await page.locator("[aria-label=Program]").click();
      await page.evaluate(() => getSelection().selectAllChildren(document.activeElement));
      await page.keyboard.type(source);
      await page.locator(".play::-p-text(Run)").click();
      await page.waitForSelector(`.output ::-p-text("${told}")`, { timeout: 120_000 });
    }
  }));

for (const policy of ["", STRICT]) {
  test(`the element reads small, large and JSON logs ${policy ? "under a strict policy" : "with no policy"}`, () => {
    host.headers["content-security-policy"] = policy;
    host.files["/large"] = largeLog(10_000);
    host.files["/host.html"] = html(tag('id="a"') + tag('id="b" src="large"', "") + tag('id="c"', TRACE));
    return visit(`${host.origin}/host.html`, async (page) => {
      await shows(page, "#a", "[part=array]", "[3,4]");
      await shows(page, "#b", "[part=array]", "[30000,40000]");
      await shows(page, "#c", "[part=table]", "parse");
    });
  });
}

test("a fenced block steps, and follows the host's theme", () => {
  host.files["/host.html"] = html(
    '<pre class="exclusive-time"># mode=steps step=2\n0:start:0 1:start:2 1:end:5 0:end:8</pre>',
  );
  return visit(`${host.origin}/host.html`, async (page) => {
    await shows(page, "exclusive-time", "[part=stepper]", "Step 2 of 4");
    await page.locator("exclusive-time >>> .play + button").click();
    await page.evaluate(() => document.documentElement.classList.add("dark"));
    await shows(page, "exclusive-time", "[part=stepper]", "Step 3 of 4", [0x2b, 0x66, 0xc4]);
  });
});
