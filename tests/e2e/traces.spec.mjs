// Real logs, finding where the time went, and large input.
import { gzipSync } from "node:zlib";
import { colourAt, ORANGE, pointAt } from "./chart.mjs";
import {
  array,
  button,
  CLASSIC,
  chooseFile,
  expect,
  expectAccessible,
  expectLog,
  lines,
  linkTo,
  logBox,
  openPage,
  rendering,
  scrollToEnd,
  sharedIn,
  shareLink,
  THREADS,
  test,
  trace,
} from "./support.mjs";

const names = (page) => page.locator("table.functions tbody th");
/** Calls of two ticks each, by ids 0, 1 and 2 in turn. */
const flatLog = (calls) => lines(calls, (at) => `${at % 3}:start:${2 * at}\n${at % 3}:end:${2 * at + 1}`);

test("dragging over a range gives its exact figures", async ({ page }) => {
  await openPage(page, CLASSIC);
  await page.mouse.move(...(await pointAt(page, 1 / 7, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await pointAt(page, 5 / 7, 0)), { steps: 4 });
  await page.mouse.up();
  await expect(array(page)).toHaveText("[1,3]");
  await expect(page.getByText("For ticks 1 to 4 only.")).toBeVisible();
  await button(page, "Clear range").click();
  await expect(array(page)).toHaveText("[3,4]");
});

test("tracks fold and filter", async ({ page }) => {
  await openPage(page, THREADS);
  await expectAccessible(page);
  const height = async () => (await page.locator(".chart canvas").boundingBox()).height;
  const unfolded = await height();
  await page.locator(".chart canvas").click({ position: { x: 30, y: 42 } });
  await expect.poll(height).toBe(unfolded - 3 * 24 + 15);
  await page.getByLabel("Filter tracks").fill("thread 2");
  await expect.poll(height).toBe(unfolded - 3 * 24 + 15 - 55);
  await page.getByLabel("Filter tracks").fill("x");
  await expect(page.getByText("No track's name holds “x”.")).toBeVisible();
});

test("search sums its matches, and leads to callers, callees and longest calls", async ({ page }) => {
  await openPage(page, THREADS);
  await page.getByLabel("Search functions").fill("PAR");
  await expect(page.getByText("1 function: 45 µs exclusive, 32.1%")).toBeVisible();
  await expect(names(page)).toHaveText(["parse"]);
  await button(page, "Next match").click();
  await expect(page.locator(".function section > button")).toHaveText([
    /main.*2 calls.*50 µs/,
    /read.*1 call.*5 µs/,
    /Median.*25 µs/,
    /95th percentile.*30 µs/,
    /Longest.*at 50 µs.*30 µs/,
    /2nd longest.*at 10 µs.*20 µs/,
  ]);
  await expectAccessible(page);
  await page.locator(".function").getByRole("button", { name: "read" }).click();
  await expect(page.locator(".function > p strong")).toHaveText("read");
  await page.getByLabel("Search functions").fill("x");
  await expect(page.getByText("No function's name or file holds “x”.")).toBeVisible();
});

test("the layout follows the log, and has a switch", async ({ page }) => {
  await openPage(page, THREADS);
  await expect(page.locator("main.trace")).toBeVisible();
  for (const name of ["Next", "Quiz me", "Present"]) await expect(button(page, name)).toHaveCount(0);
  await button(page, "Lesson").click();
  await button(page, "Next").click();
  await button(page, "Trace").click();
  await expect(page.getByText("So far")).toHaveCount(0);
  await button(page, "Log").click();
  await logBox(page).fill(CLASSIC);
  await expect(page.locator("main.lesson")).toBeVisible();
  await expect(logBox(page)).toBeFocused();
});

test("the divider follows a drag and the keys", async ({ page }) => {
  await openPage(page, THREADS);
  const divider = page.getByRole("separator", { name: "Width of the table" });
  const width = async () => Math.round((await page.locator(".results").boundingBox()).width);
  await divider.hover();
  await page.mouse.down();
  await page.mouse.move(700, 300);
  await page.mouse.up();
  await expect.poll(width).toBe(700);
  await divider.press("ArrowRight");
  await expect.poll(width).toBe(658);
});

test("names stay distinct with their file apart, and the ten heaviest have ten colours", async ({ page }) => {
  const name = (at) => `SequenceMatcher.step_${at} (/usr/lib/python3/difflib.py:${at})`;
  await openPage(page, trace(...Array.from({ length: 90 }, (_, at) => [name(at), 1000 * at, at % 8 ? 1 : 100 + at])));
  await expect(names(page).first()).toHaveText("SequenceMatcher.step_88 difflib.py");
  await expect(page.locator("tbody .file").first()).toHaveText("difflib.py");
  const colours = await page
    .locator("tbody .swatch")
    .evaluateAll((all) => all.map((one) => getComputedStyle(one).backgroundColor));
  expect(new Set(colours.slice(0, 10)).size).toBe(10);
});

test("callers account for top-level calls too", async ({ page }) => {
  await openPage(page, trace(["parse", 0, 30], ["main", 40, 60], ["parse", 50, 10]));
  await button(page, "parse").click();
  await expect(page.getByRole("region", { name: "Called by" }).getByRole("button")).toHaveText([
    /top level.*30 µs/,
    /main.*10 µs/,
  ]);
});

test("going to a call stays inside the range, and lifts a filter or a fold that hides it", async ({ page }) => {
  await openPage(page);
  const log = trace(["poll", 0, 10, 2], ["main", 0, 1e6], ["poll", 7e5, 5, 2], ["end", 9e5, 5, 2]);
  const view = { range: { start: 5e8, end: 8e8 }, trackFilter: "thread 1", folded: [0, 1], zoom: { from: 0, to: 1e8 } };
  await rendering(page, () => page.goto(linkTo({ log, view })));
  await page.getByLabel("Search functions").fill("poll");
  await button(page, "Next match").click();
  await expect(page.locator(".function")).toContainText("700 ms to 700.005 ms");
  await expect(page.getByLabel("Filter tracks")).toHaveValue("");
  const { zoom, folded } = sharedIn(await shareLink(page)).view;
  expect([zoom.from < 7e8, zoom.to > 7e8 + 5000, zoom.to - zoom.from < 1e6, folded.length]).toEqual([
    true,
    true,
    true,
    1,
  ]);
});

test("the merged view sums equal stacks", async ({ page }) => {
  await openPage(page, "0:start:0 1:start:1 1:end:2 1:start:5 1:end:7 0:end:9");
  await button(page, "Merged").click();
  await expect(async () => {
    await page.locator(".chart canvas").hover({ position: { x: 100 + Math.random(), y: 85 } });
    await expect(page.getByRole("tooltip")).toContainText(/f1\s*Exclusive\s*Total\s*This stack\s*5\s*5/, {
      timeout: 1000,
    });
  }).toPass();
});

test("an app log shows its pattern, which can be edited", async ({ page }) => {
  await openPage(page, "10:00:00.000 a enter x\n10:00:00.010 b enter y\n10:00:00.020 b exit y\n10:00:00.050 a exit x");
  await expect(page.locator("td.exclusive")).toHaveText(["40 ms", "10 ms"]);
  await page.getByText("Change", { exact: true }).click();
  await expect(page.getByLabel("Pattern")).toHaveValue("{time} {message}");
  await page.getByLabel("Pattern").fill("{time} {thread} {event} {name}");
  await expect(page.locator("td.exclusive")).toHaveText(["50 ms", "10 ms"]);
});

test("an ambiguous table names its columns, and the user settles it", async ({ page }) => {
  await openPage(page, "name,event,time,timestamp\nf,start,0,10\nf,end,4,19");
  await expect(page.locator(".problem.error")).toContainText('"time" or "timestamp"');
  await page.getByText("Change", { exact: true }).click();
  await page.getByLabel("Pattern").fill("{name},{event},{_},{time}");
  await expect(page.locator("td.exclusive")).toHaveText(["10"]);
});

test("repairs are grouped and counted, and a click goes to the place", async ({ page }) => {
  await openPage(page, `[${lines(4, (ts) => `${JSON.stringify({ ph: ts ? "E" : "X", name: "f", ts, dur: 9 })},`)}]`);
  await expect(page.getByText("These figures rest on 3 repairs.")).toBeVisible();
  await button(page, "Notes (3)").click();
  await page.getByText("3 repairs of this kind").click();
  await button(page, "Line 4, event 3").click();
  await expect(logBox(page)).toBeFocused();
  expect(await page.evaluate(() => getSelection().anchorNode.parentElement.closest(".cm-line").textContent)).toContain(
    '"ts":3',
  );
});

test("a huge log is shown a part at a time, which follows the steps", async ({ page }) => {
  await openPage(page);
  await rendering(page, () => chooseFile(page, "huge.gz", gzipSync(flatLog(300_000))));
  await expect(array(page)).toHaveText("[200000,200000,200000]");
  await expect(logBox(page)).not.toBeEditable();
  await button(page, "Lesson").click();
  await page.getByRole("slider", { name: "Step" }).fill("400001");
  await expect(page.locator(".editor .current")).toHaveText("2:start:400000");
  await expect(page.locator("td.so-far")).toHaveText(["133,334", "133,334", "133,332"]);
  await scrollToEnd(page);
  await expect(page.locator(".editor .line").last()).toHaveText("2:end:599999");
  await expectAccessible(page);
  await button(page, "Clear").click();
  await expect(logBox(page)).toBeFocused();
});

for (const [kind, encode] of Object.entries({
  "UTF-8": (text) => text,
  "UTF-8 with CRLF": (text) => text.replaceAll("\n", "\r\n"),
})) {
  test(`a huge file in ${kind} is decoded for showing only as far as it is looked at`, async ({ page }) => {
    await page.addInitScript(() => {
      const { arrayBuffer } = Blob.prototype;
      window.bytesRead = 0;
      Blob.prototype.arrayBuffer = function () {
        window.bytesRead += this.size;
        return arrayBuffer.call(this);
      };
    });
    await openPage(page);
    // A smaller file is read once more, to be packed for a reload.
    const log = lines(300_000, (at) => `café:start:${at}\ncafé:end:${at}`);
    await rendering(page, () => chooseFile(page, "huge.txt", encode(log)));
    await expect(page.locator(".editor .event").first()).toHaveText("café:start:0");
    expect(await page.evaluate(() => window.bytesRead)).toBeLessThan(log.length / 4);
    await scrollToEnd(page);
    await expect(page.locator(".editor .event").last()).toHaveText("café:end:299999");
    await expect(page.locator(".cm-gutterElement").last()).toHaveText("600000");
  });
}

test("a dense region shows each function in proportion", async ({ page }) => {
  await openPage(page);
  const loop = (at) => `0:start:${10 * at}\n0:end:${10 * at + 7}\n1:start:${10 * at + 8}\n1:end:${10 * at + 9}`;
  await rendering(page, () => chooseFile(page, "loop.txt", lines(20_000, loop)));
  const share = await page.locator(".chart canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(50, 46, canvas.width - 60, 1);
    return data.filter((value, at) => at % 4 === 0 && value === 98).length / (data.length / 4);
  });
  expect(share).toBeGreaterThan(0.72);
  expect(share).toBeLessThan(0.88);
});

test("Cancel keeps the earlier log, and a newer input beats a slower one", async ({ page }) => {
  await openPage(page, CLASSIC);
  const startEndlessFile = () =>
    page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(Array(4000).fill(new Blob(["no event here\n".repeat(70_000)])), "slow.txt"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    });
  await startEndlessFile();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expectLog(page, CLASSIC);
  expect(await colourAt(page, 4 / 7, 2)).toEqual([ORANGE]);
  await startEndlessFile();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await logBox(page).fill("0:start:0 0:end:1");
  await expect(array(page)).toHaveText("[2]");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

const EXTREMES = {
  "depth 900,000": [
    () => `${lines(9e5, (at) => `0:start:${at}`)}\n${lines(9e5, (at) => `0:end:${9e5 + at}`)}`,
    "1,800,000 events",
  ],
  "500,000 functions": [() => lines(5e5, (at) => `f${at}:start:${at}\nf${at}:end:${at}`), "f0 and 499,999 others"],
  "10,000 tracks": [() => trace(...Array.from({ length: 1e4 }, (_, tid) => ["f", tid, 5, tid])), "10,000 tracks"],
  "two million events on one line": [() => flatLog(1e6).replaceAll("\n", " "), "2,000,000 events"],
  "a million faults": [() => `${CLASSIC}\n${lines(1e6, (at) => `0:edn:${at}`)}`, "1,000,000 faults"],
};
for (const [name, [make, told]] of Object.entries(EXTREMES)) {
  test(`${name} load and draw`, async ({ page }) => {
    await openPage(page);
    await rendering(page, () => chooseFile(page, "extreme", make()));
    await expect(page.getByText(told).first()).toBeVisible();
    await page.locator(".chart-scroller").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
    const isDrawn = (canvas) =>
      canvas
        .getContext("2d")
        .getImageData(44, 30, canvas.width - 44, canvas.height - 30)
        .data.some((value, at, data) => at % 4 === 0 && data[at + 2] - value > 60);
    await expect.poll(() => page.locator(".chart canvas").evaluate(isDrawn)).toBe(true);
  });
}

test("the table scrolls to the last of 100,000 functions", async ({ page }) => {
  await openPage(page);
  await rendering(page, () =>
    chooseFile(
      page,
      "many",
      lines(1e5, (at) => `f${at}:start:${at}\nf${at}:end:${at}`),
    ),
  );
  await page.locator(".table").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
  await expect(button(page, "f99999")).toBeInViewport();
  expect(await names(page).count()).toBeLessThan(100);
});

test("after a trap the page says so, and the next log works", async ({ page }) => {
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    // The first instance has nearly all the memory that wasm can address taken from it.
    WebAssembly.instantiate = async (...args) => {
      WebAssembly.instantiate = instantiate;
      const instance = await instantiate(...args);
      window.exhaust = ({ memory } = instance.exports) => memory.grow(65_535 - memory.buffer.byteLength / 65_536);
      return instance;
    };
  });
  await openPage(page, CLASSIC);
  await page.evaluate(() => window.exhaust());
  await logBox(page).fill("999999:start:0 999999:end:1");
  await expect(page.getByText("ran out of memory")).toBeVisible();
  await logBox(page).fill("0:start:0 0:end:1");
  await expect(array(page)).toHaveText("[2]");
});

test("a hundred logs in a row leave no memory and no workers behind", async ({ page }) => {
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      window.wasmBytes = () => instance.exports.memory.buffer.byteLength;
      return instance;
    };
  });
  await openPage(page);
  const open = (count, text) =>
    page.evaluate(
      async ([count, text]) => {
        for (let round = 0; round < count; round++) {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
          await new Promise((resolve) => addEventListener("exclusive-time:render", resolve, { once: true }));
        }
        return window.wasmBytes();
      },
      [count, text],
    );
  const settled = await open(5, flatLog(3000));
  // The allocator may take a few more pages. Ninety logs that stayed would take over 12 MB.
  expect(await open(90, flatLog(3000))).toBeLessThan(settled + 2 ** 20);
  await open(5, flatLog(30_000));
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(2);
});
