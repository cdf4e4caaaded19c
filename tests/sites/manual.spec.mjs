// The project's own manual, served from a folder of its host.
import { readdirSync, readFileSync } from "node:fs";
import { element, renders, serve } from "../e2e/host.mjs";
import { array, test as base, button, expect } from "../e2e/support.mjs";

const test = base.extend({
  manual: async ({ page }, use) => {
    const server = await serve(new URL("../../target/", import.meta.url));
    const elsewhere = [];
    page.on(
      "request",
      (request) => /^(blob:|data:|http:\/\/127\.0\.0\.1)/.test(request.url()) || elsewhere.push(request.url()),
    );
    await use((path) => page.goto(`${server.origin}/site/${path}`));
    server.close();
    expect(elsewhere).toEqual([]);
  },
});

/** A figure with no picture needs only to come near. */
async function wake(figure) {
  await figure.scrollIntoViewIfNeeded();
  await figure.evaluate((element) => element.querySelector("[tabindex]")?.focus());
}

const DOCS = new URL("../../docs/", import.meta.url);
const PAGES = readdirSync(DOCS).filter((name) => name.endsWith(".md"));

const FEWEST = { "self-time.md": 3, "figures.md": 3, "requests.md": 2 };

/** The complaints that a page shows on purpose. */
const INTENDED = { "diagnostics.md": [/"main" ends here, but "query", .* The calls above it were ended here too/] };

/** How many figures a page's source has. One inside another code block is only quoted. */
function figuresIn(name) {
  const found = readFileSync(new URL(name, DOCS), "utf8").matchAll(/^(`{3,})([\w-]*)$.*?^\1$|^<(exclusive-time)\b/gms);
  return [...found].filter(([, , language, tag]) => (language ?? tag) === "exclusive-time").length;
}

for (const name of PAGES) {
  const path = name.replace(/md$/, "html");

  test(`${name} opens with its task and a figure`, async ({ page, manual }) => {
    await manual(path);
    const tags = await page
      .locator("article")
      .evaluate((article) => [...article.querySelectorAll("h1, h2, p, exclusive-time")].map((one) => one.localName));
    expect(tags.join(" ")).toMatch(/^h1 (p )+exclusive-time/);
  });

  for (const [screen, width] of Object.entries({ desktop: 1400, phone: 375 })) {
    test(`every figure of ${name} is drawn with no unintended complaint on a ${screen}`, async ({ page, manual }) => {
      await page.setViewportSize({ width, height: 700 });
      await manual(path);
      await expect(element(page)).toHaveCount(figuresIn(name));
      const figures = await element(page).all();
      for (const [at, figure] of figures.entries()) {
        await wake(figure);
        await expect(figure.locator("canvas")).toBeVisible();
        await expect.poll(() => renders(page)).toBeGreaterThan(at);
      }
      expect(figures.length).toBeGreaterThanOrEqual(FEWEST[name] ?? 1);
      await expect.poll(() => renders(page)).toBe(figures.length);
      await expect(page.locator(".problem")).toHaveText(INTENDED[name] ?? []);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    });
  }
}

test("the explainer's numbers are its figures', and its program steps", async ({ page, manual }) => {
  await manual("self-time.html");
  for (const figure of await element(page).all()) await wake(figure);
  const times = async () =>
    (
      await element(page).evaluateAll((all) =>
        all.map(({ report }) => report?.functions.map(({ exclusive }) => exclusive / 1e6)),
      )
    ).slice(0, 6);
  await expect
    .poll(times)
    .toEqual([[20, 20, 45, 15], [20, 20, 45, 15], [22, 48, 30], [20, 20, 15, 15], [60], [20, 50, 70]]);
  await button(page, "Next").click();
  await expect(page.getByText(/^Step 2 of/)).toBeVisible();
});

test("the manual holds the page", async ({ page, manual }) => {
  await manual("");
  await page.getByRole("link", { name: "Open the page" }).click();
  await expect(array(page)).toHaveText("[6,4,4]");
});
