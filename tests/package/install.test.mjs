// `npm run test:package`: lints the packages, and installs them outside the checkout in all four ways.
// dist/ must be built. The two git installs get what is committed.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { executable, onPath, output, root, run } from "../../scripts/tools.mjs";

const LOGS = ["0:start:0", "1:start:2", "1:end:5", "0:end:6"];
const REPOSITORY = pathToFileURL(root).href.replace(/\/$/, "");
/** How well the code is optimized is not in question here, and that takes most of a build's time. */
const UNOPTIMIZED = {
  CARGO_PROFILE_WASM_OPT_LEVEL: "0",
  CARGO_PROFILE_WASM_LTO: "off",
  CARGO_PROFILE_DEV_DEBUG: "false",
};
const env = { ...process.env, ...UNOPTIMIZED };
const TARGET_DIR = `--target-dir=${join(root, "target/install")}`;
const outside = mkdtempSync(join(tmpdir(), "exclusive-time-"));
let tarball;

before(() => {
  tarball = join(outside, output("npm", ["pack", "--ignore-scripts", "--silent", `--pack-destination=${outside}`]));
});
after(() => rmSync(outside, { recursive: true, force: true }));

function folder(name) {
  mkdirSync(join(outside, name));
  return join(outside, name);
}

function checkNpmInstall(cwd, source, env) {
  writeFileSync(join(cwd, "package.json"), "{}");
  run("npm", ["install", "--no-audit", "--no-fund", source], { cwd, env });
  const job = `
    import { exclusiveTime } from "exclusive-time";
    import "exclusive-time/element";
    import "exclusive-time/remark";
    console.log(JSON.stringify(await exclusiveTime(2, ${JSON.stringify(LOGS)})));`;
  assert.equal(output("node", ["--input-type=module", "--eval", job], { cwd, env }), "[3,4]");
  for (const file of ["index.html", "exclusive-time.js", "exclusive-time.lazy.js"]) {
    assert(existsSync(join(cwd, "node_modules/exclusive-time/dist", file)), `${file} is missing`);
  }
}

function checkCargoInstall(cwd, ...options) {
  run("cargo", ["install", "--quiet", ...options, `--root=${cwd}`], { cwd, env });
  writeFileSync(join(cwd, "calls.log"), LOGS.join("\n"));
  assert.equal(output(join(cwd, "bin", executable("exclusive-time")), ["calls.log"], { cwd }), "[3,4]");
}

test("publint", () => {
  run("npx", ["publint", "run", tarball, "--strict"]);
});

test("the types are right", () => {
  run("npx", ["attw", tarball, "--profile=esm-only", "--entrypoints", ".", "./element", "./remark"]);
});

test("npm install of the tarball, with no Rust", () => {
  // Rust may share its folder with Node and the shell, so the PATH is made of just those.
  const bin = folder("bin");
  for (const name of ["node", "npm", "sh"]) symlinkSync(onPath(name), join(bin, name));
  checkNpmInstall(folder("tarball"), tarball, { ...process.env, PATH: bin });
});

test("npm install from git", () => checkNpmInstall(folder("npm-git"), `git+${REPOSITORY}`, env));

test("cargo package", () => {
  run("cargo", ["package", "--quiet", "--allow-dirty", TARGET_DIR], { env });
});

// It shares the release build in target/.
test("cargo install from a path", () => checkCargoInstall(folder("cargo-path"), "--path", root, "--locked"));

test("cargo install from git", () => {
  // Cargo would take the packaged crate's build for its own.
  run("cargo", ["clean", "--quiet", "--package=exclusive-time", TARGET_DIR], { env });
  checkCargoInstall(folder("cargo-git"), "--git", REPOSITORY, "--debug", TARGET_DIR);
});
