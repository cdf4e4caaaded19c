// "Test my solution".
import { readFileSync } from "node:fs";
import { feedback, grade, solutionBox } from "./python.mjs";
import { array, button, CLASSIC, expect, expectAccessible, logText, openPage, reload, test } from "./support.mjs";

test.setTimeout(240_000);

const [A, B, C] = ["a", "b", "c"].map((name) =>
  readFileSync(new URL(`../../src/lesson/code/${name}.py`, import.meta.url), "utf8").replace(/ +#.*/g, ""),
);
const submitted = (code) =>
  `class Solution:\n${code
    .replace("exclusive_time(n, logs)", "exclusiveTime(self, n: int, logs: List[str]) -> List[int]")
    .replace(/^/gm, "    ")}`;

test.beforeEach(async ({ page }) => {
  await openPage(page, CLASSIC);
  await button(page, "Test my solution").click();
});

test("the three right solutions pass, as a class, a function or an indented method", async ({ page }) => {
  const method = submitted(C).replace("class Solution:\n", "").replace(", []", ", collections.deque()");
  for (const source of [submitted(A), `${B}\nprint(exclusive_time(1, []))`, method]) {
    await grade(page, source);
    await expect(feedback(page)).toContainText("Right on all 4,780 logs");
  }
  await expect(array(page)).toHaveText("[3,4]");
});

const SUBTRACT = "if stack:\n                times[stack[-1][0]] -= length";
const OWN_TIME = C.replace("append((fn, t))", "append([fn, t, 0])")
  .replace("fn, start =", "fn, start, inner =")
  .replace("start + 1", "start + 1 - inner")
  .replace("times[stack[-1][0]] -=", "stack[-1][2] +=");
const FAULTY = [
  [A.replace("t - prev + 1", "t - prev"), 2, "No +1 in the credit"],
  [A.replaceAll(" + 1", ""), 2, "Ends read as instants"],
  [A.replace("prev = t + 1", "prev = t"), 4, "The caller resumes at t"],
  [A.replace("times[stack[-1]] += t - prev", "pass"), 4, "The caller is not credited"],
  [A.replaceAll("+=", "="), 4, "Credits overwrite each other"],
  [A.replace("+= t - prev\n", "+= t - prev + 1\n"), 4, "A +1 at a start"],
  [A.replace("prev = t + 1", "pass"), 4, "counted from the last start"],
  [C.replace("+= length", "= length"), 4, "Credits overwrite each other"],
  [OWN_TIME, 6, "Only the callee's own time"],
  [C.replace("-= length", "-= t - start"), 4, "Subtracted without the +1"],
  [C.replace(SUBTRACT, "pass"), 4, "Callees not subtracted"],
  [C.replace(SUBTRACT, "for id, _ in stack: times[id] -= length"), 6, "Subtracted from every caller"],
  [C.replace("stack[-1][0]", "stack[0][0]"), 6, "Subtracted from the bottom"],
  [C.replace("int(fn), ", "int(log[0]), "), 2, "your code returned [0,1,0,0,0,0,0,0,0,0,0]."],
];

test("faulty solutions each get a minimal log, and advice in their own terms", async ({ page }) => {
  for (const [source, events, told] of FAULTY) {
    await grade(page, submitted(source));
    await expect(feedback(page)).toContainText(`has ${events} events`);
    await expect(feedback(page)).toContainText(told);
    await expect.poll(async () => (await logText(page)).split("\n").length).toBe(events + 1);
    await expect(array(page)).toHaveText(await feedback(page).locator("code").first().textContent());
    if (!source.includes("prev")) await expect(feedback(page)).not.toContainText("prev");
  }
  await expectAccessible(page);
});

test("errors and time-outs are failures with their line", async ({ page }) => {
  const cases = [
    [C.replace("if stack:", "if True:"), /2 events.*Line 13: IndexError/],
    [A.replace("for log in logs:", "while True:\n        log = logs[0]"), /2 events.*Line \d+: Out of time/],
    [A.replace("return times", "print(times)"), /2 events.*returned None/],
    ["def f(n, logs):\n  return [sum(range(10 ** 15))]", /2 events.*Out of time/],
    ["class Solution\n  def f(self): pass", /could not be tested.*Line 1: SyntaxError/],
    ["x = 1", /There is no function to test/],
  ];
  for (const [source, told] of cases) {
    await grade(page, source);
    await expect(feedback(page)).toContainText(told);
  }
});

test("a stored solution comes back", async ({ page }) => {
  const stored = readFileSync(new URL("../fixtures/solution-v1.json", import.meta.url), "utf8").trim();
  await page.evaluate((stored) => localStorage.setItem("exclusive-time:solution", stored), stored);
  for (const text of ["return [0] * n", "return [0] * n2"]) {
    await reload(page);
    await button(page, "Test my solution").click();
    await expect(solutionBox(page)).toContainText(text);
    await solutionBox(page).press("Control+End");
    await page.keyboard.type("2");
  }
});

test("formulation C has its own code, steps and table", async ({ page }) => {
  await button(page, "Code").click();
  await page.getByLabel("Formulation").selectOption("C");
  await page.getByRole("slider", { name: "Step" }).fill("3");
  await expect(page.locator(".sentence")).toContainText("subtract the same from f0");
  await expect(page.locator(".step-state")).toContainText(/\[-4,4\].*\(f1,\s2\) popped.*\(f0,\s0\) running/);
  await expect(page.locator(".code mark").last()).toContainText("-= length");
  await button(page, "Walkthrough").click();
  await expect(page.locator(".walkthrough .selected")).toContainText("f0: 4");
  await expect(page.locator("main")).not.toContainText("prev");
});

test("a dataclass with postponed annotations can be tested, and the verdict goes with the next edit", async ({
  page,
}) => {
  const frame =
    "from __future__ import annotations\nfrom dataclasses import dataclass\n@dataclass\nclass Frame:\n    id: int\n";
  await grade(page, frame + submitted(A));
  await expect(feedback(page)).toContainText("Right on all 4,780 logs");
  await solutionBox(page).press("x");
  await expect(feedback(page)).not.toContainText("Right on all");
});

test("no log is blamed for the time that all of them take", async ({ page }) => {
  // The page's watch runs three times as fast, so these logs take more than its limit for a whole run.
  await grade(page, "import time");
  await page.evaluate(() => {
    const usual = setInterval;
    window.setInterval = (tick, every) => usual(tick, every / 3);
  });
  await grade(page, `import time\nend = time.time() + 0.003\nwhile time.time() < end: sum(range(3000))\n${A}`);
  await expect(feedback(page)).toContainText("Right on all 4,780 logs");
});

test("a failure among the small logs is shrunk too", async ({ page }) => {
  await grade(page, A.replace("int(t)", "int(log[-1])"));
  await expect(feedback(page)).toContainText("has 2 events");
  expect(await logText(page)).toBe("n = 1\n0:start:0\n0:end:10");
});

test("a solution that keeps its array from call to call is not right", async ({ page }) => {
  await grade(page, `kept = [0] * 100\n${A.replace("[0] * n", "kept").replace("return times", "return times[:n]")}`);
  await expect(feedback(page)).toContainText("It returned [1], and called again [2].");
});
