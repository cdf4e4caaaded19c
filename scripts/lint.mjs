// `npm run lint`: formatting, lints, types, and the embedded script's size.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { TARGET } from "./setup.mjs";
import { main, pythonWith, root, run } from "./tools.mjs";

/** Well above what the script needs: it is there to catch an accident, such as a heavy dependency. */
const SIZE_ALARM = 700_000;
const PYTHON_TOOLS = ["mypy==2.5.0", "ruff==0.17.8"];

await main(() => {
  // The front end's types come from the wasm's.
  run(process.execPath, ["scripts/build.mjs"]);
  const clippy = (...args) => run("cargo", ["clippy", "--quiet", ...args, "--", "--deny=warnings"]);
  for (const manifest of ["Cargo.toml", ".fuzz/Cargo.toml"])
    run("cargo", ["fmt", "--check", `--manifest-path=${manifest}`]);
  for (const features of [[], ["--all-features"], ["--no-default-features"]])
    clippy("--locked", "--all-targets", ...features);
  clippy("--locked", "--all-targets", `--target=${TARGET}`, "--no-default-features", "--features=wasm");
  clippy("--manifest-path=.fuzz/Cargo.toml", "--all-targets");
  run("npx", ["biome", "ci", "--error-on-warnings"]);
  run("npx", ["tsc"]);
  const python = pythonWith("python-tools", PYTHON_TOOLS);
  run(python, ["-m", "ruff", "format", "--check", "--no-cache"]);
  run(python, ["-m", "ruff", "check", "--no-cache"]);
  run(python, ["-m", "mypy", "--strict", "--cache-dir=target/mypy", "www/python"]);

  const size = gzipSync(readFileSync(join(root, "dist/exclusive-time.js"))).length;
  console.log(`dist/exclusive-time.js is ${size} bytes gzipped.`);
  if (size > SIZE_ALARM) throw new Error(`That is over ${SIZE_ALARM}. Find out what made it grow.`);
});
