// The measurements. Each takes a viewer and a trace, starts afresh, and returns its figures by name.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { checkArray, checkTable } from "./answers.mjs";
import { withViewer } from "./browser.mjs";
import { peakTabBytes } from "./memory.mjs";
import { inScratch } from "./paths.mjs";
import { profile } from "./profile.mjs";

// Work that a viewer puts off until after its first chart still counts towards memory and freezes.
const SETTLE_MS = 500;
const ZOOM_STEPS = 30;
// Long enough for each step to be drawn in full, so that no viewer gains by skipping some.
const ZOOM_PAUSE_MS = 100;

/** Does `action`, and returns the page's clock at the chart that follows. */
async function untilPainted(page, viewer, action) {
  const watch = await viewer.watchPaint(page);
  const [paintedAt] = await Promise.all([watch.evaluate(({ painted }) => painted), action()]);
  await sleep(SETTLE_MS);
  return paintedAt;
}

const chooseFile = (page, viewer, trace) =>
  untilPainted(page, viewer, () => page.setInputFiles(viewer.fileInput, trace.path, { timeout: 0 }));

export const load = (viewer, trace) =>
  withViewer(viewer, async (page) => {
    await page.evaluate(() => addEventListener("input", () => (window.chosenAt = performance.now()), true));
    let paintedAt;
    const bytes = await peakTabBytes(page, async () => {
      paintedAt = await chooseFile(page, viewer, trace);
    });
    await page.screenshot({ path: inScratch("screenshots", `${viewer.name} ${basename(trace.path)}.png`), timeout: 0 });
    await viewer.check?.(page, trace);
    return { ms: paintedAt - (await page.evaluate(() => window.chosenAt)), bytes };
  });

/** The file is given twice, so nothing may have changed. */
export const compare = (viewer, trace) =>
  withViewer(viewer, async (page) => {
    await page.evaluate(() => addEventListener("input", () => (window.chosenAt = performance.now()), true));
    let paintedAt;
    const { longestTaskMs } = await profile(page, "input", async () => {
      paintedAt = await chooseFile(page, viewer, { path: [trace.path, trace.path] });
    });
    assert.match(await page.textContent(".answer"), /stayed at .* No function's exclusive time changed/);
    return { ms: paintedAt - (await page.evaluate(() => window.chosenAt)), longestTaskMs };
  });

export const comparedLoad = (viewer, trace) =>
  withViewer(viewer, async (page) => {
    const bytes = await peakTabBytes(page, () => chooseFile(page, viewer, { path: [trace.path, trace.path] }));
    assert.match(await page.textContent(".answer"), /stayed at .* No function's exclusive time changed/);
    return { bytes };
  });

// Apart from `load`, because profiling costs time and memory.
export const profiledLoad = (viewer, trace) =>
  withViewer(viewer, (page) => profile(page, "input", () => chooseFile(page, viewer, trace)));

export const zoom = (viewer, trace) =>
  withViewer(viewer, async (page) => {
    await chooseFile(page, viewer, trace);
    const chart = page.locator(viewer.chart).first();
    await chart.hover();
    await page.keyboard.down("Control");
    const before = await chart.screenshot();
    const { scriptMs, longestTaskMs } = await profile(page, "wheel", async () => {
      for (let step = 0; step < ZOOM_STEPS; step++) {
        await page.mouse.wheel(0, -100);
        await page.evaluate(() => new Promise(requestAnimationFrame));
        await sleep(ZOOM_PAUSE_MS);
      }
    });
    assert(!before.equals(await chart.screenshot()), "the wheel did not zoom the chart");
    return { stepMs: scriptMs / ZOOM_STEPS, longestTaskMs };
  });

export const paste = (viewer, trace) => pasteWith(["clipboard-write"], viewer, trace);

/** As after a user has once allowed the page's Paste button. */
export const allowedPaste = (viewer, trace) => pasteWith(["clipboard-write", "clipboard-read"], viewer, trace);

const pasteWith = (permissions, viewer, trace) =>
  withViewer(viewer, async (page) => {
    await page.context().grantPermissions(permissions);
    await copyInAnotherTab(page, readFileSync(trace.path, "utf8"));
    await page.locator(viewer.textBox).selectText();
    const figures = await profile(page, "paste", () =>
      untilPainted(page, viewer, () => page.keyboard.press("ControlOrMeta+V")),
    );
    await viewer.check(page, trace);
    return figures;
  });

/** The page under test must not be the one left with the copy's garbage. */
async function copyInAnotherTab(page, text) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.evaluate((text) => navigator.clipboard.writeText(text), text);
  await other.close();
  await sleep(SETTLE_MS);
}

/** From the press of Run to the chart, once Python has been loaded by an earlier run. */
export const runProgram = (viewer, { source, lines }) =>
  withViewer(viewer, async (page) => {
    await page.getByRole("tab", { name: "Program" }).click();
    const run = async (source) => {
      await untilPainted(page, viewer, () => page.getByRole("textbox", { name: "Program" }).fill(source));
      const paintedAt = await untilPainted(page, viewer, () => page.getByRole("button", { name: "Run" }).click());
      return paintedAt - (await page.evaluate(() => window.pressedAt));
    };
    await page.evaluate(() => addEventListener("click", () => (window.pressedAt = performance.now()), true));
    const figures = { firstMs: await run("pass"), ms: await run(source) };
    assert.match(await page.textContent(".answer"), RegExp(`^${lines.toLocaleString("en")} ticks`));
    return figures;
  });

export function command(cli, trace) {
  const { error, status, stdout, stderr } = spawnSync("time", ["--format=%M", cli.build(), trace.path], {
    encoding: "utf8",
  });
  assert(!error, "the command's memory is measured with GNU time: install it");
  assert.equal(status, 0, stderr);
  checkArray(stdout, trace);
  return { bytes: 1024 * Number(stderr.trim().split("\n").at(-1)) };
}

/** Through the command to a chart. The best of several runs, since each is over in a moment. */
export function throughput(cli, trace) {
  const program = cli.build();
  const run = (format) => spawnSync(program, ["--format", format, trace.path], { encoding: "utf8" });
  const seconds = () => {
    const start = performance.now();
    const { status, stderr } = run("svg");
    assert.equal(status, 0, stderr);
    return (performance.now() - start) / 1000;
  };
  const { exclusive, functions } = JSON.parse(run("json").stdout);
  if (exclusive) checkArray(JSON.stringify(exclusive), trace);
  else
    checkTable(
      functions.toSorted((a, b) => b.exclusive - a.exclusive),
      trace,
    );
  return { bytesPerSecond: statSync(trace.path).size / Math.min(...Array.from({ length: 5 }, seconds)) };
}
