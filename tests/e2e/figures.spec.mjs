// The options of a figure, in the element, in renderSvg and in the Embed dialog.
import { element, frame, painted, renders, setAttribute, tag, test } from "./host.mjs";
import {
  array,
  button,
  CLASSIC,
  choose,
  downloaded,
  expect,
  expectAccessible,
  linkTo,
  openPage,
  PAGE,
} from "./support.mjs";

const REQUEST = "name,start,end\nhandle,0ms,100ms\nparse,10ms,30ms\nquery,40ms,90ms\nparse,50ms,60ms";
const HOSTILE = '</script><b>&"';
const [BLUE, ORANGE] = [
  [0x62, 0xa8, 0xfa],
  [0xfb, 0x92, 0x47],
];

const column = (content, width = 700) => `<div style="width:${width}px">${content}</div>`;
const set = (page, name, value) => setAttribute(element(page), name, value);
const heightOf = async (locator) => (await locator.boundingBox())?.height ?? 0;
const notes = (page) => page.getByRole("list", { name: "Notes" }).getByRole("listitem");
const renderSvg = (page, log, options) =>
  page.evaluate(([log, options]) => window.ExclusiveTime.renderSvg(log, options).catch(String), [log, options]);

/** The box around the canvas's pixels of one colour. */
const boxOf = (within, colour) =>
  within.locator("canvas").evaluate((canvas, colour) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const [xs, ys] = [new Set(), new Set()];
    for (let at = 0; at < data.length / 4; at++) {
      if (colour.every((part, index) => data[4 * at + index] === part))
        [xs.add(at % width), ys.add(Math.floor(at / width))];
    }
    return { left: Math.min(...xs), right: Math.max(...xs) + 1, top: Math.min(...ys), bottom: Math.max(...ys) + 1 };
  }, colour);

async function open({ page, host }, attributes, log = REQUEST, width = 700) {
  await host.open(column(tag(attributes, log), width));
  await expect.poll(() => renders(page)).toBe(1);
}

test("a small figure is quiet, until its reader zooms", async ({ page, host }) => {
  await open({ page, host }, "", "starting up\nmain:start:0ms parse:start:2ms parse:end:5ms main:end:6ms");
  await expect(frame(page)).not.toContainText(/idle|Ends are|Line 1|Reset|Copy/);
  await page.locator("canvas").press("+");
  await button(page, "Reset zoom").click();
  await expect(button(page, "Reset zoom")).toBeHidden();
});

test("show keeps only its parts, and a figure with no chart still fires its event", async ({ page, host }) => {
  await open({ page, host }, 'show="table"', CLASSIC);
  const parts = {
    chart: page.locator("canvas"),
    array: array(page),
    table: page.locator("table.functions"),
    legend: page.locator(".legend"),
    controls: button(page, "Zoom in"),
  };
  for (const show of ["table", "array", "chart,legend", "chart,controls"]) {
    await set(page, "show", show);
    for (const [name, part] of Object.entries(parts)) await expect(part).toBeVisible({ visible: show.includes(name) });
  }
  for (const [show, height] of [
    ["chart", 104],
    ["strip", 84],
    ["chart,strip", 178],
  ]) {
    await set(page, "show", show);
    await expect.poll(() => heightOf(parts.chart)).toBe(height);
  }
});

test("a part that a style sheet hides gives its room to the rest", async ({ page, host }) => {
  await open({ page, host }, "", CLASSIC, 1200);
  const chart = page.locator("[part=chart]");
  await page.addStyleTag({ content: "::part(table), ::part(array) { display: none }" });
  expect((await chart.boundingBox()).width).toBe(1170);
  expect((await heightOf(frame(page))) - (await heightOf(chart))).toBeCloseTo(30, 0);
});

test("axis and colors give two figures one scale and one colour for each name", async ({ page, host }) => {
  const options = 'show="chart" axis="0..100ms" colors="parse,handle"';
  await host.open(
    column(tag(options, "handle:start:0ms handle:end:100ms") + tag(options, "handle:start:0ms handle:end:50ms")),
  );
  await expect.poll(() => renders(page)).toBe(2);
  const [slow, fast] = await Promise.all([0, 1].map((at) => boxOf(element(page).nth(at), ORANGE)));
  expect((fast.right - fast.left) / (slow.right - slow.left)).toBeCloseTo(0.5, 2);
});

test("range, highlight and term are live", async ({ page, host }) => {
  await open({ page, host }, 'range="20ms..60ms" term="Self"');
  await expect(page.locator("td.exclusive")).toHaveText(["20 ms", "10 ms", "10 ms"]);
  await expect(page.getByText("For 20 ms to 60 ms only.")).toBeVisible();
  await expect(page.locator("th.exclusive")).toHaveText("Self");
  await set(page, "range", "");
  await set(page, "highlight", "parse");
  await expect(page.locator("tr.lit")).toContainText("30 ms");
  await expect.poll(() => painted(page, BLUE)).toBe(0);
  expect(await painted(page, ORANGE)).toBeGreaterThan(200);
  await expectAccessible(page);
});

for (const width of [320, 700]) {
  test(`at ${width} px, notes keep apart and inside, and no figure is cut`, async ({ page, host }) => {
    const written =
      "0ms: the request arrives; 20ms: cache miss; parse: runs twice; 21ms: a much longer note that has to wrap on a phone; 100ms: done";
    await open({ page, host }, `notes="${written}"`, REQUEST, width);
    await expect(notes(page)).toHaveText([
      /^At 0.*arrives/,
      "At 20 ms: cache miss",
      "parse: runs twice",
      /phone/,
      /done/,
    ]);
    const [outer, canvas] = await Promise.all([frame(page).boundingBox(), page.locator("canvas").boundingBox()]);
    const boxes = await Promise.all((await notes(page).all()).map((note) => note.boundingBox()));
    const overlap = (a, b) =>
      a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    for (const box of boxes) {
      expect([canvas, ...boxes].filter((other) => overlap(box, other))).toEqual([box]);
      expect(box.x + box.width).toBeLessThan(outer.x + outer.width);
    }
    expect(await page.locator("[part=table]").evaluate((table) => table.scrollWidth - table.clientWidth)).toBe(0);
    await expectAccessible(page);
  });
}

test("a bad value is named in place and by renderSvg, and the element draws the rest", async ({ page, host }) => {
  await open({ page, host }, "");
  for (const [name, value] of Object.entries({
    show: "tabel",
    view: "flame",
    axis: "wide",
    range: "1s..2s",
    highlight: "prase",
    colors: "red",
    notes: "hello",
    list: "7",
  })) {
    const message = RegExp(`${name}: .*${value}`);
    await set(page, name, value);
    await expect(page.locator(".problem")).toHaveText(message);
    await expect(page.locator("tbody tr")).toHaveCount(3);
    await set(page, name, "");
    expect(await renderSvg(page, REQUEST, { [name]: value })).toMatch(RegExp(`^TypeError: ${message.source}`));
  }
});

test("list picks a log with no remark, also in renderSvg", async ({ page, host }) => {
  const logs = 'logs = ["0:start:0","0:end:1"] logs = ["0:start:0","0:end:6"]';
  await open({ page, host }, 'list="2"', logs);
  await expect(array(page)).toHaveText("[7]");
  await expect(page.locator(".problem")).toHaveCount(0);
  expect(await renderSvg(page, logs, { list: 2, show: ["array"] })).toContain(">[7]<");
});

for (const view of ["time", "equal", "merged"]) {
  test(`the picture has its bars where the live figure has them, in the view ${view}`, async ({ page, host }) => {
    await open({ page, host }, `view="${view}"`);
    const svg = await renderSvg(page, REQUEST, { view, width: 700, theme: "light" });
    const [live, height] = [await boxOf(page, ORANGE), await heightOf(frame(page))];
    await page.setContent(svg);
    const drawn = await page.locator('path[fill="#fb9247"]:not([opacity])').evaluateAll((paths) => {
      const bars = paths.map((path) => path.getBBox()).filter(({ height }) => height > 20);
      const edges = (edge) => bars.map(edge).map((pixels) => pixels - 15);
      return {
        left: Math.min(...edges(({ x }) => x)),
        right: Math.max(...edges(({ x, width }) => x + width)),
        top: Math.min(...edges(({ y }) => y)),
        bottom: Math.max(...edges(({ y, height }) => y + height)),
      };
    });
    for (const edge of Object.keys(live)) expect(Math.abs(drawn[edge] - live[edge])).toBeLessThanOrEqual(1);
    expect(Math.abs((await heightOf(page.locator("svg"))) - height)).toBeLessThan(12);
  });
}

test("while src loads, the element holds its place and shows progress", async ({ page, host }) => {
  const route = new Promise((held) => page.route("**/slow", held));
  await host.open(tag('src="slow"', ""));
  await expect(page.getByRole("progressbar", { name: "Loading the log" })).toBeVisible();
  expect(await heightOf(element(page))).toBeGreaterThan(200);
  await (await route).fulfill({ body: CLASSIC });
  await expect(array(page)).toHaveText("[3,4]");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("the dialog shapes a figure, and each of its forms keeps names and notes as text", async ({ page, host }) => {
  const log = `name,start,end\nmain,0ms,9ms\n"${HOSTILE.replace('"', '""')}",2ms,6ms`;
  await openPage(page, log);
  await choose(page, "Export", "Embed");
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries({
    Highlight: HOSTILE,
    Notes: `${HOSTILE}: ${HOSTILE}`,
    Term: HOSTILE,
    Axis: "0..20ms",
  }))
    await dialog.getByRole("textbox", { name: label }).fill(value);
  await dialog.getByLabel("Legend").uncheck();
  const expectShaped = async (figure) => {
    await expect(notes(figure)).toHaveText([`${HOSTILE}: ${HOSTILE}`]);
    await expect(figure.locator("tr.lit th")).toHaveText(HOSTILE);
    await expect(figure.locator("th.exclusive")).toHaveText(HOSTILE);
    await expect(figure.locator(".legend, .problem, b")).toHaveCount(0);
  };
  await expectShaped(element(page));
  await expectAccessible(page);
  const svg = String(await downloaded(page, () => button(page, "Save SVG").click()));
  const [written, fenced] = await Promise.all(
    ["HTML tag", "Fenced block"].map((name) => dialog.getByLabel(name).inputValue()),
  );

  const code = fenced.split("\n").slice(1, -1).join("\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  await host.open(`${written}<pre><code class="language-exclusive-time">${code}</code></pre>${svg}`, "");
  const hostile = async (texts) => (await texts.allTextContents()).filter((text) => text === HOSTILE).length;
  expect([
    await hostile(page.locator("main > svg text")),
    await hostile(page.locator("exclusive-time text:visible")),
  ]).toEqual([4, 4]);
  await page.keyboard.press("Tab");
  for (const at of [0, 1]) await expectShaped(element(page).nth(at));
  await expect(page.locator("b")).toHaveCount(0);
});

test("the dialog carries a comparison with a long baseline, and what is hidden", async ({ page }) => {
  const baseline = { log: REQUEST.replace("100ms", "200ms") + "\n".repeat(5000), name: "old run.csv" };
  await openPage(page, undefined, linkTo({ log: REQUEST, baseline, view: { hidden: ["query"] } }));
  await choose(page, "Export", "Embed");
  await expect(page.getByLabel("HTML tag")).toHaveValue(/hide="query" log=.* baseline="old%20run.csv"/);
  await expect(element(page).locator(".verdict-line")).toContainText("fell 50.0%");
  expect(String(await downloaded(page, () => button(page, "Save old run.csv").click()))).toBe(baseline.log);
});

test("the iframe can be told its theme", async ({ page }) => {
  for (const [theme, colorScheme] of [
    ["dark", "light"],
    ["light", "dark"],
  ]) {
    await page.emulateMedia({ colorScheme });
    await openPage(page, undefined, `${PAGE}?compact&theme=${theme}`);
    await expect(page.locator("html")).toHaveCSS("color-scheme", theme);
  }
});

test("with no table the legend names the colours, and a text that hides nothing is told", async ({ page, host }) => {
  await host.open(tag('show="chart,legend" hide="qeury"', REQUEST));
  await expect(page.getByRole("list", { name: "Colours" }).getByRole("listitem")).toHaveText([
    "query",
    "handle",
    "parse",
  ]);
  await expect(page.getByText("qeury (no function has this)")).toBeVisible();
  await set(page, "baseline", "missing.csv");
  await expect(page.getByText("Could not load missing.csv")).toBeVisible();
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("in the Embed dialog, Merged and a mode with steps undo each other", async ({ page }) => {
  await openPage(page, CLASSIC);
  await button(page, "Next").click();
  await choose(page, "Export", "Embed");
  const [dialog, block] = [page.getByRole("dialog"), page.getByLabel("Fenced block")];
  await dialog.getByLabel("View", { exact: true }).selectOption("merged");
  await expect(block).toHaveValue(/^# view=merged$/m);
  await dialog.getByLabel("Mode").selectOption("quiz");
  await expect(block).toHaveValue(/^# mode=quiz$/m);
});
