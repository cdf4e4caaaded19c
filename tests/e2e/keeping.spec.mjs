// Nothing typed is lost: the recent logs, Back, and fixes that can be undone.
import { readFileSync } from "node:fs";
import {
  append,
  array,
  button,
  CLASSIC,
  choose,
  chooseFile,
  expect,
  expectAccessible,
  expectLog,
  lines,
  linkTo,
  logBox,
  openPage,
  PAGE,
  paste,
  rendering,
  teach,
  test,
} from "./support.mjs";

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
const OWN = "0:start:0 0:end:41";

const REPLACEMENTS = {
  Clear: (page) => button(page, "Clear").click(),
  "an example": (page) => choose(page, "Open", "Recursion"),
  "a paste": (page) => paste(page, CLASSIC),
  "a file": (page) => chooseFile(page, "calls.log", CLASSIC),
  "typing over it": (page) => logBox(page).fill(CLASSIC),
  "a link": (page) => page.goto(linkTo({ log: CLASSIC })),
  "a new exercise": async (page) => {
    await teach(page);
    await button(page, "New exercise").click();
    await button(page, "Start the quiz").click();
  },
};
for (const [name, replace] of Object.entries(REPLACEMENTS)) {
  test(`after ${name} and more typing, the earlier log is under Open, with its options`, async ({ page }) => {
    await openPage(page, OWN);
    await page.getByText("Change", { exact: true }).click();
    await rendering(page, () => page.getByLabel("Ends").selectOption("instant"));
    await rendering(page, () => replace(page));
    await append(page, "\n0:start:90 0:end:90");
    await page.reload();
    await expect(logBox(page)).toContainText("0:end:90");
    await choose(page, "Open", OWN);
    await expect(array(page)).toHaveText("[41]");
  });
}

test("two tabs that edit one log keep both versions, and each reloads its own", async ({ page, context }) => {
  await openPage(page, OWN);
  const other = await context.newPage();
  await other.goto(PAGE);
  await expect(array(other)).toHaveText("[42]");
  await logBox(other).press("End");
  await other.keyboard.type("0");
  await expect(array(other)).toHaveText("[411]");
  await append(page, "9");
  await other.reload();
  await expect(array(other)).toHaveText("[411]");
  await button(page, "Open").click();
  await expect(page.locator(".recent")).toHaveText([/0:end:419/, /0:end:410/]);
  await expectAccessible(page);
});

test("Clear says where the log is, and can bring it back", async ({ page }) => {
  await openPage(page, OWN);
  await button(page, "Clear").click();
  await button(page, "Bring it back").click();
  await expect(array(page)).toHaveText("[42]");
});

test("a recent log can be removed, and brought back", async ({ page }) => {
  await openPage(page, OWN);
  await button(page, "Open").click();
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(page.locator(".recent")).toHaveCount(0);
  await button(page, "Undo").click();
  await button(page, "Open").click();
  await expect(page.locator(".recent")).toHaveCount(1);
});

test("a log that cannot be kept says so", async ({ page }) => {
  await openPage(page);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error("Full");
    };
  });
  await logBox(page).fill(OWN);
  await expect(page.getByText("This could not be kept")).toBeVisible();
  await expect(button(page, "Keep")).toBeVisible();
});

for (const [key, name] of [
  ["exclusive-time:draft", "draft-v1.json"],
  ["exclusive-time:log:a", "recent-v2.json"],
  ["exclusive-time:log:a", "recent-v3.json"],
]) {
  test(`${name} opens whole, and stays among the recent logs`, async ({ page }) => {
    await page.addInitScript(
      ([key, text]) => localStorage.length || localStorage.setItem(key, text),
      [key, fixture(name)],
    );
    await openPage(page);
    await expect(array(page)).toHaveText("[3,3]");
    await rendering(page, () => button(page, "Clear").click());
    await page.reload();
    await button(page, "Open").click();
    await expect(page.locator(".recent")).toHaveCount(1);
    await page.locator(".recent button").first().click();
    await expect(array(page)).toHaveText("[3,3]");
  });
}

test("Back from a link returns to the visitor's own log, and Forward to what they typed after the link", async ({
  page,
}) => {
  await openPage(page, OWN);
  await rendering(page, () => page.goto(linkTo({ log: CLASSIC })));
  await append(page, "0");
  await expect(page).toHaveURL(PAGE);
  await page.goBack();
  await expectLog(page, OWN);
  await page.goForward();
  await expect(array(page)).toHaveText("[57,4]");
});

test("a first paste replaces the untouched example", async ({ page }) => {
  await openPage(page);
  await logBox(page).click();
  await paste(page, CLASSIC, logBox(page));
  await expectLog(page, CLASSIC);
});

test("a fix edits the text, and Ctrl+Z undoes it", async ({ page }) => {
  const typo = CLASSIC.replace("1:start", "1:strat");
  await openPage(page, typo);
  await button(page, "Change to start").click();
  await expectLog(page, CLASSIC);
  await expect(array(page)).toHaveText("[3,4]");
  await page.keyboard.press("Control+Z");
  await expectLog(page, typo);
  await expect(button(page, "Change to start")).toBeVisible();
});

test("a long log with one typo can be corrected", async ({ page }) => {
  await openPage(page);
  await paste(
    page,
    lines(1250, (at) => `0:start:${at}\n0:${at === 1100 ? "edn" : "end"}:${at}`),
  );
  await button(page, "Line 2202").click();
  await expect(page.locator(".line.error")).toBeInViewport();
  await button(page, "Change to end").click();
  await expect(array(page)).toHaveText("[1250]");
});

test("a repair says so beside the figure, and belongs to one log", async ({ page }) => {
  const broken = "0:start:0\n1:start:2\n0:end:6";
  await openPage(page, broken);
  await button(page, "Repair").click();
  await expect(page.locator(".answer")).toContainText(/\[2,5\].*rest on 1 repair/);
  for (const give of [(log) => logBox(page).fill(log), (log) => paste(page, log)]) {
    await rendering(page, () => give(`${broken}${Math.floor(Math.random() * 1e6)}`));
    await expect(array(page)).toBeEmpty();
    await button(page, "Repair").click();
    await expect(page.locator(".answer")).toContainText("1 repair");
  }
});

test("with clipboard permission, 1,900 lines go in as one edit", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openPage(page, "0:start:0\n0:end:0\n");
  await page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    lines(950, (at) => `1:start:${at + 1}\n1:end:${at + 1}`),
  );
  await logBox(page).press("Control+End");
  const before = await page.evaluate(() => window.renders);
  await page.keyboard.press("Control+V");
  await expect(array(page)).toHaveText("[1,950]");
  expect(await page.evaluate(() => window.renders)).toBeLessThanOrEqual(before + 1);
  await page.keyboard.press("Control+Z");
  await expect(array(page)).toHaveText("[1]");
});
