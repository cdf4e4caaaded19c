// Stepping, the quiz, and exercises.
import { BLUE, colourAt, ORANGE, pointAt } from "./chart.mjs";
import {
  array,
  button,
  CLASSIC,
  choose,
  expect,
  expectAccessible,
  logBox,
  logText,
  openPage,
  rendering,
  shareLink,
  teach,
  test,
} from "./support.mjs";

const state = (page) => page.locator(".step-state");

async function answer(page, text) {
  await page.locator("[name=answer]").fill(text);
  await button(page, "Check").click();
  await expect(page.locator(".feedback")).not.toBeEmpty();
}

async function tabTo(page, target) {
  for (
    let presses = 0;
    presses < 80 && !(await target.evaluate((element) => element === document.activeElement));
    presses++
  ) {
    await page.keyboard.press("Tab");
  }
  await expect(target).toBeFocused();
}

test("a whole lesson runs by keyboard alone", async ({ page }) => {
  await openPage(page);
  await tabTo(page, logBox(page));
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText(CLASSIC);
  await expect(array(page)).toHaveText("[3,4]");
  await tabTo(page, button(page, "Show the algorithm"));
  await page.keyboard.press("Enter");
  await tabTo(page, button(page, "Next"));
  await page.keyboard.press("Enter");
  await expect(page.getByText("Step 1 of 4")).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("PageDown");
  await expect(page.locator(".sentence")).toContainText("5 − 2 + 1 = 4");
  await expect(state(page)).toContainText(/\[2,4\].*prev\s*6.*f1 popped.*f0 running/);
  await expect(page.locator(".line.current")).toHaveText("1:end:5");
  await page.keyboard.press("PageUp");
  await expect(state(page)).toContainText(/\[2,0\].*f1 running.*f0 waiting/);

  await tabTo(page, button(page, "Quiz me"));
  await page.keyboard.press("Enter");
  for (const [question, answer] of ["0", "2", "3", "1", "[3,4]"].entries()) {
    await expect(page.getByText(`Question ${question + 1} of 5`)).toBeVisible();
    await expect(page.locator(".quiz input")).toBeFocused();
    await page.keyboard.type(answer);
    await page.keyboard.press("Enter");
    await expect(page.locator(".quiz .feedback")).toContainText(
      answer === "3" ? "An end includes its own tick" : "Right.",
    );
    if (question < 4) await page.keyboard.press("Enter");
  }
  await expect(page.getByText("Score: 4 of 5 right.")).toBeVisible();
});

test("Play runs to the end", async ({ page }) => {
  await openPage(page, CLASSIC);
  await button(page, "Play").click();
  await page.getByLabel("Speed").selectOption("16×");
  await expect(page.getByText("Step 4 of 4")).toBeVisible();
  await expect(button(page, "Play")).toBeVisible();
});

test("a click on a bar or a line selects, and does not start stepping", async ({ page }) => {
  await openPage(page, CLASSIC);
  await page.mouse.click(...(await pointAt(page, 0.5, 2)));
  await expect(page.locator(".line.selected")).toHaveText(["1:start:2", "1:end:5"]);
  await page.locator(".line").last().click();
  await expect(page.locator("tr.selected")).toContainText("f0");
  await expect(page.getByText("4 steps")).toBeVisible();
});

test("the strip shows no credit before its step, nor before its question is answered", async ({ page }) => {
  await openPage(page, CLASSIC);
  const strip = (tick) => expect.poll(() => colourAt(page, (tick + 0.3) / 7, 0));
  await page.getByRole("slider", { name: "Step" }).fill("2");
  await strip(0).toEqual([BLUE]);
  await strip(2).toEqual(await colourAt(page, 6.3 / 7, 0));
  await button(page, "Quiz me").click();
  await answer(page, "0");
  await button(page, "Continue").click();
  await expect(page.getByText("Question 2 of 5")).toBeVisible();
  await strip(0).not.toContain(BLUE);
  await answer(page, "2");
  await strip(0).toEqual([BLUE]);
  await page.getByLabel("What to predict").selectOption("array");
  await strip(0).not.toContain(BLUE);
  await expect.poll(() => colourAt(page, 4.3 / 7, 1)).toEqual(await colourAt(page, 6.3 / 7, 1));
});

test("an answer is taken in the unit on show", async ({ page }) => {
  await openPage(page, "0:start:0ms 0:end:5ms");
  await button(page, "Quiz me").click();
  await answer(page, "0");
  await button(page, "Continue").click();
  await expect(page.locator(".question")).toContainText(/0:end:5.*ms\s*Check/);
  await answer(page, "5");
  await expect(page.locator(".right")).toHaveText("Right.");
});

test("a reload keeps the quiz and its progress, and its link starts afresh", async ({ page, context }) => {
  await openPage(page, CLASSIC);
  await button(page, "Quiz me").click();
  await answer(page, "0");
  await button(page, "Continue").click();
  const link = await shareLink(page);
  await page.reload();
  await expect(page.locator(".quiz")).toContainText(/Question 2 of 5\s*1 of 1 right.*1:start:2/);
  await answer(page, "9");
  await expect(page.locator(".quiz")).toContainText("1 of 2 right");
  await page.reload();
  await expect(page.locator(".quiz")).toContainText(/Question 3 of 5\s*1 of 2 right/);
  const student = await context.newPage();
  await student.goto(link);
  await expect(student.locator(".quiz")).toContainText(/Question 1 of 5\s*End quiz/);
});

test("the code marks its running lines, and the walkthrough follows the formulation", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openPage(page, CLASSIC);
  await teach(page);
  await page.getByRole("slider", { name: "Step" }).fill("3");
  await expect(page.locator(".code mark")).toContainText(["times[stack.pop()] += t - prev + 1"]);
  await page.getByLabel("Formulation").first().selectOption("B");
  await page.getByLabel("Language").selectOption("Rust");
  await expect(page.locator(".code mark")).toContainText(["times[id] += 1;"]);
  await button(page, "Walkthrough").click();
  await expect(page.locator(".walkthrough td:last-child")).toHaveText([
    "[0,0]",
    "[2,0]",
    "[2,3]",
    "[2,4]",
    "[2,4]",
    "[3,4]",
  ]);
  await button(page, "Copy Markdown").click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain("| `1:start:2` | [f0] | f0: 2 − 0 = 2 |");
  await expectAccessible(page);
  await button(page, "Check an answer").click();
  await page.getByLabel("My code printed").fill("4 4");
  await page.keyboard.press("Enter");
  await expect(page.locator(".study .feedback")).toContainText("f0 wrongly gets tick 5");
  await expectAccessible(page);
});

test("the quiz hides the answers, and names each mistake", async ({ page }) => {
  await openPage(page, CLASSIC);
  await button(page, "Quiz me").click();
  await page.getByLabel("What to predict").selectOption("array");
  await page.mouse.move(...(await pointAt(page, 0.5, 2)));
  await expect(page.locator(".line.pointed")).toHaveCount(2);
  await expect(page.getByRole("tooltip")).toBeHidden();
  await expect(page.locator("table.functions")).toBeHidden();
  await expect(array(page)).toBeHidden();
  const diagnoses = {
    "[4,4]": "The caller resumes at t",
    "[2,3]": "No +1 in the credit",
    "[7,4]": "Callees not subtracted",
    "[1,4]": "this log cannot tell them apart",
    "[9,9]": "none of the known mistakes",
    "[3]": "The array has 2 numbers",
    "[3,3]": "Ends read as instants. f1 loses tick 5.",
  };
  for (const [answer, diagnosis] of Object.entries(diagnoses)) {
    await page.locator(".quiz input").fill(answer);
    await button(page, "Check").click();
    await expect(page.locator(".quiz .feedback")).toContainText(diagnosis);
    await expect(page.locator(".quiz")).not.toContainText("[3,4]");
  }
  await expect.poll(() => colourAt(page, 5.5 / 7, 0)).not.toContain(ORANGE);
  expect(await colourAt(page, 3.5 / 7, 0)).toEqual([ORANGE]);
  await expectAccessible(page);
});

test("an exercise comes from its seed, as a quiz or on paper", async ({ page }) => {
  await openPage(page);
  await teach(page);
  const make = async (action) => {
    await button(page, "New exercise").click();
    await page.getByLabel("Seed").fill("7");
    await expectAccessible(page);
    await button(page, action).click();
  };
  await make("Start the quiz");
  await expect(page.getByText("Exercise 7, level 2")).toBeVisible();
  await expect(page.getByText("Question 1 of 9")).toBeVisible();
  const events = (await logText(page)).split("\n").slice(1);
  await rendering(page, () => choose(page, "Open", "Nesting"));
  await page.evaluate(() => Object.assign(window, { print() {} }));
  await make("Print worksheet and key");
  await expect(page.locator(".printout h1").first()).toHaveText("Exercise 7, level 2");
  const student = await page.context().newPage();
  await student.goto(await shareLink(page));
  await expect(student.locator("header")).toContainText("Exercise 7, level 2");
  await expect(student.getByText("Question 1 of 9")).toBeVisible();
  await page.emulateMedia({ media: "print" });
  const [worksheet, key] = [0, 1].map((at) => page.locator(".printout section").nth(at));
  await expect(worksheet.locator(".walkthrough td:first-child")).toHaveText(events);
  await expect(worksheet.locator(".walkthrough td:last-child")).toHaveText(events.map(() => ""));
  await expect(key.locator("img")).toBeVisible();
  await expect(page.locator("main")).toBeHidden();
});

test("the presentation view has large type, and the clicker steps in it", async ({ page }) => {
  await openPage(page, CLASSIC);
  await teach(page);
  await button(page, "Present").click();
  await page.keyboard.press("PageDown");
  await expect(page.getByText("Step 1 of 4")).toBeVisible();
  expect(
    await page.locator(".sentence").evaluate((p) => Number.parseFloat(getComputedStyle(p).fontSize)),
  ).toBeGreaterThan(21);
  await expectAccessible(page);
  await button(page, "New exercise").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(button(page, "Exit presentation")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Present")).toBeVisible();
});
