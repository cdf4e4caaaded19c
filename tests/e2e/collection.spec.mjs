// A garbage collection may come at any moment of a reading. Here one comes at the worst.
import { chromiumFlags, chromiumPath } from "../../scripts/chromium.mjs";
import { element, tag, test } from "./host.mjs";
import { array, expect } from "./support.mjs";

test.use({ launchOptions: { executablePath: chromiumPath(), args: [...chromiumFlags, "--js-flags=--expose-gc"] } });

test("a log is read to its end though garbage is collected while each read waits", async ({ page, host }) => {
  await page.addInitScript(() => {
    const { read } = ReadableStreamBYOBReader.prototype;
    ReadableStreamBYOBReader.prototype.read = function (buffer) {
      gc({ type: "major", execution: "async" });
      return read.call(this, buffer);
    };
  });
  await host.open(tag());
  for (let end = 1; end <= 20; end++) {
    await element(page).evaluate((node, log) => Object.assign(node, { log }), `0:start:0 0:end:${end}`);
    await expect(array(page)).toHaveText(`[${end + 1}]`);
  }
});
