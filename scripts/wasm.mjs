// Builds the two wasm modules, each with its JavaScript glue, into target/web/.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { compress } from "lzma1";
import { TARGET } from "./setup.mjs";
import { executable, root, run } from "./tools.mjs";

/** The full wasm is built for speed, and the lean one for size. */
export const BUILDS = {
  full: { feature: "wasm-full", profile: "release" },
  lean: { feature: "wasm", profile: "small" },
};

export const webFolder = (build) => join(root, "target/web", build);

export async function buildWasm(build, bindgenFolder) {
  const { feature, profile } = BUILDS[build];
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const options = [
    "--lib",
    "--crate-type=cdylib",
    "--no-default-features",
    `--features=${feature}`,
    `--profile=${profile}`,
  ];
  run("cargo", ["rustc", ...options, "--locked", "--quiet", `--target=${TARGET}`, "--target-dir=target"], {
    // Panic messages would otherwise carry the builder's home folder.
    env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: `--remap-path-prefix=${join(cargoHome, "registry", "src")}=` },
  });

  const folder = webFolder(build);
  const file = (name) => join(folder, name);
  const compiled = join(root, "target", TARGET, profile, "exclusive_time.wasm");
  const stamp = createHash("sha256")
    .update(readFileSync(compiled))
    .update(["wasm.mjs", "shrink.mjs"].map((script) => readFileSync(join(root, "scripts", script))).join())
    .digest("hex");
  if (existsSync(file("stamp")) && readFileSync(file("stamp"), "utf8") === stamp) return;

  mkdirSync(folder, { recursive: true });
  const bindgen = (...args) =>
    run(join(bindgenFolder, executable("wasm-bindgen")), [compiled, "--out-dir", folder, ...args]);
  bindgen("--target=web", "--out-name=types");
  const stripped = build === "lean" ? [] : ["--remove-name-section"];
  bindgen("--target=no-modules", "--out-name=raw", "--no-typescript", "--remove-producers-section", ...stripped);
  const raw = readFileSync(file("raw_bg.wasm"));
  const wasm = build === "lean" ? (await import("./shrink.mjs")).shrink(raw) : raw;

  // As a function, the glue can be run afresh, which is how a trapped instance gets replaced. It is always handed its
  // module, so it is kept from looking for one beside the current script.
  const glue = `export default function () {\nconst document = undefined;\n${readFileSync(file("raw.js"))}\nreturn wasm_bindgen;\n}\n`;
  writeFileSync(file("glue.js"), glue);
  // Compressed before base64, it grows by only 1% on the wire. The other way round it would grow by a third.
  const packed = Buffer.from(compress(wasm, 9)).toString("base64");
  writeFileSync(file("packed.js"), `export const isLean = ${build === "lean"};\nexport default "${packed}";\n`);
  writeFileSync(file("stamp"), stamp);
}
