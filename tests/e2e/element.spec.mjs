// The element's own interface: where its log comes from, its attributes, its modes and its messages.
import { gzipSync } from "node:zlib";
import { element, expectDrawn, largeLog, renders, report, SCRIPT, setAttribute, TRACE, tag, test } from "./host.mjs";
import { array, button, CLASSIC, expect, expectAccessible, expectLog, FOLDED, logBox, rendering } from "./support.mjs";

const MISMATCHED = "0:start:0\n1:start:2\n0:end:6";
const problems = (page) => page.locator("[part=problems]").first();
const names = async (page) => (await report(page))?.functions.map(({ name }) => name);

test("its text is the log, and the report is current at each render event", async ({ page, host }) => {
  await page.addInitScript(() => {
    window.seen = [];
    addEventListener("exclusive-time:render", ({ target, composed }) => seen.push([composed, target.report.exclusive]));
  });
  await host.open(tag("", "0:start:0 1:start:2 1:end:5 0:end:6"));
  await expect(array(page)).toHaveText("[3,4]");
  await expect.poll(() => renders(page)).toBe(1);
  await expectDrawn(page);
  await expect(logBox(page)).toBeHidden();
  await rendering(page, () => element(page).evaluate((node) => node.replaceChildren("0:start:0 0:end:8")));
  expect(await page.evaluate(() => seen)).toEqual([
    [true, [3, 4]],
    [true, [9]],
  ]);
});

test("the script may be in the head with no defer, and the text may arrive in parts", async ({ page, host }) => {
  host.files["/pause.js"] = "";
  const log = '0:start:0 1:start:2 <script src="/pause.js"></script>1:end:5 0:end:6';
  await host.open(tag("", log), SCRIPT.replace(" defer", ""));
  await expect(array(page)).toHaveText("[3,4]");
  await expect.poll(() => renders(page)).toBe(1);
});

test("markup's indentation, paragraphs, line breaks and emoji are undone", async ({ page, host }) => {
  await host.open(tag("editable", '\n  <p>0:start:0<br>  1:start:2</p><p>  1🔚5</p>  0<img title=":end:">6\n'));
  await expect(logBox(page)).toHaveValue(CLASSIC);
});

for (const [kind, content, expected] of [
  ["text", CLASSIC, [3, 4]],
  ["gzip", gzipSync(CLASSIC), [3, 4]],
  ["a Chrome trace", TRACE, [3000, 4000]],
  ["a gzipped Chrome trace", gzipSync(TRACE), [3000, 4000]],
  ["a CSV", "name,start,end\nmain,0,6\nparse,2,5\n", [3, 4]],
  ["a large file", largeLog(50_000), [150_000, 200_000]],
]) {
  test(`src may be ${kind}`, async ({ page, host }) => {
    host.files["/calls"] = content;
    await host.open(tag('src="calls"', "<p>Fallback</p>"));
    await expectDrawn(page);
    expect((await report(page)).functions.map(({ exclusive }) => exclusive)).toEqual(expected);
    await expect(page.getByText("Fallback")).toBeHidden();
  });
}

test("src may be a profiler's folded stacks", async ({ page, host }) => {
  host.files["/profile"] = FOLDED;
  await host.open(tag('src="profile"', ""));
  await expect(page.locator("table.functions tbody tr").first()).toContainText(/spin.*140/);
  expect((await report(page)).format).toBe("folded");
});

test("the text of src is shown as the engine decodes it", async ({ page, host }) => {
  host.files["/calls"] = Buffer.from("\ufeffcafé:start:0\r\ncafé:end:1", "utf16le");
  await host.open(tag('src="calls" mode="steps"', ""));
  await expect(logBox(page)).toHaveValue("café:start:0\ncafé:end:1");
});

test("a src that fails says so in place, and a later one recovers", async ({ page, host }) => {
  host.files["/calls"] = CLASSIC;
  await host.open(tag('src="missing.log"', ""));
  await expect(problems(page)).toContainText("Could not load missing.log: the server answered 404");
  await setAttribute(element(page), "src", "calls");
  await expect(array(page)).toHaveText("[3,4]");
  await expect(problems(page)).toBeHidden();
  await page.route("**/cut", (route) => route.abort());
  await setAttribute(element(page), "src", "cut");
  await expect(problems(page)).toContainText("out of reach");
  await expect(array(page)).toBeHidden();
  expect(await report(page)).toBeNull();
});

test("a slow src does not overwrite a newer log", async ({ page, host }) => {
  await page.route("**/slow", () => {});
  await Promise.all([page.waitForRequest("**/slow"), host.open(tag('src="slow"', ""))]);
  const dropped = page.waitForEvent("requestfailed");
  await element(page).evaluate((node) => Object.assign(node, { log: "0:start:0 0:end:8" }));
  await dropped;
  await expect(array(page)).toHaveText("[9]");
  await expect(problems(page)).toBeHidden();
});

test("the log property takes every kind of input, and null goes back to the text", async ({ page, host }) => {
  await host.open(tag());
  for (const [end, kind] of ["string", "lines", "bytes", "blob", "stream"].entries()) {
    await element(page).evaluate(
      (node, [text, kind]) => {
        const [blob, bytes] = [new Blob([text]), new TextEncoder().encode(text)];
        node.log = { string: text, lines: text.split("\n"), bytes, blob, stream: blob.stream() }[kind];
      },
      [`0:start:0\n0:end:${end}`, kind],
    );
    await expect(array(page)).toHaveText(`[${end + 1}]`);
  }
  // The stream has to be read a second time.
  await setAttribute(element(page), "n", "2");
  await expect(array(page)).toHaveText("[5,0]");
  await element(page).evaluate((node) => Object.assign(node, { log: null }));
  await expect(array(page)).toHaveText("[3,4]");
  await expect(element(page)).toHaveJSProperty("log", CLASSIC);
});

test("a stream survives an attribute that changes while it is being read", async ({ page, host }) => {
  await host.open(tag());
  await element(page).evaluate(async (node) => {
    const { readable, writable } = new TextEncoderStream();
    const writer = writable.getWriter();
    node.log = readable;
    await writer.write("0:start:0 ");
    node.setAttribute("n", "2");
    await writer.write("0:end:8");
    await writer.close();
  });
  await expect(array(page)).toHaveText("[9,0]");
});

test("the log property may be set before the element is defined", async ({ page, host }) => {
  await host.open(`${tag()}<script>document.querySelector("exclusive-time").log = "0:start:0 0:end:8"</script>`);
  await expect(array(page)).toHaveText("[9]");
  await element(page).evaluate((node) => Object.assign(node, { log: "0:start:0 0:end:1" }));
  await expect(array(page)).toHaveText("[2]");
});

test("the reading attributes are live", async ({ page, host }) => {
  await host.open(tag());
  const set = (name, value) => setAttribute(element(page), name, value);
  await set("n", "3");
  await expect(array(page)).toHaveText("[3,4,0]");
  await set("ends", "instant");
  await expect(array(page)).toHaveText("[3,3,0]");
  await set("editable", "");
  await expect(page.getByText("Ends are instants.")).toBeVisible();
  await set("names", "main, parse");
  await expect(page.locator("[part=table]")).toContainText("parse");
  await set("timeline", "");
  await expect.poll(async () => (await report(page)).timeline?.length).toBe(3);
  await element(page).evaluate((node, log) => Object.assign(node, { log }), MISMATCHED);
  await expect.poll(async () => (await report(page)).ok).toBe(false);
  await set("repair", "");
  await expect(array(page)).toHaveText("[2,4,0]");
  await set("ends", "sometimes");
  await expect(problems(page)).toContainText('ends must be "inclusive" or "instant"');
});

test("pattern is live", async ({ page, host }) => {
  await host.open(tag('pattern="{_} {time} {event} {name}"', "a 1 enter b\na 5 exit b"));
  await expect.poll(() => names(page)).toEqual(["b"]);
  await setAttribute(element(page), "pattern", "{name} {time} {event} {_}");
  await expect.poll(() => names(page)).toEqual(["a"]);
});

test("steps mode steps, and mode and step are live", async ({ page, host }) => {
  await host.open(tag('mode="steps" step="2"'));
  await expect(page.getByText("Step 2 of 4")).toBeVisible();
  await expect(logBox(page)).not.toBeEditable();
  await button(page, "Next").click();
  await expect(page.getByText("Step 3 of 4")).toBeVisible();
  await setAttribute(element(page), "step", "1");
  await expect(page.getByText("Step 1 of 4")).toBeVisible();
  await setAttribute(element(page), "mode", "chart");
  await expect(button(page, "Next")).toBeHidden();
  await expect(logBox(page)).toBeHidden();
});

test("quiz mode hides the answer and marks the reader's", async ({ page, host }) => {
  await host.open(tag('mode="quiz"'));
  await expect(page.getByText("Question 1 of 5")).toBeVisible();
  await expect(array(page)).toBeHidden();
  await page.getByLabel("What to predict").selectOption("array");
  await page.getByLabel("What is the final array").fill("[3,4]");
  await button(page, "Check").click();
  await expect(page.getByText("Score: 1 of 1 right.")).toBeVisible();
  await setAttribute(element(page), "mode", "steps");
  await expect(array(page)).toHaveText("[3,4]");
});

test("editable lets the reader type, through faults and an empty box", async ({ page, host }) => {
  await host.open(tag());
  await setAttribute(element(page), "editable", "");
  await logBox(page).clear();
  await expect(array(page)).toBeHidden();
  await logBox(page).pressSequentially("0:start:0\n0:end:11");
  await expect(array(page)).toHaveText("[12]");
  await expect(element(page)).toHaveJSProperty("log", "0:start:0\n0:end:11");
  await setAttribute(element(page), "editable", "false");
  await expect(logBox(page)).toBeHidden();
});

test("page links to the full page, with the log and the step", async ({ page, host }) => {
  await host.open(tag('mode="steps" step="2" ends="instant"'));
  await expect(array(page)).toHaveText("[3,3]");
  const link = page.getByRole("link", { name: "Open in the full page" });
  await expect(link).toBeHidden();
  await setAttribute(element(page), "page", "/index.html");
  const [full] = await Promise.all([page.waitForEvent("popup"), link.click()]);
  await expectLog(full, CLASSIC);
  await expect(array(full)).toHaveText("[3,3]");
  await expect(full.getByText("Step 2 of 4")).toBeVisible();
});

test("page makes no link of an address that would run a script", async ({ page, host }) => {
  await host.open(tag('page="/index.html"'));
  await expect(page.getByRole("link")).toBeVisible();
  await setAttribute(element(page), "page", " JavaScript:void 0//");
  await expect(page.getByRole("link")).toBeHidden();
});

test("a bad log shows its message in place, with its fix", async ({ page, host }) => {
  await host.open(tag("", MISMATCHED));
  await expect(problems(page)).toContainText("Line 3");
  expect(await report(page)).toMatchObject({ ok: false, diagnostics: [{ code: "mismatched-end", line: 3 }] });
  await expectAccessible(page);
  await button(page, "Repair").click();
  await expect(array(page)).toHaveText("[2,5]");
});

test("an editable log's fix edits the text, and can be undone", async ({ page, host }) => {
  await host.open(tag("editable", CLASSIC.replace("1:start", "1:strat")));
  await button(page, "Change to start").click();
  await expect(array(page)).toHaveText("[3,4]");
  await page.keyboard.press("Control+Z");
  await expect(logBox(page)).toHaveValue(/1:strat/);
});

test("list and view choose the log and the chart", async ({ page, host }) => {
  await host.open(tag('list="2" view="merged"', 'logs = ["0:start:0","0:end:1"] logs = ["0:start:0","0:end:6"]'));
  await expect(array(page)).toHaveText("[7]");
  await page.locator("canvas").hover({ position: { x: 100, y: 45 } });
  await expect(page.getByRole("tooltip")).toContainText("This stack");
  await setAttribute(element(page), "list", "0");
  await expect(problems(page)).toContainText("list must be a whole number, 1 or more.");
});

test("names stay text", async ({ page, host }) => {
  const name = '</script><b>&"';
  await host.open(tag('mode="steps" step="2"'));
  await setAttribute(element(page), "names", `${name},=1+1`);
  await expect(page.locator("[part=table]")).toContainText(name);
  await expect(page.locator("[part=state]")).toContainText("=1+1");
  await expect(page.locator("b")).toHaveCount(0);
});

for (const theme of ["light", "dark"]) {
  for (const mode of ["chart", "steps", "quiz"]) {
    test(`${mode} mode is accessible when ${theme}`, async ({ page, host }) => {
      await host.open(tag(`mode="${mode}" theme="${theme}" step="2" editable page="/index.html"`));
      await expect.poll(() => renders(page)).toBe(1);
      await expectAccessible(page);
    });
  }
}
