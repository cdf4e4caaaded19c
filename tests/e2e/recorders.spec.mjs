// Files of profilers and exporters in the page. Those that are binary have to survive what is made for text.
import { readFileSync } from "node:fs";
import {
  button,
  chooseFile,
  expect,
  expectAccessible,
  openPage,
  paste,
  rendering,
  shareLink,
  test,
} from "./support.mjs";

const recorded = (file) => readFileSync(new URL(`../fixtures/recorders/${file}`, import.meta.url));
const rows = (page) => page.getByRole("region", { name: "Figures" }).getByRole("table");

async function open(page, file) {
  await openPage(page);
  await rendering(page, () => chooseFile(page, file, recorded(file)));
}

test("pprof's sample type is chosen in the page, and a link and a reload keep it", async ({ page, context }) => {
  await open(page, "go-heap.pprof");
  const metric = (page) => page.getByRole("combobox", { name: "Metric" });
  await expect(metric(page)).toHaveValue("inuse_space");
  await expect(rows(page)).toContainText(/\d [kM]B/);
  await rendering(page, () => metric(page).selectOption("alloc_objects"));
  await expect(rows(page)).not.toContainText(/\d [kM]B/);
  await expectAccessible(page);
  const [figures, other] = [await rows(page).textContent(), await context.newPage()];
  await other.goto(await shareLink(page));
  await page.reload();
  for (const one of [other, page]) {
    await expect(metric(one)).toHaveValue("alloc_objects");
    await expect(rows(one)).toHaveText(figures);
  }
});

test("a .prof file has its own calls and callers, and no timeline", async ({ page }) => {
  await open(page, "cprofile-3.11.prof");
  await expect(page.getByRole("group", { name: "View" }).getByRole("button")).toHaveText([
    "Functions",
    "Callers and callees",
  ]);
  await expect(rows(page)).toContainText("92,735");
  await button(page, "fib shop.py").click();
  await expect(page.getByRole("region", { name: "Called by" })).toContainText("report");
  await button(page, "Log").click();
  await expect(page.locator(".cm-content")).toContainText("shop.py:3(fib)");
});

test("spans are pasted from Node's console", async ({ page }) => {
  await openPage(page);
  await rendering(page, () => paste(page, recorded("otel-node.txt").toString()));
  await expect(rows(page)).toContainText("GET /orders");
});

test("a file that is not read is named, and the log on show stays", async ({ page }) => {
  await open(page, "devtools.json");
  await chooseFile(page, "perf.data", recorded("refused/perf.data"));
  await expect(page.locator("body")).toContainText("perf script -i FILE");
  await expect(rows(page)).toContainText("measureRows");
});
