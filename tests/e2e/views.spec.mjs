// What you see is what you get: over random views, the link, the saved page and the exports agree with the screen.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { button, chooseFile, expect, exported, openPage, rendering, shareLink, test, trace } from "./support.mjs";

/** Whole numbers below `limit`, the same for the same seed. */
function seeded(seed) {
  let state = seed * 7919;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

function calls(random, thread, start, end, depth = 0) {
  if (end - start < 12 || depth > 3) return [];
  const middle = start + 4 + random(end - start - 8);
  const call = (from, to) => [
    [["parse", "paint", "read", "save", "poll"][random(5)], from, to - from, thread],
    ...calls(random, thread, from + 1 + random(3), to - 1 - random(3), depth + 1),
  ];
  return [...call(start, middle), ...call(middle + 1, end)];
}

const screen = (page) =>
  page.evaluate(() => ({
    rows: [...document.querySelectorAll("tbody tr")].map((row) => [...row.cells].map((cell) => cell.textContent)),
    answer: document.querySelector(".answer").textContent,
    pressed: [...document.querySelectorAll("[aria-pressed=true]")].map((one) => one.textContent),
    chart: document.querySelector(".chart canvas").toDataURL(),
  }));

/** The rows that have any exclusive time, in nanoseconds by name. */
const figures = (page) =>
  page
    .locator("tbody tr")
    .evaluateAll((rows) =>
      Object.fromEntries(
        rows.map((row) => [row.cells[0].textContent, Number(row.dataset.exclusive)]).filter(([, time]) => time),
      ),
    );

function summed(pairs, search) {
  const sums = {};
  for (const [name, time] of pairs)
    if (time && name !== "" && name.includes(search)) sums[name] = (sums[name] ?? 0) + time;
  return sums;
}

for (let seed = 1; seed <= 6; seed++) {
  test(`view ${seed}`, async ({ page, context }, info) => {
    const random = seeded(seed);
    await openPage(page, trace(...calls(random, 1, 0, 900), ...calls(random, 2, 100, 700)));
    const search = ["", "pa", ""][seed % 3];
    if (seed % 2) await button(page, "Equal steps").click();
    if (seed > 1) {
      const { x, y } = await page.locator(".chart canvas").boundingBox();
      await page.mouse.move(x + 60 + random(250), y + 10);
      await page.mouse.down();
      await page.mouse.move(x + 400 + random(300), y + 10, { steps: 2 });
      await page.mouse.up();
      await expect(button(page, "Clear range")).toBeVisible();
    }
    if (random(2)) await page.getByLabel("Filter tracks").fill("thread 2");
    if (seed > 3) await button(page, "Merged").click();
    await page.getByLabel("Search functions").fill(search);
    if (random(2)) await button(page, "Zoom in").click();

    const link = await shareLink(page);
    writeFileSync(info.outputPath("saved.html"), await exported(page, "HTML page"));
    const [shown, expected] = [await screen(page), await figures(page)];
    expect(Object.keys(expected).length).toBeGreaterThan(0);
    for (const address of [link, pathToFileURL(info.outputPath("saved.html")).href]) {
      const other = await context.newPage();
      await other.goto(address);
      await expect(other.locator("tbody tr").first()).toBeVisible();
      await expect.poll(() => screen(other)).toEqual(shown);
      await other.close();
    }

    const text = async (title) => String(await exported(page, title)).trim();
    const cells = async (title) =>
      (await text(title))
        .split("\n")
        .slice(1)
        .map((line) => line.split(","));
    expect(
      summed(
        (await cells("CSV of the functions")).map(([name, time]) => [name, Number(time)]),
        "",
      ),
    ).toEqual(expected);
    expect(
      summed(
        (await cells("CSV of the timeline")).map(([, start, end, name]) => [name, end - start]),
        search,
      ),
    ).toEqual(expected);
    expect(
      summed(
        [...(await text("Folded stacks")).matchAll(/(\w+) (\d+)$/gm)].map(([, name, time]) => [name, Number(time)]),
        search,
      ),
    ).toEqual(expected);
    expect(
      summed(
        JSON.parse(await text("JSON report")).functions.map(({ name, exclusive }) => [name, exclusive]),
        search,
      ),
    ).toEqual(expected);
    const svg = await text("SVG picture");
    for (const [name, time] of shown.rows) expect(svg).toContain(` ${name}: ${time}.`);
    const chrome = await text("Chrome trace JSON");
    await rendering(page, () => chooseFile(page, "again.json", chrome));
    expect(summed(Object.entries(await figures(page)), search)).toEqual(expected);
  });
}
