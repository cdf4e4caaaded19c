// The same reader's visit to each generator's site. run.mjs builds them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { element, expectDrawn, serve } from "../e2e/host.mjs";
import { array, test as base, button, CLASSIC, expect, logBox } from "../e2e/support.mjs";

const SITES = {
  mdbook: {
    title: "mdBook",
    async switchTo(page, theme) {
      await page.getByRole("button", { name: "Change theme" }).click();
      await page.getByRole("menuitem", { name: theme === "dark" ? "Navy" : "Rust" }).click();
      await page.keyboard.press("Escape");
    },
  },
  mkdocs: {
    title: "MkDocs Material",
    routesItself: true,
    switchTo: (page, theme) => page.getByTitle(`Switch to ${theme} mode`).click(),
    openTab: (page) => page.locator("label", { hasText: "Chart" }).click(),
  },
  sphinx: {
    title: "Sphinx",
    switchTo: (page) => page.locator(".theme-toggle:visible").click(),
  },
  docusaurus: {
    title: "Docusaurus",
    routesItself: true,
    switchTo: (page) => page.getByRole("button", { name: "Switch between dark and light mode" }).click(),
    openTab: (page) => page.getByRole("tab", { name: "Chart" }).click(),
  },
};

const test = base.extend({
  kind: ["plain", { option: true }],
  /** The site, open at its first page. Anything on the error console, such as a failed hydration, fails the test. */
  site: async ({ page, kind }, use, { project: { name } }) => {
    const folder = new URL(`../../target/sites/${name}-${kind}/out/`, import.meta.url);
    const server = await serve(folder);
    if (name === "mkdocs") {
      // Instant navigation goes only to what the sitemap lists, and the port was not known when that was written.
      const sitemap = readFileSync(new URL("sitemap.xml", folder), "utf8");
      server.files["/sitemap.xml"] = sitemap.replaceAll("http://127.0.0.1", server.origin);
    }
    const errors = [];
    page.on("console", (message) => {
      if (message.type() === "error" && !message.location().url.endsWith("favicon.ico")) errors.push(message.text());
    });
    await page.goto(server.origin);
    await use(SITES[name]);
    server.close();
    expect(errors).toEqual([]);
  },
});

async function expectFirstPage(page) {
  await expect(array(page)).toHaveText(["[3,4]", "[9]"]);
  await expect(logBox(page).first()).toHaveValue(CLASSIC);
  await expect(logBox(page).last()).toHaveValue("0:start:0 0:end:8");
  await expect(page.getByText("Step 2 of 4")).toBeVisible();
  await expect(page.locator("[part=table]").first()).toContainText("parse");
  await expect(page.getByText("mode=steps")).toBeHidden();
  await expectDrawn(element(page).first());
}

test("blocks and tags work, also after going to another page and back", async ({ page, site }) => {
  await expectFirstPage(page);
  await page.evaluate(() => Object.assign(window, { isSameDocument: true }));
  await page.getByRole("link", { name: "Onward" }).click();
  await site.openTab?.(page);
  await expect(page.locator("[part=table]")).toHaveText([/<b>&/]);
  await expectDrawn(page);
  expect(await page.evaluate(() => window.isSameDocument)).toBe(site.routesItself);
  await page.goBack();
  await expectFirstPage(page);
});

test("it follows the site's theme switch", async ({ page, site }, info) => {
  await expectFirstPage(page);
  for (const theme of ["dark", "light"]) {
    await site.switchTo(page, theme);
    await expectDrawn(element(page).first(), theme);
    await page.screenshot({ path: info.outputPath(`${theme}.png`), fullPage: true });
  }
});

test("the site's shortcuts leave its keys alone", async ({ page, site: _ }) => {
  await expectFirstPage(page);
  await button(page, "Next").press("ArrowRight");
  const box = logBox(page).last();
  await box.fill("");
  await box.press("ArrowRight");
  await page.keyboard.type("a/fnps:start:0 a/fnps:end:1");
  await expect(page.locator("[part=table]").last()).toContainText("a/fnps");
  await expect(page.getByText("Step 3 of 4")).toBeVisible();
});

test("the module survives server rendering", { tag: "@server" }, async ({ page, site: _ }) => {
  await page.route("**/exclusive-time.js", (route) => route.fulfill({ body: "" }));
  await page.goto(new URL("module/", page.url()).href);
  await expect(array(page)).toHaveText("[3,4]");
  await expectDrawn(page);
});

test.describe("drawn by the build", () => {
  test.use({ kind: "light" });
  const pictures = (page) => page.locator("exclusive-time svg[role=img]:visible");

  test("the pictures follow the theme, and go live in place at a click", async ({ page, site }, info) => {
    await expect(pictures(page)).toHaveText([/Step 2 of 4.*parse/, /<b>\{\{&\}\}/]);
    const bar = pictures(page).locator("path[fill='#62a8fa']").first();
    for (const [theme, fill] of [
      ["dark", /0\.16\d* 0\.4/],
      ["light", /0\.38\d* 0\.65/],
    ]) {
      await site.switchTo(page, theme);
      await expect(bar).toHaveCSS("fill", fill);
      await page.screenshot({ path: info.outputPath(`${theme}.png`), fullPage: true });
    }
    const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    expect(loaded.filter((name) => name.endsWith("/exclusive-time.js"))).toEqual([]);

    const bottom = () => page.getByText("The end.").evaluate((end) => end.getBoundingClientRect().top + scrollY);
    const before = await bottom();
    await pictures(page)
      .last()
      .locator("[data-part=chart]")
      .click({ position: { x: 100, y: 34 } });
    await expect(page.locator("tr.selected th")).toHaveText("<b>{{&}}");
    expect(await bottom()).toBeCloseTo(before, 0);
    await pictures(page).locator("[data-part='button 2']").click();
    await expect(page.getByText("Step 3 of 4")).toBeVisible();
    await expectDrawn(element(page).first());
  });

  test("a long log is published, and found from its page", async ({ page, site: _ }) => {
    await page.getByRole("link", { name: "Onward" }).click();
    await pictures(page).filter({ hasText: "[400]" }).click();
    await expect(array(page)).toHaveText("[400]");
  });
});

test("the recipe in the docs is what the sites use", () => {
  const { name } = test.info().project;
  const folders = [name, `light/${name}`].map((folder) => join(import.meta.dirname, folder));
  const entries = folders.flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }));
  const used = entries
    .filter((entry) => entry.isFile())
    .map((file) => readFileSync(join(file.parentPath, file.name), "utf8"));
  const docs = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");
  const [recipe] = docs.split(`\n### ${SITES[name].title}\n`)[1].split("\n##");
  const blocks = [...recipe.matchAll(/^```\w+\n(.*?)^```/gms)];
  expect(blocks).not.toEqual([]);
  for (const [, lines] of blocks) for (const line of lines.split("\n")) expect(used.join("\n")).toContain(line.trim());
});
