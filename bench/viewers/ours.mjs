import assert from "node:assert/strict";
import { checkArray, checkTable } from "../answers.mjs";
import { buildCli } from "../install.mjs";
import { inRepo } from "../paths.mjs";

const RENDER = "exclusive-time:render";

export const cli = { name: "exclusive-time CLI", build: buildCli };

export const ours = {
  name: "exclusive-time",
  folder: () => inRepo("dist"),
  fileInput: 'input[type="file"]',
  textBox: '[role="textbox"][aria-label="Log"]',
  chart: ".chart canvas",

  /** Waits for the opening example, whose chart must not be taken for the trace's. */
  async open(page, origin) {
    await page.addInitScript((type) => document.addEventListener(type, () => (window.hasOpened = true)), RENDER);
    const response = await page.goto(origin);
    if (!response.ok()) throw new Error("there is no page: run `npm run build`");
    await page.waitForFunction(() => window.hasOpened);
  },

  watchPaint: (page) =>
    page.evaluateHandle(
      (type) => ({
        // As for the peers, the first task after the frame.
        painted: new Promise((done) => document.addEventListener(type, done)).then(() =>
          scheduler.postTask(() => performance.now(), { priority: "user-blocking" }),
        ),
      }),
      RENDER,
    ),

  async check(page, trace) {
    if (trace.truth.cause)
      return assert((await page.textContent(".answer")).includes(trace.truth.cause), "wrong cause");
    if (trace.spelling.hasIds) return checkArray(await page.textContent('output[aria-label="Exclusive time"]'), trace);
    const rows = await page.$$eval("table.functions tbody tr[data-exclusive]", (rows) =>
      // A name's file or service follows it after a space.
      rows.map((row) => ({
        name: row.querySelector("th").textContent.split(" ")[0],
        exclusive: +row.dataset.exclusive,
      })),
    );
    checkTable(rows, trace);
  },
};

/** The page opens on requests where a file has them. The element draws the whole timeline. */
export const element = {
  ...ours,
  name: "exclusive-time, the element's timeline",
  folder: () => inRepo(""),
  open: (page, origin) => page.goto(`${origin}/bench/viewers/element.html`),
  check: undefined,
};
