// Builds the wasm and its JavaScript glue into target/web/.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { transform } from "esbuild";
import { TARGET } from "./setup.mjs";
import { executable, root, run, start } from "./tools.mjs";

export const webFile = (name) => join(root, "target/web", name);
/** It is kept for each user, so that a second clone need not build it. */
const BINDGEN = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "exclusive-time/bindgen");

/** `profile` is one of Cargo.toml's: `wasm` to ship, or `wasm-dev` to be ready soon. */
export async function buildWasm(profile) {
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const llvm = (options) => options.split(" ").map((one) => `-Cllvm-args=${one}`);
  const flags = [
    // Every browser that can show the page has these instructions, and byte searches use them.
    "-Ctarget-feature=+simd128",
    // Only what asks to be inlined is. That is 25 kB less than optimizing for speed, and reads nearly as fast.
    // `opt-level = "z"` ignores the asking: it saves 15 kB more, and reads an app log a quarter slower.
    ...llvm("-inline-threshold=5 -inlinehint-threshold=50"),
    // These passes copy code, above all that of loops, which costs 16 kB and reads no faster.
    ...llvm("-disable-lsr -disable-licm-promotion -disable-machine-licm -rotation-max-header-size=0"),
    ...llvm("-disable-tail-duplicate -disable-early-taildup -tail-dup-placement=false"),
    ...llvm("-unroll-full-max-count=0 -unroll-peel-max-count=0 -enable-pre=false -enable-load-pre=false"),
    "-Cno-vectorize-loops",
    "-Cno-vectorize-slp",
    // Panic messages would otherwise carry the builder's home folder.
    `--remap-path-prefix=${join(cargoHome, "registry", "src")}=`,
  ];
  const options = ["--lib", "--crate-type=cdylib", "--no-default-features", "--features=wasm", `--profile=${profile}`];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  const cargo = (args, options) => start("cargo", [...args, "--locked", "--quiet"], options);
  if (!existsSync(webFile(""))) console.error("Compiling the WebAssembly. The first time, that takes a minute or two.");
  // Side by side, since the wasm's last step keeps only one core busy. Cargo locks a folder, so each has its own.
  await Promise.all([
    cargo(["rustc", ...options, `--target=${TARGET}`, "--target-dir=target/wasm"], { env }),
    cargo(["build", "--manifest-path=scripts/.bindgen/Cargo.toml", `--target-dir=${BINDGEN}`]),
  ]);

  const compiled = join(root, "target/wasm", TARGET, profile, "exclusive_time.wasm");
  const stamp = [compiled, join(root, "scripts/wasm.mjs")]
    .map((file) => `${file} ${statSync(file).mtimeMs}\n`)
    .join("");
  if (existsSync(webFile("stamp")) && readFileSync(webFile("stamp"), "utf8") === stamp) return;
  const isShipped = profile === "wasm";
  mkdirSync(webFile(""), { recursive: true });
  const [bindgen, wasm] = [join(BINDGEN, "debug", executable("bindgen")), webFile("core_bg.wasm")];
  run(bindgen, ["glue", compiled, webFile("")]);
  if (isShipped) {
    // More inlining would make unlike what gzip finds alike.
    const inlining = ["--flexible-inline-max-function-size=0", "--one-caller-inline-max-function-size=20"];
    run("npx", ["wasm-opt", "-O2", ...inlining, wasm, "--output", wasm]);
    run(bindgen, ["pack", wasm]);
  }

  // As a function, the glue can be run afresh, which is how a trapped instance gets replaced. It is always handed its
  // module, so it needs no address to look for one at.
  const asValue = { format: "iife", globalName: "core", define: { "import.meta.url": '""' } };
  const { code } = await transform(readFileSync(webFile("core.js")), asValue);
  writeFileSync(webFile("glue.js"), `export default function () {\n${code}\nreturn core;\n}\n`);
  // Compressed before base64, it grows by only 1% on the wire. The other way round it would grow by a third.
  const gzip = isShipped ? readFileSync(webFile("core_bg.wasm.gz")) : gzipSync(readFileSync(wasm));
  writeFileSync(webFile("packed.js"), `export default "${gzip.toString("base64")}";\n`);
  writeFileSync(webFile("stamp"), stamp);
}
