// `npm test`: sets up, builds, and runs the Rust tests, the wasm's tests in a browser, and the browser tests.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromedriverPath, chromiumFlags, chromiumPath } from "./chromium.mjs";
import { setUp, TARGET } from "./setup.mjs";
import { executable, main, root, run } from "./tools.mjs";

await main(() => {
  // Looked for first, so that nobody waits for a build to learn that the browser is missing.
  const [binary, driver] = [chromiumPath(), chromedriverPath()];
  const bindgen = setUp();
  run(process.execPath, ["scripts/build.mjs"]);
  run("cargo", ["test", "--locked"]);

  const settings = join(root, "target/webdriver.json");
  mkdirSync(join(root, "target"), { recursive: true });
  writeFileSync(settings, JSON.stringify({ "goog:chromeOptions": { binary, args: chromiumFlags } }));
  const env = {
    ...process.env,
    CHROMEDRIVER: driver,
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: settings,
    WASM_BINDGEN_TEST_TIMEOUT: "120",
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER: join(bindgen, executable("wasm-bindgen-test-runner")),
  };
  run(
    "cargo",
    ["test", "--locked", `--target=${TARGET}`, "--no-default-features", "--features=wasm-full", "--test=web"],
    { env },
  );

  run("npx", ["playwright", "test", "--config=tests/e2e"]);
});
