// `npm test`: sets up, builds, and runs the Rust tests, the wasm's tests in a browser, and the browser tests.
import { join } from "node:path";
import { chromiumPath } from "./chromium.mjs";
import { setUp, TARGET } from "./setup.mjs";
import { executable, main, run } from "./tools.mjs";

await main(() => {
  // Looked for first, so that nobody waits for a build to learn that the browser is missing.
  chromiumPath();
  const bindgen = setUp();
  run(process.execPath, ["scripts/build.mjs"]);
  run("cargo", ["test", "--locked"]);

  const runner = [
    process.execPath,
    "scripts/run-wasm-tests.mjs",
    join(bindgen, executable("wasm-bindgen-test-runner")),
  ];
  const wasm = [`--target=${TARGET}`, `--config=target.${TARGET}.runner=${JSON.stringify(runner)}`];
  run("cargo", ["test", "--locked", ...wasm, "--no-default-features", "--features=wasm", "--test=web"]);

  run("npx", ["playwright", "test", "--config=tests/e2e"]);
});
