// `npm run test:quick`: the Rust tests but for the few that count over thousands of cases, and the front end's lints.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setUp } from "./setup.mjs";
import { main, root, run } from "./tools.mjs";

const PROGRAMS = ["--lib", ...["cli", "properties", "reading", "real"].map((name) => `--test=${name}`)];
const SLOW = ["layouts::", "messy::"].map((name) => `--skip=${name}`);

await main(async () => {
  setUp();
  // The front end's types come from the wasm's. Those of the last build will do.
  if (!existsSync(join(root, "target/web/core.d.ts"))) await (await import("./wasm.mjs")).buildWasm("wasm-dev");
  run("npx", ["tsc"]);
  run("npx", ["biome", "lint", "--error-on-warnings"]);
  run("cargo", ["test", "--locked", "--quiet", ...PROGRAMS, "--", ...SLOW]);
});
