// How long the page holds a log, and where: nothing is stored unasked, and nothing typed is lost.
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import {
  append,
  array,
  button,
  CLASSIC,
  choose,
  chooseFile,
  expect,
  expectLog,
  lines,
  linkTo,
  logBox,
  openPage,
  PAGE,
  paste,
  reload,
  rendering,
  shareLink,
  teach,
  test,
  trace,
} from "./support.mjs";

const SECRET = "secret:start:0\nsecret:end:41";
const OWN = "0:start:0 0:end:41";

const stored = (page, store = "localStorage") => page.evaluate((store) => JSON.stringify({ ...window[store] }), store);
async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(PAGE);
  await expect(array(other)).not.toBeEmpty();
  return other;
}
/** Whether closing the tab asks first. */
const asks = (page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

const WAYS_IN = {
  "a file": (page) => chooseFile(page, "calls.log", SECRET),
  "a paste": (page) => paste(page, SECRET),
  "a link": (page) => page.goto(linkTo({ log: SECRET })),
  "a paste into a typed log": async (page) => {
    await logBox(page).fill("# mine\n");
    await paste(page, SECRET, logBox(page));
  },
};
for (const [name, bringIn] of Object.entries(WAYS_IN)) {
  test(`${name} stays with its tab, also once edited, until Keep is pressed`, async ({ page }) => {
    await openPage(page);
    await bringIn(page);
    await expect(logBox(page)).toContainText("secret:end:41");
    await append(page, "9");
    await reload(page);
    await rendering(page, () => choose(page, "Open", "Recursion"));
    expect(await asks(page)).toBe(true);
    await page.goBack();
    await expect(logBox(page)).toContainText("secret:end:419");
    expect(await stored(page)).not.toContain("secret");
    await button(page, "Keep").click();
    await expect.poll(() => stored(page)).toContain("secret:end:419");
    expect(await asks(page)).toBe(false);
  });
}

test("closing asks about no log that was only opened, nor about a typed one", async ({ page }) => {
  await openPage(page, OWN);
  await rendering(page, () => paste(page, SECRET));
  expect(await asks(page)).toBe(false);
});

test("undoing never carries a pasted log into a typed one", async ({ page }) => {
  await openPage(page);
  await rendering(page, () => paste(page, SECRET));
  await logBox(page).press("Control+A");
  await page.keyboard.type("0:start:0");
  await expect(async () => {
    await page.keyboard.press("Control+Z");
    await expect(logBox(page)).toContainText("secret", { timeout: 500 });
  }).toPass();
  await append(page, "9");
  expect(await stored(page)).not.toContain("secret");
});

test("a removed log is in no store, and no reload, Back or other tab brings it back", async ({ page }) => {
  await openPage(page, OWN);
  const other = await secondTab(page);
  await other.reload();
  await rendering(page, () => choose(page, "Open", "Recursion"));
  await button(page, "Open").click();
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(other.getByText("Removed, and gone at a reload")).toBeVisible();
  await page.goBack();
  await expect(page.getByText("This log was removed.")).toBeVisible();
  for (const tab of [page, other]) {
    await tab.reload();
    await expect(tab.getByText("This log was removed.")).toBeVisible();
    for (const store of ["localStorage", "sessionStorage"]) expect(await stored(tab, store)).not.toContain(OWN);
  }
});

test("a second tab that backspaces a log away and types another leaves the first", async ({ page }) => {
  await openPage(page, OWN);
  const other = await secondTab(page);
  await logBox(other).press("Control+End");
  for (const _ of OWN) await other.keyboard.press("Backspace");
  await other.keyboard.type("1:start:0 1:end:7");
  await page.close();
  await button(other, "Open").click();
  await expect(other.locator(".recent")).toHaveText([/1:end:7/, /0:end:41/]);
});

test("a tab goes on with its own entry after a reload", async ({ page }) => {
  await openPage(page, OWN);
  await page.reload();
  await expectLog(page, OWN);
  await append(page, "9");
  await button(page, "Open").click();
  await expect(page.locator(".recent")).toHaveText([/0:end:419/]);
});

test("on a return visit the log is plainly an old one, and a pasted log takes its place", async ({ page }) => {
  await openPage(page, OWN);
  const later = await secondTab(page);
  await expect(later.getByText("From an earlier visit")).toBeVisible();
  await expect(later.getByText("An old one, from")).toBeVisible();
  await logBox(later).press("Control+End");
  await paste(later, CLASSIC, logBox(later));
  await expectLog(later, CLASSIC);
  await expect(later.getByText("From an earlier visit")).toBeHidden();
});

test("a whole log that joins the one being typed says so, and can be opened by itself", async ({ page }) => {
  await openPage(page, `${OWN}\n`);
  await paste(page, "1:start:50\n1:end:59", logBox(page));
  await expect(array(page)).toHaveText("[42,10]");
  await button(page, "Open it by itself").click();
  await expect(array(page)).toHaveText("[0,10]");
  await page.goBack();
  await expect(array(page)).toHaveText("[42]");
});

for (const [name, wipe] of Object.entries({
  Clear: (page) => button(page, "Clear").click(),
  "a paste over everything": async (page) => {
    await logBox(page).press("Control+A");
    await paste(page, CLASSIC, logBox(page));
  },
})) {
  test(`Ctrl+Z undoes ${name}, and Ctrl+Shift+Z redoes it`, async ({ page }) => {
    await openPage(page, OWN);
    await wipe(page);
    await expect(array(page)).not.toHaveText("[42]");
    await page.keyboard.press("Control+z");
    await expect(array(page)).toHaveText("[42]");
    await page.keyboard.press("Control+Shift+Z");
    await expect(array(page)).not.toHaveText("[42]");
  });
}

test("a log that is pasted again has its options", async ({ page }) => {
  await openPage(page);
  await rendering(page, () => paste(page, CLASSIC));
  await page.getByText("Change", { exact: true }).click();
  await rendering(page, () => page.getByLabel("Ends").selectOption("instant"));
  await rendering(page, () => choose(page, "Open", "Recursion"));
  await paste(page, CLASSIC);
  await expect(array(page)).toHaveText("[3,3]");
});

test("a cut link in a tab that has the page shows no other log, and Back returns", async ({ page }) => {
  await openPage(page, OWN);
  await page.goto(linkTo({ log: CLASSIC }).slice(0, -9));
  for (const _ of ["at first", "after a reload"]) {
    await expect(page.getByText("This link is damaged")).toBeVisible();
    await expect(array(page)).toBeEmpty();
    await page.reload();
  }
  await page.goBack();
  await expectLog(page, OWN);
});

test("a file or a comparison of some megabytes survives a reload", async ({ page }) => {
  const file = (name, calls) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(lines(calls, (at) => `0:start:${at}\n0:end:${at}`)),
  });
  await openPage(page, OWN);
  for (const files of [[file("big.log", 80_000)], [file("before.log", 80_000), file("after.log", 9)]]) {
    await rendering(page, () => page.locator("input[type=file]").setInputFiles(files));
    const figures = await page.locator(".answer").textContent();
    await expect
      .poll(() =>
        page.evaluate(
          () =>
            dispatchEvent(new Event("visibilitychange")) &&
            sessionStorage[`exclusive-time:tab:${history.state.slot}`].length,
        ),
      )
      .toBeGreaterThan(9999);
    await page.reload();
    await expect(page.locator(".answer")).toHaveText(figures);
    // The chart comes after the figures, and must not be taken for that of the next files.
    await page.waitForFunction(() => window.renders > 0);
  }
});

test("a file that a reload cannot hold is named, and no other log takes its place", async ({ page }) => {
  await openPage(page, OWN);
  await rendering(page, () =>
    chooseFile(
      page,
      "huge.json",
      trace(["main", 0, 5]).replace("{", `{"args":"${randomBytes(7e6).toString("base64")}",`),
    ),
  );
  for (const _ of ["once", "twice"]) {
    await page.reload();
    await expect(page.getByText("huge.json could not be held through a reload")).toBeVisible();
    await expect(array(page)).toBeEmpty();
  }
});

test("a long run in a link keeps its chart through a reload, and through a key and Ctrl+Z", async ({ page }) => {
  const start = [
    { "exclusive-time-recording": 1, source: "while True: pass" },
    { call: { name: "program", line: 1, from: 0 } },
  ];
  const records = [...start, ...Array(30_000).fill(1), { return: null }, { end: null }];
  await openPage(page, undefined, linkTo({ log: `${records.map((one) => JSON.stringify(one)).join("\n")}\n` }));
  const table = page.locator("table.functions");
  await page.reload();
  await expect(table).toContainText("30,000");
  await page.getByRole("textbox", { name: "Program" }).press("x");
  await expect(table).toBeHidden();
  await page.keyboard.press("Control+z");
  await expect(table).toContainText("30,000");
});

test("a quiz lasts through the other tab and the other layout, and shows no answer there", async ({ page }) => {
  await openPage(page, CLASSIC);
  await button(page, "Quiz me").click();
  await page.locator(".quiz input").fill("0");
  await page.keyboard.press("Enter");
  await button(page, "Continue").click();
  await rendering(page, () => page.getByRole("tab", { name: "Program" }).click());
  await page.getByRole("tab", { name: "Log" }).click();
  await expect(page.getByText("Question 2 of 5")).toBeVisible();
  await button(page, "Trace").click();
  await expect(page.getByText("No figures during the quiz.")).toBeVisible();
  await expect(page.locator("table.functions")).toHaveCount(0);
  await button(page, "Lesson").click();
  await expect(page.getByText("Question 2 of 5")).toBeVisible();
});

test("a verdict does not stay under another formulation's question", async ({ page }) => {
  await openPage(page, CLASSIC);
  await teach(page);
  await button(page, "Quiz me").click();
  await page.locator(".quiz input").fill("0");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Right.")).toBeVisible();
  await page.getByLabel("Formulation").selectOption("C");
  await expect(page.getByText("Right.")).toBeHidden();
});

test("the formulation lasts through examples and Back, and is the worksheet's", async ({ page }) => {
  await openPage(page);
  await rendering(page, () => choose(page, "Open", "Recursion"));
  await teach(page);
  await page.getByLabel("Formulation").selectOption("C");
  await rendering(page, () => page.goBack());
  await rendering(page, () => choose(page, "Open", "Siblings"));
  await expect(page.getByLabel("Formulation")).toHaveValue("C");
  await button(page, "Walkthrough").click();
  const columns = await page.locator("table.walkthrough thead").textContent();
  await page.evaluate(() => Object.assign(window, { print: () => {} }));
  await button(page, "New exercise").click();
  await button(page, "Print worksheet and key").click();
  await expect(page.locator(".printout table.walkthrough thead")).toHaveText([columns, columns]);
});

test("two tabs that write solutions keep both", async ({ page }) => {
  await openPage(page);
  const other = await secondTab(page);
  for (const [tab, source] of [
    [page, "first = 1"],
    [other, "second = 2"],
  ]) {
    await button(tab, "Test my solution").click();
    await tab.getByRole("textbox", { name: "Solution" }).fill(source);
  }
  await choose(other, "Open", "first = 1");
  await expect(other.getByRole("textbox", { name: "Solution" })).toHaveText("first = 1");
  expect(await stored(page)).toContain("second = 2");
});

for (const name of ["history-v2.json", "history-v3.json"]) {
  test(`${name} opens whole`, async ({ page }) => {
    await openPage(page);
    await page.evaluate(
      (entry) => {
        sessionStorage.setItem("exclusive-time:tab:old", entry);
        history.replaceState({ slot: "old" }, "");
      },
      readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8"),
    );
    await page.reload();
    await expect(array(page)).toHaveText("[3,3]");
    await teach(page);
    await expect(page.getByLabel("Formulation")).toHaveValue("C");
    expect(await shareLink(page)).toContain("#v2.");
  });
}
