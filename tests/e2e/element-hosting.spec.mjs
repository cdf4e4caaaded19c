// Wherever the script is served from, and whatever the page's policy allows.
import { copyFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { element, expectDrawn, html, largeLog, STRICT, serve, TRACE, tag, test } from "./host.mjs";
import { array, DIST, expect, expectAccessible, logBox } from "./support.mjs";

/** A small log, one that is read in a worker, and a trace. */
const ALL_KINDS = tag() + tag("", largeLog(10_000)) + tag("", TRACE);

async function expectAllKinds(page) {
  const firsts = () => element(page).evaluateAll((all) => all.map(({ report }) => report?.functions[0]?.exclusive));
  await expect.poll(firsts).toEqual([3, 30_000, 3000]);
  for (const one of await element(page).all()) await expectDrawn(one);
}

test("from another origin", async ({ page, host }) => {
  const other = await serve(DIST);
  await host.open(ALL_KINDS, `<script src="${other.origin}/exclusive-time.js"></script>`);
  await expectAllKinds(page).finally(other.close);
});

test("as a module", async ({ page, host }) => {
  await host.open(ALL_KINDS, '<script type="module" src="/module/element.js"></script>');
  await expectAllKinds(page);
});

test("under a strict policy, with no worker", async ({ page, host }) => {
  host.headers["content-security-policy"] = STRICT;
  await host.open(ALL_KINDS);
  await expectAllKinds(page);
});

test("small logs and fenced blocks break no rule of a strict policy", async ({ page, host }) => {
  host.headers["content-security-policy"] = STRICT;
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", ({ effectiveDirective }) => violations.push(effectiveDirective));
  });
  await host.open('<pre class="exclusive-time"># mode=steps step=2 editable\n0:start:0 0:end:8</pre>');
  await expectDrawn(page);
  expect(await page.evaluate(() => violations)).toEqual([]);
});

test("where wasm is forbidden, the fallback stays, with one line that says why", async ({ page, host }) => {
  host.headers["content-security-policy"] = "default-src 'self'";
  host.files["/calls"] = largeLog(10_000);
  await host.open(tag('src="calls" editable', "<p>A picture</p>") + tag());
  await expect(element(page).locator("[part~=frame]")).toHaveText(Array(2).fill(/^The chart needs WebAssembly.*'\.$/), {
    useInnerText: true,
  });
  await expect(page.getByText("A picture")).toBeVisible();
  expect(await element(page).last().innerText()).toContain("0:start:0");
  await expectAccessible(page);
});

test("the script, alone in a folder on file://, draws every kind", async ({ page }, info) => {
  const name = "exclusive-time.js";
  const file = info.outputPath("host.html");
  copyFileSync(new URL(name, DIST), info.outputPath(name));
  writeFileSync(file, html(ALL_KINDS, `<script src="${name}"></script>`));
  await page.goto(pathToFileURL(file).href);
  await expectAllKinds(page);
});

test("an iframe shows the compact page", async ({ page, host }) => {
  await host.open(tag('page="/index.html?compact"', "0:start:0 0:end:8"));
  const address = await page.getByRole("link").getAttribute("href");
  await host.open(`<iframe src="${address}" width="700" height="560"></iframe>`);
  await expect(array(page.frameLocator("iframe"))).toHaveText("[9]");
  await expect(logBox(page.frameLocator("iframe"))).toBeHidden();
});
