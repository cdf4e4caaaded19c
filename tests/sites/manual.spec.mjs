// The project's own manual, served from a folder of its host.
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

for (const path of ["self-time.html", "figures.html", "requests.html"]) {
  test(`every figure of ${path} is drawn without a complaint, on a phone too`, async ({ page, manual }) => {
    await page.setViewportSize({ width: 375, height: 700 });
    await manual(path);
    const figures = await element(page).all();
    expect(figures.length).toBeGreaterThanOrEqual(path === "requests.html" ? 2 : 3);
    for (const figure of figures) {
      await wake(figure);
      await expect(figure.locator("canvas")).toBeVisible();
    }
    await expect.poll(() => renders(page)).toBe(figures.length);
    await expect(page.locator(".problem")).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  });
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
