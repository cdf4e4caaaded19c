// The first screen: what it says, the ways to begin, and what appears only when asked for.
import { readFileSync } from "node:fs";
import {
  array,
  button,
  CLASSIC,
  choose,
  expect,
  linkTo,
  logBox,
  openPage,
  paste,
  rendering,
  test,
} from "./support.mjs";

const welcome = (page) => page.getByRole("region", { name: "Which function was really running?" });
const APP_LOG = "10:00:00.000 enter main\n10:00:00.005 enter parse\n10:00:00.035 exit parse\n10:00:00.040 exit main";

for (const [width, height] of [
  [1440, 900],
  [375, 667],
]) {
  test(`at ${width} px it has the name, the purpose, the ways in, the log and its array`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await openPage(page);
    const parts = [page.getByRole("heading", { name: "exclusive-time" }), welcome(page), array(page)];
    for (const part of [...parts, page.getByText("0:start:0")]) await expect(part).toBeInViewport({ ratio: 1 });
    await expect(page.locator("body")).not.toContainText(/Formulation|def exclusive_time|Present|Walkthrough/);
  });
}

test("each example is one click away, and the welcome stays until there is a log of one's own", async ({ page }) => {
  await openPage(page);
  for (const [name, told] of Object.entries({
    "An app log": "checksum took the most",
    "A slow request": "SELECT item accounts for",
    "A Node profile": "slugify took the most",
    "Recursion in Python": "in lines run",
    "LeetCode 636": "[6,4,4]",
  })) {
    await rendering(page, () => button(welcome(page), name).click());
    await expect(page.locator(".results")).toContainText(told);
  }
  await rendering(page, () => paste(page, CLASSIC));
  await expect(welcome(page)).toBeHidden();
});

test("Paste a log takes the clipboard, or else makes room to paste into", async ({ page, context }) => {
  await openPage(page);
  await button(page, "Paste a log").click();
  await expect(page.getByText("Copy a log, and press Ctrl+V")).toBeVisible();
  await expect(logBox(page)).toBeFocused();
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((log) => navigator.clipboard.writeText(log), CLASSIC);
  await button(page, "Paste a log").click();
  await expect(array(page)).toHaveText("[3,4]");
});

test("Open a file opens the chooser", async ({ page }) => {
  await openPage(page);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open a file").click()]);
  await chooser.setFiles({ name: "calls.log", mimeType: "text/plain", buffer: Buffer.from(CLASSIC) });
  await expect(array(page)).toHaveText("[3,4]");
});

test("the teacher's choice is remembered, and no link changes it", async ({ page, context }) => {
  await openPage(page);
  await button(page, "Show the algorithm").press("Enter");
  await expect(button(page, "Code")).toBeFocused();
  await page.getByLabel("Formulation").selectOption("Subtract callees");
  await rendering(page, () => page.goto(linkTo({ log: CLASSIC, formulation: "A" })));
  const later = await context.newPage();
  await later.goto(page.url().split("#")[0]);
  await expect(later.getByLabel("Formulation")).toHaveValue("C");
  await expect(button(later, "Present")).toBeVisible();
  await button(later, "Close the teacher's tools").click();
  await later.reload();
  await expect(button(later, "Teach")).toBeVisible();
});

test("a short app log or table leads with the answer, and can hide and compare", async ({ page }) => {
  for (const log of [APP_LOG, "name,start_ms,end_ms\nmain,0,40\nparse,5,35"]) {
    await openPage(page);
    await rendering(page, () => paste(page, log));
    await expect(page.getByText("parse took the most: 75.0% of 40 ms.")).toBeVisible();
    await expect(button(page, "Compare with…")).toBeVisible();
    await button(page, "parse").click();
    await button(page, "This function").click();
    await expect(page.getByText("main took the most: 100.0% of 40 ms.")).toBeVisible();
  }
});

test("removing a recent log by keyboard keeps the focus in the menu", async ({ page }) => {
  await openPage(page, CLASSIC);
  await rendering(page, () => paste(page, APP_LOG));
  await rendering(page, () => paste(page, "0:start:0 0:end:1"));
  await rendering(page, () => choose(page, "Open", "Nesting"));
  await button(page, "Open").click();
  const removers = page.getByRole("button", { name: /^Remove/ });
  for (let left = 3; left > 0; left--) {
    await expect(removers).toHaveCount(left);
    await removers.first().press("Enter");
    await expect(page.locator(".menu-list :focus")).toHaveCount(1);
  }
});

test("Copy works where there is no ClipboardItem, as in Firefox before 127", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.addInitScript(() => delete window.ClipboardItem);
  await openPage(page, CLASSIC);
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("[3,4]");
});

test("study-v1.json opens whole", async ({ page }) => {
  const stored = readFileSync(new URL("../fixtures/study-v1.json", import.meta.url), "utf8");
  await page.addInitScript((stored) => localStorage.setItem("exclusive-time:study", stored), stored);
  await openPage(page);
  await expect(page.getByLabel("Formulation")).toHaveValue("B");
  await expect(page.getByLabel("Language")).toHaveValue("Rust");
});
