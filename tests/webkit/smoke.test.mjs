// `npm run test:webkit`: the page and the element in WebKitGTK. dist/ must be built.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { root } from "../../scripts/tools.mjs";
import { html, largeLog, TRACE, tag } from "../e2e/host.mjs";
import { CLASSIC, DIST, PAGE } from "../e2e/support.mjs";
import { eventually, launch } from "./driver.mjs";

const CONTROL = "\uE009";
let browser;

before(async () => {
  browser = await launch();
});
after(() => browser?.close());

function file(name, content) {
  const folder = join(root, "target/webkit");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** Waits until `within`, or its shadow root, has `text` in `selector`, and bars of function 0's colour. */
const shows = (within, selector, text) =>
  eventually(async () => {
    const look = (within, selector) => {
      const root = document.querySelector(within).shadowRoot ?? document;
      const canvas = root.querySelector(".chart canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return [new Uint32Array(data.buffer).includes(0xfffaa862), root.querySelector(selector).textContent];
    };
    const [hasBars, shown] = await browser.run(look, within, selector);
    assert(hasBars && shown.includes(text), `${selector} shows ${shown}, ${hasBars ? "with" : "without"} bars`);
  });

const textOf = (selector) => browser.run((selector) => document.querySelector(selector).textContent, selector);

test("the page, from file://, answers what is typed, steps, and copies its link", async () => {
  await browser.goTo(PAGE);
  await shows("body", "output", "[6,4,4]");
  await browser.click("Clear");
  await eventually(async () => assert(await browser.run(() => document.querySelector(".cm-placeholder") !== null)));
  await browser.type("//*[@role='textbox']", CLASSIC.replaceAll("\n", " "));
  await shows("body", "output", "[3,4]");
  await browser.click("Next");
  await browser.click("Next");
  await shows("body", ".stepper", "Step 2 of 4");
  await browser.click("Share link");
  await shows("body", ".notices", "Link copied");
  await browser.click("Show the algorithm");
  await browser.click("Check an answer");
  await browser.type("//input[@name='answer']", `${CONTROL}v`);
  await eventually(async () =>
    assert.match(await browser.run(() => document.querySelector("[name=answer]").value), /#v2\./),
  );
});

test("the page, from file://, runs a program, and again after an endless one", async () => {
  await browser.goTo(PAGE);
  for (const [source, told] of [
    ["while True: pass", "250,000 lines"],
    ["print(6 * 7)", "42"],
  ]) {
    await browser.type("//input[@type='file']", file("program.py", source));
    await eventually(async () => assert.equal(await textOf("[role=textbox]"), source));
    await browser.click("Run");
    await eventually(async () => assert.match((await textOf(".output")) + (await textOf(".notices")), RegExp(told)));
  }
});

for (const [name, pack] of [
  ["large.log", String],
  ["large.log.gz", gzipSync],
]) {
  test(`the page, from file://, opens ${name}`, async () => {
    await browser.goTo(PAGE);
    await browser.type("//input[@type='file']", file(name, pack(largeLog(name.length * 10_000))));
    await shows("body", "output", `[${name.length * 30_000},${name.length * 40_000}]`);
    await shows("body", "[role=textbox]", "1:start:2");
  });
}

test("the element, from file://, reads small, large and JSON logs", async () => {
  const script = `<script src="${new URL("exclusive-time.js", DIST)}"></script>`;
  const body = tag('id="a"') + tag('id="b"', largeLog(10_000)) + tag('id="c"', TRACE);
  await browser.goTo(pathToFileURL(file("host.html", html(body, script))).href);
  await shows("#a", "output", "[3,4]");
  await shows("#b", "output", "[30000,40000]");
  await shows("#c", "[part=table]", "parse");
});
