// Fenced blocks, in the plain HTML that most Markdown tools write. tests/sites has the real generators.
import { element, test } from "./host.mjs";
import { array, CLASSIC, expect } from "./support.mjs";

const fence = (text) => `<pre><code class="language-exclusive-time">${text}\n</code></pre>`;
const attributes = (page) =>
  element(page).evaluate((node) => Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value])));

test("a block of this language becomes an element, and no other does", async ({ page, host }) => {
  await host.open(`${fence(CLASSIC)}<pre><code class="language-text">${CLASSIC}</code></pre>`);
  await expect(array(page)).toHaveText(["[3,4]"]);
  await expect(page.locator(".language-exclusive-time")).toBeHidden();
  await expect(page.locator(".language-text")).toBeVisible();
});

for (const [line, expected] of [
  ["# mode=steps names=main,parse n=2 editable", { mode: "steps", names: "main,parse", n: "2", editable: "" }],
  ['# pattern="{time} "{name}" {event}" repair=false', { pattern: '{time} "{name}" {event}', repair: "false" }],
  ['# names="a b, c d"', { names: "a b, c d" }],
  ['# show=chart\n# notes="2: a; f1: b c"', { show: "chart", notes: "2: a; f1: b c" }],
  ["# step by step", {}],
  ["# n = 2", {}],
]) {
  test(`the first line ${line}`, async ({ page, host }) => {
    await host.open(fence(`${line}\n${CLASSIC}`));
    await expect(element(page)).toHaveJSProperty("log", Object.keys(expected).length ? CLASSIC : `${line}\n${CLASSIC}`);
    expect(await attributes(page)).toEqual(expected);
  });
}

test("a line with an unknown option sets no attribute of its own", async ({ page, host }) => {
  const line = "# mode=steps onclick=run()";
  await host.open(fence(`${line}\n${CLASSIC}`));
  await expect(element(page)).toHaveJSProperty("log", `${line}\n${CLASSIC}`);
  expect(await attributes(page)).toEqual({ "data-unread": expect.stringContaining(line) });
});

test("a block may hold nothing but a src", async ({ page, host }) => {
  host.files["/calls.log"] = CLASSIC;
  await host.open(fence("# src=calls.log"));
  await expect(array(page)).toHaveText("[3,4]");
});

test("the element comes, changes and goes with its block", async ({ page, host }) => {
  await host.open("");
  await page.locator("main").evaluate((main, block) => main.insertAdjacentHTML("beforeend", block), fence(CLASSIC));
  await expect(array(page)).toHaveText(["[3,4]"]);
  await page.locator("main > pre > code").evaluate((code) => code.replaceChildren("0:start:0 0:end:8"));
  await expect(array(page)).toHaveText(["[9]"]);
  await page.locator("main > pre").evaluate((block) => block.remove());
  await expect(element(page)).toHaveCount(0);
});

test("a line that was meant as options, and a bad mode or theme, are named", async ({ page, host }) => {
  await host.open(fence(`# mode=step theme=drak\n# show=chart higlight=f0\n${CLASSIC}`));
  await expect(page.locator(".problem")).toHaveText([
    /not read: # show=chart higlight=f0/,
    /mode: "step" is none/,
    /theme: "drak" is none/,
  ]);
  await expect(array(page)).toHaveText("[3,4]");
});
