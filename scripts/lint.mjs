// `npm run lint`: formatting, lints, types, and the embedded script's size.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { setUp, TARGET } from "./setup.mjs";
import { main, pythonWith, root, run } from "./tools.mjs";

/** Gzipped, and just above what each is. Pay for new code by removing some, and never by raising these. */
const SIZE_ALARMS = { "exclusive-time.js": 618_000, "exclusive-time.lazy.js": 1_500 };
const PYTHON_TOOLS = ["mypy==2.5.0", "ruff==0.17.8"];

await main(async () => {
  // The front end's types come from the wasm's.
  setUp();
  const [{ buildWasm }, { bundleScripts }] = await Promise.all([import("./wasm.mjs"), import("./bundle.mjs")]);
  await buildWasm("wasm");
  // Apart from dist/, which tests may be reading.
  await bundleScripts(join(root, "target/lint"));
  const clippy = (...args) =>
    run("cargo", ["clippy", "--quiet", "--target-dir=target/clippy", ...args, "--", "--deny=warnings"]);
  for (const manifest of ["Cargo.toml", ".fuzz/Cargo.toml", "scripts/.bindgen/Cargo.toml"])
    run("cargo", ["fmt", "--check", `--manifest-path=${manifest}`]);
  for (const features of [[], ["--all-features"], ["--no-default-features"]])
    clippy("--locked", "--all-targets", ...features);
  clippy("--locked", `--target=${TARGET}`, "--no-default-features", "--features=wasm");
  clippy("--manifest-path=.fuzz/Cargo.toml", "--all-targets");
  clippy("--manifest-path=scripts/.bindgen/Cargo.toml", "--locked");
  run("npx", ["biome", "ci", "--error-on-warnings"]);
  run("npx", ["tsc"]);
  const python = pythonWith("python-tools", PYTHON_TOOLS);
  run(python, ["-m", "ruff", "format", "--check", "--no-cache"]);
  run(python, ["-m", "ruff", "check", "--no-cache"]);
  const mypy = (...args) => run(python, ["-m", "mypy", "--strict", "--cache-dir=target/mypy", ...args]);
  mypy("www/python");
  // These import their site generators.
  mypy("www/sites", "--ignore-missing-imports");

  for (const [name, alarm] of Object.entries(SIZE_ALARMS)) {
    const size = gzipSync(readFileSync(join(root, "target/lint", name))).length;
    console.log(`${name} is ${size} bytes gzipped.`);
    if (size > alarm) throw new Error(`That is over ${alarm}. Find out what made it grow.`);
  }
});
