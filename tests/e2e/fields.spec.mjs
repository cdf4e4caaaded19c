// What each field was taken for, how the user changes that, and the questions about it.
import { element, report, tag, test } from "./host.mjs";
import {
  button,
  CLASSIC,
  choose,
  chooseFile,
  expect,
  expectAccessible,
  expectLog,
  exported,
  logBox,
  openPage,
  rendering,
  scrollToEnd,
  shareLink,
} from "./support.mjs";

const THREADS = `10:00:00.000 [ui] begin paint
10:00:00.005 [background] begin sync
10:00:00.012 [ui] cache warm
10:00:00.025 [background] end sync
10:00:00.040 [ui] end paint`;
const UNKNOWN = "10:00:00,100 INFO pool get conn aa11\n10:00:00,350 INFO pool release conn aa11";
const MARKUP = '</script><b>&"';

const figures = (page) => page.locator("td.exclusive");
const question = (page) => page.locator(".problem[part=question]");
const field = (page, name) => page.locator(".field").getByText(name, { exact: true }).first();
const marked = (line) =>
  line
    .locator(".role")
    .evaluateAll((all) => all.map((one) => `${one.className.match(/role-(\w+)/)[1]}=${one.textContent}`).join(" "));

async function say(page, name, role, act = "click") {
  await field(page, name)[act]();
  await expect(page.locator(".roles code")).toHaveText(name);
  await rendering(page, () => button(page, role)[act]());
}

test("the text box marks the fields, dims other lines, and still takes typing", async ({ page }) => {
  await openPage(page, THREADS);
  const lines = page.locator(".editor .line");
  await expect.poll(() => marked(lines.first())).toBe("time=10:00:00.000 event=begin name=paint");
  await expect(page.locator(".editor .passed")).toHaveText(["10:00:00.012 [ui] cache warm"]);
  await expect(page.locator(".editor .asked")).toHaveText(["ui", "background", "background", "ui"]);
  await expect(page.getByLabel("Pattern")).toBeHidden();
  await lines.nth(2).click({ force: true });
  await page.keyboard.press("End");
  await page.keyboard.type("er");
  await expectLog(page, THREADS.replace("warm", "warmer"));
  await page.reload();
  await expect(page.getByText("Click a field to say what it is.")).toBeVisible();

  await logBox(page).fill(CLASSIC);
  await expect(page.locator(".roles")).toBeHidden();
  await expect(page.locator(".editor :is(.role, .passed)")).toHaveCount(0);
});

test("the text box is marked wherever it is scrolled to", async ({ page }) => {
  const line = (at) => `${new Date(at).toISOString()} ${at % 2 ? "exit" : "enter"} load`;
  await openPage(page, Array.from({ length: 600 }, (_, at) => line(at)).join("\n"));
  await logBox(page).press("Control+End");
  await expect.poll(() => marked(page.locator(".cm-line").last())).toContain("00.599Z event=exit name=load");
  await logBox(page).press("Control+Home");
  await expect.poll(() => marked(page.locator(".cm-line").first())).toContain("00.000Z event=enter name=load");
});

test("a huge log is marked wherever its window is", async ({ page }) => {
  const line = (at) =>
    `${new Date(at * 10).toISOString()} INFO ${["enter load", "cache warm", "exit load", "all is well"][at % 4]}`;
  await openPage(page);
  await rendering(page, () =>
    chooseFile(page, "app.log", Array.from({ length: 100_000 }, (_, at) => line(at)).join("\n")),
  );
  await scrollToEnd(page);
  const last = page.locator(".editor .event").last();
  await expect.poll(() => marked(last)).toBe("time=1970-01-01T00:16:39.980Z event=exit name=load");
  await expect(page.locator(".editor .passed").last()).toContainText("all is well");
  await last.getByText("INFO").click();
  await button(page, "Thread").click();
  await expect.poll(() => marked(last)).toContain("thread=INFO");
});

test("clicks make a chart of an unknown log, and can be taken back", async ({ page }) => {
  await openPage(page, UNKNOWN);
  const missing = page.locator(".roles strong");
  await say(page, "10:00:00,100", "Time");
  await say(page, "get", "Start word");
  await expect(missing).toHaveText("Still missing: an end word.");
  await expect(page.locator(".problem.error")).toHaveText("Line 1: Still missing: an end word.");
  await expectAccessible(page);
  await say(page, "release", "End word");
  await expect(figures(page)).toHaveText(["250 ms"]);
  await expect(missing).toBeHidden();
  await button(page, "Read automatically").click();
  await expect(figures(page)).toHaveCount(0);
  await expect(button(page, "Read automatically")).toBeHidden();
});

test("a tailed log with a failure has its figures, and its cut marked", async ({ page }) => {
  const lines = ["000 enter order", "005 enter charge", "030 charge failed", "040 enter undo", "050 exit undo"];
  await openPage(page, lines.map((line) => `10:00:00.${line}`).join("\n"));
  await expect(figures(page)).toHaveText(["25 ms", "15 ms", "10 ms"]);
  await expect(page.getByRole("list", { name: "Notes" })).toContainText("The log is cut here");
  await expect(page.getByText("These figures rest on")).toHaveCount(0);
  await expectAccessible(page);
});

test("on a small screen, a tailed log's warnings leave its figures in view", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  const lines = ["00 exit boot", "01 enter order", "02 enter charge", "05 exit charge", "06 enter mail"];
  await openPage(page, lines.map((line) => `10:00:${line}`).join("\n"));
  await expect(page.getByText("The log is cut here")).toHaveCount(2);
  await page.getByRole("button", { name: "Notes" }).click();
  await expect(page.locator(".problem.warning")).toHaveCount(2);
  await expect(figures(page).nth(1)).toBeInViewport({ ratio: 1 });
});

test("the keyboard changes a role", async ({ page }) => {
  await openPage(page, THREADS);
  await logBox(page).press("Control+Home");
  for (let presses = 0; presses < 15; presses++) await page.keyboard.press("ArrowRight");
  await expect(button(page, "None of these")).toHaveAttribute("aria-pressed", "true");
  await expectAccessible(page);
  await button(page, "Thread").press("Enter");
  await expect(figures(page)).toHaveText(["40 ms", "20 ms"]);
  await expect(button(page, "Thread")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 700 }, hasTouch: true });

  test("a tap changes a table's column", async ({ page }) => {
    await openPage(page, "name,start_ms,end_ms,cpu_ms\nmain,0,100,70");
    await say(page, "70", "Duration", "tap");
    await expect(figures(page)).toHaveText(["70 ms"]);
    await expect.poll(() => marked(page.locator(".editor .line").last())).toBe("name=main start=0 duration=70");
  });
});

test("a question stands above the table, goes with a choice, and comes back", async ({ page }) => {
  await openPage(page, THREADS);
  await expect(page.locator(".results .problem").first()).toContainText(/"ui" and "background".*40 ms, not 20 ms/);
  await expect(question(page).locator("[aria-current=true]")).toHaveText("One thread");
  await expectAccessible(page);
  await button(page, "They are threads").click();
  await expect(figures(page)).toHaveText(["40 ms", "20 ms"]);
  await expect(question(page)).toHaveCount(0);
  await expect(button(page, "Ask again")).toBeFocused();
  await button(page, "Ask again").click();
  await expect(figures(page)).toHaveText(["20 ms", "20 ms"]);
  await expect(question(page)).toBeVisible();
});

test("a choice is kept in the draft, the snippets and the link", async ({ page }) => {
  await openPage(page, "name,start,end\nmain,0,100");
  await button(page, "Ends are instants").click();
  await expect(figures(page)).toHaveText(["100"]);
  await page.reload();
  await expect(figures(page)).toHaveText(["100"]);
  const link = await shareLink(page);
  await choose(page, "Export", "Embed");
  await expect(page.getByLabel("HTML tag")).toHaveValue(/ends="instant"/);
  await expect(page.getByLabel("Fenced block")).toHaveValue(/ends=instant/);
  await page.goto("about:blank");
  await page.goto(link);
  await expect(figures(page)).toHaveText(["100"]);
  await expect(question(page)).toHaveCount(0);
});

test("a question with no result has no choice in use", async ({ page }) => {
  await openPage(page, "name,event,time,timestamp\nf,start,0,10\nf,end,4,19");
  await expect(question(page).getByRole("button")).toHaveCount(2);
  await expect(question(page).locator("[aria-current=true]")).toHaveCount(0);
  await expect(button(page, "Repair")).toHaveCount(0);
  await question(page).getByRole("button", { name: "timestamp" }).click();
  await expect(figures(page)).toHaveText(["10"]);
});

test("a nesting fault offers the threads that would explain it", async ({ page }) => {
  await openPage(page, "10:00:00.000 a enter x\n10:00:00.010 b enter y\n10:00:00.020 a exit x\n10:00:00.050 b exit y");
  await say(page, "a", "None of these");
  await page.locator(".problem.error").getByRole("button", { name: "They are threads" }).click();
  await expect(figures(page)).toHaveText(["40 ms", "20 ms"]);
});

test("a log's text stays text", async ({ page }) => {
  await openPage(page, THREADS.replaceAll("background", MARKUP));
  await expect(question(page)).toContainText(MARKUP);
  await field(page, MARKUP).click();
  await expect(page.locator(".roles code")).toHaveText(MARKUP);
  await expect(page.locator("main b")).toHaveCount(0);
});

test("the JSON report escapes what would act on a terminal", async ({ page }) => {
  await openPage(page, "name,start_ms,end_ms\na\u009b\u202eb,0,1");
  const text = String(await exported(page, "JSON report"));
  expect(text).toContain(String.raw`"a\u009b\u202eb"`);
  expect(JSON.parse(text).functions[0].name).toBe("a\u009b\u202eb");
});

test("the element shows the attribute for each choice, and tries it out", async ({ page, host }) => {
  await host.open(tag("", THREADS.replaceAll("background", "&lt;/script>&lt;b>&amp;&quot;")));
  await expect(question(page)).toContainText(MARKUP);
  await expectAccessible(page);
  const attribute = await question(page)
    .locator("span.controls", { hasText: "They are threads" })
    .locator("code")
    .textContent();
  const { choices } = (await report(page)).diagnostics[0];
  expect(attribute).toBe(`pattern="${choices[1].pattern}"`);
  await button(page, "They are threads").click();
  await expect(figures(page)).toHaveText(["40 ms", "20 ms"]);
  await expect(element(page).locator("p[part=question]")).toContainText(attribute);

  await host.open(tag(attribute, THREADS));
  await expect(figures(page)).toHaveText(["40 ms", "20 ms"]);
  await expect(question(page)).toHaveCount(0);

  await host.open(tag("", "name,start,end\nmain,0,100"));
  await expect(question(page).locator("code")).toHaveText(['ends="inclusive"', 'ends="instant"']);
});
