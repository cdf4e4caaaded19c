// Every mode fits the window, with no text cut or overlapping, at four widths and in two fonts.
import {
  array,
  button,
  CLASSIC,
  choose,
  expect,
  expectAccessible,
  linkTo,
  logBox,
  openPage,
  paste,
  rendering,
  teach,
  test,
  trace,
} from "./support.mjs";

const SIZES = [
  [375, 667],
  [1024, 768],
  [1440, 900],
  [1920, 1080],
];
/** A wide font and a narrow one. */
const FONTS = ["DejaVu Sans", "serif"];
const REAL = trace(
  ...Array.from({ length: 70 }, (_, at) => [
    `SequenceMatcher.find_longest_match_${at} (/usr/lib/python3/difflib.py:${at})`,
    at * 1234,
    987_654_321 - at * 5_432_101,
    at % 3,
  ]),
);
const APP_LOG =
  "10:00:00.000 [ui] begin paint_the_window\n10:00:00.005 [background] begin sync\n10:00:12.345 [background] end sync\n10:00:41.234 [ui] end paint_the_window";

/** Runs in the page. Text that a pane can scroll to, up or down, is not cut. */
function faults() {
  const root = document.querySelector("dialog, .menu-list") ?? document.body;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const [found, boxes] = [[], []];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const [text, parent] = [node.data.trim(), node.parentElement];
    if (
      !text ||
      !parent.checkVisibility({ visibilityProperty: true }) ||
      parent.closest(".unseen, h1, option, textarea")
    )
      continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    if (parent.closest("tbody th") && /^\w{1,12}$/.test(text) && range.getClientRects().length > 1)
      found.push(`broken: ${text}`);
    // A long name in a long table ends in an ellipsis, so only its box counts.
    const name = parent.closest(".trace .many .words > *");
    for (let { left, right, top, bottom } of (name ?? range).getClientRects()) {
      for (let box = parent; box; box = box.parentElement) {
        const [{ overflowY, display }, outer] = [getComputedStyle(box), box.getBoundingClientRect()];
        const isFrame = overflowY !== "visible" || box.matches("html, .pane, button, td, th");
        if (!isFrame || display === "contents" || bottom <= top) continue;
        // A space at the end of a wrapped line may hang over.
        if (left < outer.left - 1 || right > outer.right + (parent.closest("pre, .cm-line") ? 10 : 1))
          found.push(`cut at the side: ${text}`);
        if (/auto|clip/.test(overflowY)) [top, bottom] = [Math.max(top, outer.top), Math.min(bottom, outer.bottom)];
        else if (top < outer.top - 2 || bottom > outer.bottom + 2) found.push(`cut at the top or bottom: ${text}`);
      }
      // Rows go by beneath a table's heading.
      if (bottom > top)
        boxes.push({
          left,
          right,
          top,
          bottom,
          text,
          name,
          table: parent.closest("table"),
          head: parent.closest("thead"),
        });
    }
  }
  for (const [at, a] of boxes.entries()) {
    for (const b of boxes.slice(0, at)) {
      const [wide, tall] = [
        Math.min(a.right, b.right) - Math.max(a.left, b.left),
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
      ];
      if (wide > 1 && tall > 4 && !(a.name && a.name === b.name) && !(a.table === b.table && a.head !== b.head))
        found.push(`overlap: ${a.text} and ${b.text}`);
    }
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || (innerWidth > 900 && scrollHeight > innerHeight)) found.push("the page scrolls");
  return [...new Set(found)];
}

const click = (name) => (page) => button(page, name).click();
const give = (log) => (page) => rendering(page, () => paste(page, log));
const step = (number) => (page) => page.getByRole("slider", { name: "Step" }).fill(String(number));
const answer = (text) => async (page) => {
  await page.locator("[name=answer]").fill(text);
  await button(page, "Check").click();
  await expect(page.locator(".wrong")).toBeVisible();
};
const both = (first, second) => (page) => first(page).then(() => second(page));
const pressEscape = (page) => page.keyboard.press("Escape");

/** Each follows on from the one before. */
const LESSON = {
  "the finished picture": async () => {},
  "a step": step(4),
  "the code": teach,
  "the walkthrough": click("Walkthrough"),
  "a verdict": both(click("Check an answer"), answer("[12,6,4]")),
  "the quiz": both(click("Quiz me"), answer("7")),
  "names and units": both(
    both(click("End quiz"), (page) => rendering(page, () => choose(page, "Open", "A table of calls"))),
    both(click("Lesson"), step(4)),
  ),
  "their walkthrough": click("Walkthrough"),
  "a solution": click("Test my solution"),
  "a program": both((page) => rendering(page, () => choose(page, "Open", "Merge sort")), step(20)),
  "its quiz": click("Quiz me"),
  "a question": both(give(APP_LOG), both(click("Lesson"), click("Code"))),
  "long times": give("handle:start:0 parse:start:123456 parse:end:654321 handle:end:987654321"),
  "a long array": give("0:start:0 1:start:123456 1:end:654321 2:start:700000 2:end:987654 0:end:1999999"),
  "a fault": give(CLASSIC.replace("1:start", "1:strat")),
};
const MODES = {
  ...LESSON,
  "no log": both((page) => rendering(page, () => button(page, "Clear").click()), click("Dismiss")),
  "a trace": give(REAL),
  "a selected function": (page) => page.locator("tbody tr").nth(1).click(),
  "the merged view of a search": both(click("Merged"), (page) => page.getByLabel("Search functions").fill("match_1")),
  "callers and callees": click("Callers and callees"),
  "slow requests": (page) => rendering(page, () => choose(page, "Open", "A slow request")),
  "a failed request": both((page) => button(page, "Failed").first().click(), click("This request")),
  "the Open menu": click("Open"),
  "the Export menu": both(pressEscape, click("Export")),
  "the Embed dialog": (page) => page.getByRole("button", { name: "Embed" }).click(),
  Help: both(pressEscape, click("Help")),
};

async function expectFit(page, modes, font) {
  await page.addStyleTag({ content: `html { --exclusive-time-font: ${font} }` });
  for (const [mode, reach] of Object.entries(modes)) {
    await reach(page);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await expect
      .configure({ soft: true, timeout: 3000 })
      .poll(() => page.evaluate(faults), mode)
      .toEqual([]);
  }
}

for (const [width, height] of SIZES) {
  test.describe(`at ${width} px`, () => {
    test.use({ viewport: { width, height } });
    for (const font of FONTS) {
      test(`every mode fits in ${font}`, async ({ page }) => {
        await openPage(page);
        await expectFit(page, MODES, font);
      });
      if (width < 900) continue;
      test(`Present fits in ${font}`, async ({ page }) => {
        await openPage(page);
        await teach(page);
        await button(page, "Present").click();
        await expectFit(page, LESSON, font);
      });
    }
  });
}

test("the check for fit finds cut and overlapping text", async ({ page }) => {
  await openPage(page);
  await page.addStyleTag({ content: ".array { flex: none; margin-left: 90% } .sentence { margin-bottom: -3.5em }" });
  expect((await page.evaluate(faults)).join()).toMatch(/cut at the side.*overlap/);
});

test.describe("on a projector", () => {
  test.use({ viewport: { width: 1024, height: 768 } });
  for (const isPresenting of [false, true]) {
    test(`a lesson is on screen together${isPresenting ? " in Present" : ""}`, async ({ page }) => {
      await openPage(page);
      await teach(page);
      if (isPresenting) await button(page, "Present").click();
      const expectSeen = async (...selectors) => {
        for (const selector of selectors)
          await expect(page.locator(selector).last(), selector).toBeInViewport({ ratio: 0.95 });
      };
      for (const number of [3, 10]) {
        await step(number)(page);
        await expectSeen(".line.current", ".chart canvas", "output", ".sentence", ".call-stack", ".code mark");
      }
      await button(page, "Walkthrough").click();
      await expectSeen(".walkthrough .selected td:first-child", ".walkthrough .selected td:last-child");
      await both(click("Check an answer"), answer("[12,6,4]"))(page);
      await expectSeen(".chart canvas", ".feedback");
    });
  }
});

for (const [width, height] of SIZES.slice(1)) {
  test(`in Present at ${width} px, a program's deepest row, its table and its stack are whole`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    const calls = Array.from({ length: 10 }, (_, at) => ({
      call: { name: "fib", line: 1, args: `${10 - at}`, from: 2 },
    }));
    const run = [
      { call: { name: "program", line: 1, from: 0 } },
      2,
      ...calls.flatMap((call) => [call, 2]),
      ...Array(11).fill({ return: "1" }),
    ];
    const fib = [{ "exclusive-time-recording": 1, source: "def fib(n):\n  fib(n - 1)" }, ...run, { end: null }];
    await openPage(page);
    await give(fib.map((line) => JSON.stringify(line)).join("\n"))(page);
    await button(page, "Present").click();
    const overflow = (selector) => page.locator(selector).evaluate((box) => box.scrollHeight - box.clientHeight);
    await expect.poll(() => overflow(".chart-scroller")).toBe(0);
    await rendering(page, () => choose(page, "Open", "Factorial"));
    await step(10)(page);
    await expect(page.locator(".call-stack li")).toHaveCount(5);
    for (const part of [".step-state", ".results", ".table"]) await expect.poll(() => overflow(part), part).toBe(0);
    await expect(page.locator(".functions")).toHaveAttribute("data-fit", "all");
  });
}

test("a frame of 700 by 560 px shows all five rows of a comparison", async ({ page }) => {
  await page.setViewportSize({ width: 700, height: 560 });
  const run = (factor) =>
    trace(...["handle", "parse", "query", "render", "save"].map((name, at) => [name, 100 * at, 20 + factor * at]));
  await openPage(page, undefined, linkTo({ log: run(9), baseline: { log: run(4) } }).replace("#", "?compact#"));
  await expect(page.locator("tbody tr").nth(4)).toBeInViewport({ ratio: 1 });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true });
  const tooSmall = (page) =>
    page.locator("button, select, input, summary, [role=textbox]").evaluateAll((all) =>
      all.flatMap((one) => {
        const { width, height } = one.getBoundingClientRect();
        const isSmallText =
          one.matches("select, input, [role=textbox]") && Number.parseFloat(getComputedStyle(one).fontSize) < 16;
        return one.checkVisibility() && (Math.min(width, height) < 43.9 || isSmallText) ? one.outerHTML : [];
      }),
    );

  test("the array or the question is on the first screen, with large targets and inputs", async ({ page }) => {
    await openPage(page);
    await expect(array(page)).toBeInViewport({ ratio: 1 });
    expect(await tooSmall(page)).toEqual([]);
    await button(page, "Next").tap();
    await expect(logBox(page).locator(".current")).toHaveCount(1);
    await expect(button(page, "Next")).toBeInViewport();
    await button(page, "Quiz me").tap();
    await expect(page.locator(".question")).toBeInViewport({ ratio: 1 });
    expect(await tooSmall(page)).toEqual([]);
    await expectAccessible(page);
  });
});

for (const colorScheme of ["light", "dark"]) {
  test(`every mode is accessible when ${colorScheme}`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await openPage(page);
    for (const reach of Object.values(MODES)) {
      await reach(page);
      await expectAccessible(page);
    }
  });
}
