// Someone else's site, for the element to be a guest in: a server with dist/ on it, and whatever a test adds.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { test as base, CLASSIC, DIST, expect } from "./support.mjs";

export const SCRIPT = '<script src="/exclusive-time.js" defer></script>';
export const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
export const TRACE = JSON.stringify({
  traceEvents: [
    { ph: "X", name: "main", pid: 1, tid: 1, ts: 0, dur: 7 },
    { ph: "X", name: "parse", pid: 1, tid: 1, ts: 2, dur: 4 },
  ],
});

export const tag = (attributes = "", log = CLASSIC) => `<exclusive-time ${attributes}>${log}</exclusive-time>`;
export const html = (body, head = SCRIPT) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
  <title>Host</title>${head}<body><main><h1>Host</h1>${body}</main>`;

/** Large enough for a worker. Its answer is `[3 * calls, 4 * calls]`. */
export const largeLog = (calls) =>
  Array.from({ length: calls }, (_, call) => CLASSIC.replace(/\d+$/gm, (tick) => 7 * call + Number(tick))).join("\n");

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".xml": "text/xml",
};

/** Serves a folder, and before it the contents in `files`, by path. */
export async function serve(folder) {
  const [files, headers] = [{}, {}];
  const server = createServer(async ({ url }, response) => {
    const path = new URL(url, "http://host").pathname.replace(/\/$/, "/index.html");
    const content = files[path] ?? (await readFile(new URL(`.${path}`, folder)).catch(() => undefined));
    if (content === undefined) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain", ...headers }).end(content);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, files, headers, close };
}

export const test = base.extend({
  host: async ({ page }, use) => {
    const server = await serve(DIST);
    const open = (body, head) => {
      server.files["/host.html"] = html(body, head);
      return page.goto(`${server.origin}/host.html`);
    };
    await use({ ...server, open });
    server.close();
  },
});

export const element = (page) => page.locator("exclusive-time");
export const frame = (page) => page.locator("[part=frame]");
export const report = (page) => element(page).evaluate(({ report }) => report);
export const renders = (page) => page.evaluate(() => window.renders);

export const setAttribute = (target, name, value) =>
  target.evaluate((node, [name, value]) => node.setAttribute(name, value), [name, value]);

/** How many of the chart's pixels have function 0's colour. */
export const painted = (within, colour = [0x62, 0xa8, 0xfa]) =>
  within.locator("canvas").evaluate((canvas, colour) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width || 1, canvas.height || 1);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += colour.every((part, index) => data[at + index] === part);
    return count;
  }, colour);

/** Both the frame and the bars, which are painted apart from it. */
export async function expectDrawn(within, theme = "light") {
  const [paper, bar] = theme === "dark" ? ["rgb(23, 27, 34)", [0x2b, 0x66, 0xc4]] : ["rgb(255, 255, 255)"];
  await expect(frame(within)).toHaveCSS("background-color", paper);
  await expect.poll(() => painted(within, bar)).toBeGreaterThan(200);
}
