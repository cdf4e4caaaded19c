// `npm run lint`: formatting, lints, types, and the embedded script's size.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { TARGET } from "./setup.mjs";
import { main, root, run } from "./tools.mjs";

const BUDGET = 120_000;

await main(() => {
  // The front end's types come from the wasm's.
  run(process.execPath, ["scripts/build.mjs"]);
  const clippy = (...args) => run("cargo", ["clippy", "--quiet", ...args, "--", "--deny=warnings"]);
  for (const manifest of ["Cargo.toml", ".fuzz/Cargo.toml"])
    run("cargo", ["fmt", "--check", `--manifest-path=${manifest}`]);
  clippy("--locked", "--all-targets", "--all-features");
  clippy("--locked", "--all-targets", `--target=${TARGET}`, "--no-default-features", "--features=wasm-full");
  clippy("--locked", `--target=${TARGET}`, "--no-default-features", "--features=wasm");
  clippy("--manifest-path=.fuzz/Cargo.toml", "--all-targets");
  run("npx", ["biome", "ci", "--error-on-warnings"]);
  run("npx", ["tsc"]);

  const size = gzipSync(readFileSync(join(root, "dist/exclusive-time.js"))).length;
  console.log(`dist/exclusive-time.js is ${size} bytes gzipped, of ${BUDGET} allowed.`);
  if (size > BUDGET) throw new Error("The embedded script is over its budget.");
});
