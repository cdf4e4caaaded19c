// Real logs, finding where the time went, and large input.
import { gzipSync } from "node:zlib";
import { colourAt, pointAt } from "./chart.mjs";
import {
  array,
  button,
  CLASSIC,
  chooseFile,
  expect,
  expectAccessible,
  logBox,
  openPage,
  rendering,
  test,
} from "./support.mjs";

const names = (page) => page.locator("table.functions tbody th");
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const trace = (...calls) =>
  JSON.stringify(
    calls.map(([name, ts, dur, tid = 1]) => ({ ph: "X", name, ts, dur, pid: 1, tid })),
    null,
    1,
  );
const THREADS = trace(["main", 0, 100], ["parse", 10, 20], ["parse", 50, 30], ["read", 55, 5], ["poll", 0, 40, 2]);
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
  await expect.poll(height).toBe(unfolded - 3 * 19);
  await page.getByLabel("Filter tracks").fill("thread 2");
  await expect.poll(height).toBe(unfolded - 3 * 19 - 56);
});

test("search sums its matches, and leads to callers, callees and longest calls", async ({ page }) => {
  await openPage(page, THREADS);
  await page.getByLabel("Search functions").fill("PAR");
  await expect(page.getByText("1 function: 45 µs exclusive, 32.1%")).toBeVisible();
  await expect(names(page)).toHaveText(["parse"]);
  await button(page, "Next match").click();
  await expect(page.locator(".relatives li")).toHaveText([
    /main.*2 calls.*50 µs/,
    /read.*1 call.*5 µs/,
    /at 50 µs.*30 µs/,
    /at 10 µs.*20 µs/,
  ]);
  await expectAccessible(page);
  await page.locator(".relatives").getByRole("button", { name: "read" }).click();
  await expect(page.locator(".relatives h2")).toHaveText("read");
});

test("the merged view sums equal stacks", async ({ page }) => {
  await openPage(page, "0:start:0 1:start:1 1:end:2 1:start:5 1:end:7 0:end:9");
  await page.getByLabel("View").selectOption("merged");
  await expect(page.getByRole("heading", { name: "Flame graph" })).toBeVisible();
  await page.locator(".chart canvas").hover({ position: { x: 100, y: 85 } });
  await expect(page.getByRole("tooltip")).toContainText(/f1\s*Exclusive\s*Total\s*This stack\s*5\s*5/);
});

test("an app log shows its pattern, which can be edited", async ({ page }) => {
  await openPage(page, "10:00:00.000 a enter x\n10:00:00.010 b enter y\n10:00:00.020 b exit y\n10:00:00.050 a exit x");
  await expect(page.locator("table.functions .lead")).toHaveText(["40 ms", "10 ms"]);
  await expect(page.getByLabel("Pattern")).toHaveValue(/^\{time\}.*\{event.*\{name\}$/);
  await page.getByLabel("Pattern").fill("{time} {thread} {event} {name}");
  await expect(page.locator("table.functions .lead")).toHaveText(["50 ms", "10 ms"]);
});

test("an ambiguous table names its columns, and the user settles it", async ({ page }) => {
  await openPage(page, "name,event,time,timestamp\nf,start,0,10\nf,end,4,19");
  await expect(page.locator(".problem.error")).toContainText('"time" or "timestamp"');
  await page.getByLabel("Pattern").fill("{name},{event},{_},{time}");
  await expect(page.locator("table.functions .lead")).toHaveText(["10"]);
});

test("repairs are grouped and counted, and a click goes to the place", async ({ page }) => {
  await openPage(page, `[${lines(4, (ts) => `${JSON.stringify({ ph: ts ? "E" : "X", name: "f", ts, dur: 9 })},`)}]`);
  await page.getByText("3 repairs of this kind").click();
  await button(page, "Line 4, event 3").click();
  expect(await logBox(page).evaluate((box) => box.value.slice(0, box.selectionStart).split("\n").length)).toBe(4);
});

test("a huge log stays out of the text box, and its lines follow the steps", async ({ page }) => {
  await openPage(page);
  await rendering(page, () => chooseFile(page, "huge.gz", gzipSync(flatLog(300_000))));
  await expect(array(page)).toHaveText("[200000,200000,200000]");
  await expect(logBox(page)).toBeHidden();
  await page.getByRole("slider", { name: "Step" }).fill("400001");
  await expect(page.locator(".excerpt .current")).toHaveText("2:start:400000");
  await expect(page.locator(".step-state")).toContainText("[133334,133334,133332]");
  await page.getByLabel("Position in the input").fill("1");
  await expect(page.locator(".excerpt .line").last()).toHaveText("2:end:599999");
  await expectAccessible(page);
  await button(page, "Clear").click();
  await expect(logBox(page)).toBeFocused();
});

test("a dense region shows each function in proportion", async ({ page }) => {
  await openPage(page);
  const loop = (at) => `0:start:${10 * at}\n0:end:${10 * at + 7}\n1:start:${10 * at + 8}\n1:end:${10 * at + 9}`;
  await rendering(page, () => chooseFile(page, "loop.txt", lines(20_000, loop)));
  const share = await page.locator(".chart canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(50, 47, canvas.width - 60, 1);
    return data.filter((value, at) => at % 4 === 0 && value === 37).length / (data.length / 4);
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
  await expect(logBox(page)).toHaveValue(CLASSIC);
  expect(await colourAt(page, 4 / 7, 2)).toEqual(["185,77,8"]);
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
  "500,000 functions": [() => lines(5e5, (at) => `f${at}:start:${at}\nf${at}:end:${at}`), "500,000 functions"],
  "10,000 tracks": [() => trace(...Array.from({ length: 1e4 }, (_, tid) => ["f", tid, 5, tid])), "10,000 tracks"],
  "two million events on one line": [() => flatLog(1e6).replaceAll("\n", " "), "2,000,000 events"],
  "a million faults": [() => `${CLASSIC}\n${lines(1e6, (at) => `0:edn:${at}`)}`, "1,000,000 faults"],
};
for (const [name, [make, told]] of Object.entries(EXTREMES)) {
  test(`${name} load and draw`, async ({ page }) => {
    await openPage(page);
    await rendering(page, () => chooseFile(page, "extreme", make()));
    await expect(page.getByText(told)).toBeVisible();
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
  await page.locator(".table-scroller").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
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
  expect(await open(90, flatLog(3000))).toBe(settled);
  await open(5, flatLog(30_000));
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(2);
});
