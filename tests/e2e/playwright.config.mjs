import { availableParallelism } from "node:os";
import { defineConfig } from "@playwright/test";
import { chromiumFlags, testBrowserPath } from "../../scripts/chromium.mjs";

export default defineConfig({
  outputDir: "../../target/test-results",
  fullyParallel: true,
  // One more than the cores, since a test also waits.
  workers: availableParallelism() + 1,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  use: {
    viewport: { width: 1400, height: 900 },
    launchOptions: { executablePath: testBrowserPath(), args: chromiumFlags },
  },
});
