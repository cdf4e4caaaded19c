// Installs what a fresh clone lacks, and says plainly what it cannot install. It imports no package, since none
// may be there yet.
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { executable, onPath, output, root, run } from "./tools.mjs";

export const TARGET = "wasm32-unknown-unknown";

/** Returns the folder that holds wasm-bindgen and its test runner. */
export function setUp() {
  if (!onPath("cargo")) {
    throw new Error("Rust was not found. Install it with rustup (https://rustup.rs), then run this command again.");
  }
  installPackages();
  addTarget();
  return installBindgen();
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

/** The command must match the crate exactly. It is kept for each user, so that a second clone need not build it. */
function installBindgen() {
  const version = readFileSync(join(root, "Cargo.toml"), "utf8").match(/wasm-bindgen = \{ version = "=([^"]+)"/)[1];
  const found = onPath("wasm-bindgen");
  if (found && output(found, ["--version"]).split(" ")[1] === version) return join(found, "..");
  const cache = join(
    process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"),
    "exclusive-time",
    `wasm-bindgen-${version}`,
  );
  if (!existsSync(join(cache, "bin", executable("wasm-bindgen")))) {
    console.error(`Building wasm-bindgen ${version} into ${cache}. That takes a few minutes, once.`);
    // A debug build is ready sooner and is fast enough. With --locked its dependencies do not resolve.
    run("cargo", ["install", "wasm-bindgen-cli", "--version", version, "--debug", "--root", cache]);
  }
  return join(cache, "bin");
}
