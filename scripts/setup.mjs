// Installs what a fresh clone lacks, and says plainly what it cannot install. It imports no package, since none
// may be there yet.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { onPath, output, root, run } from "./tools.mjs";

export const TARGET = "wasm32-unknown-unknown";

export function setUp() {
  if (!onPath("cargo")) {
    throw new Error("Rust was not found. Install it with rustup (https://rustup.rs), then run this command again.");
  }
  installPackages();
  addTarget();
}

function installPackages() {
  const [lock, installed] = ["package-lock.json", "node_modules/.package-lock.json"].map((file) => join(root, file));
  const isCurrent = existsSync(installed) && statSync(installed).mtimeMs >= statSync(lock).mtimeMs;
  // Within `npm install`, which runs the build as `prepare`, the packages have only just been put in place.
  if (isCurrent || (process.env.npm_lifecycle_event === "prepare" && existsSync(join(root, "node_modules/esbuild"))))
    return;
  run("npm", ["ci", "--ignore-scripts", "--include=dev", "--no-dry-run"]);
}

function addTarget() {
  if (existsSync(output("rustc", ["--print", "target-libdir", "--target", TARGET]))) return;
  if (!onPath("rustup")) throw new Error(`Rust lacks the ${TARGET} target. Install that, or use rustup.`);
  run("rustup", ["target", "add", TARGET]);
}
