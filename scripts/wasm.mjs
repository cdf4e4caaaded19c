// Builds the wasm and its JavaScript glue into target/web/.
import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { TARGET } from "./setup.mjs";
import { executable, root, run } from "./tools.mjs";

export const webFile = (name) => join(root, "target/web", name);

export function buildWasm(bindgenFolder) {
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const flags = [
    // Every browser that can show the page has these instructions, and byte searches use them.
    "-Ctarget-feature=+simd128",
    // Optimizing for size reads JSON a third slower. This is smaller still, since the hot paths ask to be inlined.
    ...["-inline-threshold=15", "-inlinehint-threshold=50", "-unroll-runtime=false"].map((one) => `-Cllvm-args=${one}`),
    "-Cno-vectorize-loops",
    "-Cno-vectorize-slp",
    // Panic messages would otherwise carry the builder's home folder.
    `--remap-path-prefix=${join(cargoHome, "registry", "src")}=`,
  ];
  const options = ["--lib", "--crate-type=cdylib", "--no-default-features", "--features=wasm", "--profile=wasm"];
  run("cargo", ["rustc", ...options, "--locked", "--quiet", `--target=${TARGET}`, "--target-dir=target"], {
    env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
  });

  const compiled = join(root, "target", TARGET, "wasm/exclusive_time.wasm");
  const bindgen = (...args) =>
    run(join(bindgenFolder, executable("wasm-bindgen")), [compiled, "--out-dir", webFile(""), ...args]);
  bindgen("--target=web", "--out-name=types");
  bindgen("--target=no-modules", "--out-name=raw", "--no-typescript", "--remove-name-section");

  // As a function, the glue can be run afresh, which is how a trapped instance gets replaced. It is always handed its
  // module, so it is kept from looking for one beside the current script.
  const raw = readFileSync(webFile("raw.js"));
  const glue = `export default function () {\nconst document = undefined;\n${raw}\nreturn wasm_bindgen;\n}\n`;
  writeFileSync(webFile("glue.js"), glue);
  // Compressed before base64, it grows by only 1% on the wire. The other way round it would grow by a third.
  const packed = gzipSync(readFileSync(webFile("raw_bg.wasm")), { level: 9 }).toString("base64");
  writeFileSync(webFile("packed.js"), `export default "${packed}";\n`);
}
