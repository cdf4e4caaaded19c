// `npm test`: sets up, builds, and runs the Rust tests and the browser tests.
import { testBrowserPath } from "./chromium.mjs";
import { setUp } from "./setup.mjs";
import { main, run, start } from "./tools.mjs";

await main(async () => {
  // Looked for first, so that nobody waits for a build to learn that the browser is missing.
  testBrowserPath();
  setUp();
  // Side by side, since each has long stretches that keep only one core busy.
  await Promise.all([start(process.execPath, ["scripts/build.mjs"]), start("cargo", ["test", "--locked"])]);
  run("npx", ["playwright", "test", "--config=tests/e2e"]);
});
