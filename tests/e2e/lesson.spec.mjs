// Stepping, the quiz, and exercises.
import { colourAt, pointAt } from "./chart.mjs";
import { array, button, CLASSIC, expect, expectAccessible, logBox, openPage, test } from "./support.mjs";

const state = (page) => page.locator(".step-state");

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
  await tabTo(page, button(page, "Next"));
  await page.keyboard.press("Enter");
  await expect(page.getByText("Step 1 of 4")).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("PageDown");
  await expect(page.locator(".sentence")).toContainText("5 − 2 + 1 = 4");
  await expect(state(page)).toContainText(/f1 popped.*\[2,4\].*prev\s*6/);
  await expect(page.locator(".line.current")).toHaveText("1:end:5");
  await page.keyboard.press("PageUp");
  await expect(state(page)).toContainText(/f1 pushed.*\[2,0\]/);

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

test("Play runs to the end, and a click on a line or a bar jumps", async ({ page }) => {
  await openPage(page, CLASSIC);
  await page.getByLabel("Speed").selectOption("16×");
  await button(page, "Play").click();
  await expect(page.getByText("Step 4 of 4")).toBeVisible();
  await expect(button(page, "Play")).toBeVisible();
  await page.mouse.click(...(await pointAt(page, 0.5, 2)));
  await expect(page.getByText("Step 2 of 4")).toBeVisible();
  const { x, y } = await page.locator(".line").nth(2).boundingBox();
  await page.mouse.click(x + 80, y + 10);
  await expect(page.getByText("Step 3 of 4")).toBeVisible();
});

test("the code marks its running lines, and the walkthrough follows the formulation", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openPage(page, CLASSIC);
  for (const title of ["Code", "Walkthrough", "Check an answer"])
    await page.locator("summary", { hasText: title }).click();
  await page.getByRole("slider", { name: "Step" }).fill("3");
  await expect(page.locator(".code mark")).toContainText(["times[stack.pop()] += t - prev + 1"]);
  await page.getByLabel("Formulation").first().selectOption("B");
  await page.getByLabel("Language").selectOption("Rust");
  await expect(page.locator(".code mark")).toContainText(["times[id] += 1;"]);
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
    .toContain("| 1:start:2 | [f0] | f0: 2 − 0 = 2 |");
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
  await expect(array(page)).toBeEmpty();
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
  }
  await expect.poll(() => colourAt(page, 5.5 / 7, 0)).not.toContain("185,77,8");
  expect(await colourAt(page, 3.5 / 7, 0)).toEqual(["185,77,8"]);
  await expectAccessible(page);
});

test("an exercise comes from its seed, as a quiz or on paper", async ({ page }) => {
  await openPage(page);
  const make = async (action) => {
    await button(page, "New exercise").click();
    await page.getByLabel("Seed").fill("7");
    await expectAccessible(page);
    await button(page, action).click();
  };
  await make("Start the quiz");
  await expect(page.getByText("Exercise 7, level 2")).toBeVisible();
  await expect(page.getByText("Question 1 of 9")).toBeVisible();
  const events = (await logBox(page).inputValue()).split("\n").slice(1);
  await page.evaluate(() => Object.assign(window, { print() {} }));
  await make("Print worksheet and key");
  await page.emulateMedia({ media: "print" });
  const [worksheet, key] = [0, 1].map((at) => page.locator(".printout section").nth(at));
  await expect(worksheet.locator(".walkthrough td:first-child")).toHaveText(events);
  await expect(worksheet.locator(".walkthrough td:last-child")).toHaveText(events.map(() => ""));
  await expect(key.locator("img")).toBeVisible();
  await expect(page.locator("main")).toBeHidden();
});

test("the presentation view has large type, and the clicker steps in it", async ({ page }) => {
  await openPage(page, CLASSIC);
  await button(page, "Present").click();
  await page.keyboard.press("PageDown");
  await expect(page.getByText("Step 1 of 4")).toBeVisible();
  expect(
    await page.locator(".sentence").evaluate((p) => Number.parseFloat(getComputedStyle(p).fontSize)),
  ).toBeGreaterThan(24);
  await expectAccessible(page);
  await button(page, "Exit presentation").click();
  await expect(button(page, "Open file")).toBeVisible();
});
