// Someone on call finds why requests were slow, and passes that on.
import { readFileSync } from "node:fs";
import { analyze, renderSvg } from "exclusive-time";
import { element, report, tag, test } from "./host.mjs";
import {
  button,
  choose,
  chooseFile,
  expect,
  expectAccessible,
  exported,
  lines,
  linkTo,
  openPage,
  paste,
  rendering,
  shareLink,
} from "./support.mjs";

const ORDERS = readFileSync(new URL("../../www/page/examples/orders.txt", import.meta.url), "utf8");
const CAUSE = "SELECT item accounts for 144 of the 148 ms: 24 calls, not 3.2.";
/** A request a minute, of which each twentieth waits for a lock. */
const APP_LOG = lines(120, (at) => {
  const [minute, lock] = [
    `2026-03-14 ${10 + Math.floor(at / 60)}:${String(at % 60).padStart(2, "0")}`,
    at % 20 ? 5 : 300,
  ];
  const line = (ms, text) => `${minute}:00.${String(ms).padStart(3, "0")} INFO request_id=r${at} ${text}`;
  return [line(0, "enter order"), line(1, "enter lock"), line(lock, "exit lock"), line(lock + 40, "exit order")].join(
    "\n",
  );
});

const answer = (page) => page.locator(".answer");
const caption = (page) => page.locator("p.caption");
const rows = (page, name) => page.getByRole("table", { name, exact: true }).locator("tbody tr");

async function openOrders(page) {
  await openPage(page);
  await rendering(page, () => chooseFile(page, "orders.csv", ORDERS));
}

test("a file of spans opens on its kinds, the cause, and one of the slow requests", async ({ page }) => {
  await openOrders(page);
  await expect(page.locator("header")).toContainText("140 requests · 3 failed");
  await expect(rows(page, "Kinds of request").first().locator("td")).toHaveText(["100", "50.54 ms", "64.35 ms", "3"]);
  await expect(answer(page)).toContainText(CAUSE);
  await expect(rows(page, "Functions").first()).toContainText("SELECT item db+144.4 ms");
  await expect(caption(page)).toContainText("One of them, f64ddf4c");
  await expectAccessible(page);

  await rows(page, "Kinds of request").last().click();
  await expect(answer(page)).toContainText("Nothing stands out");
  await button(page, "All requests").click();
  await expect(answer(page)).toContainText(
    /recommend took the most: .* SELECT item took the most of the critical path/,
  );
});

test("so does a pasted app log of hours", async ({ page }) => {
  await openPage(page);
  await rendering(page, () => paste(page, APP_LOG));
  await expect(answer(page)).toContainText("lock accounts for all of the 295 ms: slower calls, 299 ms each, not 4 ms.");
  await expect(caption(page)).toContainText("order, 340 ms");
});

test("the failed, and any durations, are compared in the same way", async ({ page }) => {
  await openOrders(page);
  await button(page, "Failed").first().click();
  await expect(answer(page)).toContainText("In each of them, charge failed: card declined.");
  await expect(rows(page, "Requests")).toHaveText([/card declined/, /card declined/, /card declined/]);

  const histogram = page.getByRole("slider", { name: "Requests by duration" });
  const { x, y, width } = await histogram.boundingBox();
  await page.mouse.move(x + 0.6 * width, y + 30);
  await page.mouse.down();
  await page.mouse.move(x + width + 50, y + 30);
  await page.mouse.up();
  await expect(answer(page)).toContainText("the selected 5 take");
  await expect(answer(page)).toContainText("SELECT item accounts for");
  await histogram.press("ArrowLeft");
  await expect(rows(page, "Requests")).toHaveCount(2);
  await histogram.press("Shift+ArrowRight");
  await expect(rows(page, "Requests")).toHaveCount(5);
});

test("the list sorts, finds an id and opens it, with its path and its failure", async ({ page }) => {
  await openOrders(page);
  await expect(rows(page, "Requests").first()).toContainText("211.2 ms");
  await button(page, "Duration ↓").click();
  await expect(rows(page, "Requests").first()).not.toContainText("211.2 ms");
  await page.getByRole("searchbox", { name: "Find a request" }).fill("2907DB");
  await expect(rows(page, "Requests")).toHaveCount(1);
  await rows(page, "Requests").click();
  await expect(caption(page)).toContainText("Request 2907db86: POST /order, 48.4 ms. ⚠ charge failed: card declined.");
  await expect(page.getByRole("columnheader", { name: "On path" })).toHaveAttribute("aria-sort", "descending");
  await expect(rows(page, "Functions").last()).toContainText("recommend recommenderbeside the path");
  await page.locator(".chart canvas").press("ArrowDown");
  await expect(page.getByRole("region", { name: "This call" })).toContainText(
    /failed: card declined.*On the critical path/,
  );
  await expectAccessible(page);
});

test("a function's median, 95th percentile and longest call are a click away, in any request", async ({ page }) => {
  await openOrders(page);
  for (const rank of ["Median", "95th percentile", "Longest"]) {
    await button(page, "Slowest").click();
    await rows(page, "Functions").filter({ hasText: "SELECT item" }).click();
    const call = page.getByRole("region", { name: "Its calls" }).getByRole("button", { name: RegExp(`^${rank}`) });
    await expect(page.locator(".function")).toContainText("in all requests");
    const time = await call.locator("strong").textContent();
    await call.click();
    await expect(page.getByRole("region", { name: "This call" })).toContainText(`${time} total`);
  }
});

test("a link, a reload and the exports hold the group and the request", async ({ page, context }) => {
  await openOrders(page);
  expect(String(await exported(page, "Markdown"))).toContain(CAUSE);
  expect(String(await exported(page, "SVG picture"))).toContain("95% within 64.35 ms");
  expect(JSON.parse(await exported(page, "JSON report")).comparison[0].after.calls).toBe(23.6);
  await button(page, "Failed").first().click();
  await rows(page, "Requests").filter({ hasText: "e25f4b1c" }).click();
  await expect(caption(page)).toContainText("Request e25f4b1c");
  expect(JSON.parse(await exported(page, "JSON report")).functions.map(({ calls }) => calls)).toContain(3);

  const other = await context.newPage();
  await other.goto(await shareLink(page));
  await page.reload();
  for (const one of [page, other]) {
    await expect(caption(one)).toContainText("Request e25f4b1c");
    await expect(rows(one, "Requests")).toHaveCount(3);
  }
});

test("a link with no group shows the whole timeline, and one with nonsense the slowest", async ({ page }) => {
  await openPage(page, undefined, linkTo({ log: ORDERS, view: {} }));
  await expect(button(page, "All requests")).toHaveAttribute("aria-pressed", "true");
  await page.goto(linkTo({ log: ORDERS, view: { request: "gone", group: { kind: 7, lengths: "long", failed: 1 } } }));
  await expect(answer(page)).toContainText(CAUSE);
});

test("the Embed dialog writes both, and the element shows them", async ({ page, host }) => {
  await openOrders(page);
  for (const [subject, written] of [
    ["Failed", 'slow="POST /order (web)" select="failed"'],
    ["This request", 'request="e25f4b1c"'],
  ]) {
    await button(page, subject).first().click();
    await choose(page, "Export", "Embed");
    await expect(page.getByRole("textbox", { name: "HTML tag" })).toHaveValue(RegExp(written.replace(/[()]/g, "\\$&")));
    await expect(page.getByRole("dialog")).not.toContainText("cannot hold");
    await page.keyboard.press("Escape");
  }
  await host.open(tag("slow", ORDERS));
  await expect(element(page).locator(".reasons")).toHaveText(CAUSE);
  expect((await report(page)).comparison[0].name).toBe("SELECT item");
  await page.getByRole("slider").press("ArrowRight");
  await expect(element(page).locator(".verdict-line").last()).toContainText("the selected");
  await button(page, "Back to the first view").click();
  await expect(element(page).locator(".reasons")).toHaveText(CAUSE);
  await expectAccessible(page);

  await element(page).evaluate((one) => [one.removeAttribute("slow"), one.setAttribute("request", "f64ddf4c")]);
  await expect(caption(page)).toContainText("Request f64ddf4c");
  expect((await report(page)).functions.find(({ name }) => name === "SELECT item").calls).toBe(24);
});

test("the API takes the same options", async () => {
  expect((await analyze(ORDERS, { slow: true })).verdict).toContain(CAUSE);
  expect((await analyze(ORDERS, { slow: false })).comparison).toBeUndefined();
  expect((await analyze(ORDERS, { request: "2907db86" })).functions.filter(({ errors }) => errors)).toHaveLength(2);
  expect(await renderSvg(ORDERS, { slow: "GET /product" })).toContain("Nothing stands out");
  await expect(analyze(ORDERS, { request: "none" })).rejects.toThrow(TypeError);
});
