// Cargo's runner for wasm-bindgen-test: node run-wasm-tests.mjs TEST_RUNNER TESTS.wasm
// wasm-bindgen's own headless mode needs ChromeDriver as well. So it only serves the tests, and Playwright opens them.
import { spawn } from "node:child_process";
import { chromium } from "@playwright/test";
import { chromiumFlags, chromiumPath } from "./chromium.mjs";
import { main } from "./tools.mjs";

async function addressOf(server) {
  let printed = "";
  for await (const text of server.stdout.iterator({ destroyOnReturn: false })) {
    printed += text;
    const [, address] = printed.match(/(http:\S+)\s/) ?? [];
    if (address) return address;
  }
  throw new Error(`The tests were not served. ${printed}`);
}

await main(async () => {
  const [runner, ...args] = process.argv.slice(2);
  const env = { ...process.env, NO_HEADLESS: "1", WASM_BINDGEN_TEST_ADDRESS: "127.0.0.1:0" };
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: chromiumFlags });
  const server = spawn(runner, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const page = await browser.newPage();
    await page.goto(await addressOf(server));
    const output = await page.locator("#output", { hasText: "test result:" }).textContent({ timeout: 120_000 });
    console.log(output);
    if (!output.includes("test result: ok")) throw new Error("The wasm's tests failed.");
  } finally {
    server.kill();
    await browser.close();
  }
});
