// `npm run test:sites`: builds the manual, and each generator's sites with the real generator, and tests them in the
// browser. One site has plain blocks that the script finds, and one in light/ has them drawn by the build.
// Name some generators to do just those. dist/ must be built.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { withCommand } from "../../scripts/command.mjs";
import { executable, main, onPath, output, pythonWith, root, run } from "../../scripts/tools.mjs";

const MDBOOK = "0.5.2";
const source = (...path) => join(root, "tests/sites", ...path);
const work = (...path) => join(root, "target/sites", ...path);

const [SCRIPT, LAZY] = ["exclusive-time.js", "exclusive-time.lazy.js"];

/** The command that builds a site into `out`, its first page, and where docs/embedding.md puts the files of dist/. */
const GENERATORS = {
  mdbook: {
    command: () => [mdbook(), "build", "--dest-dir", "out"],
    page: "src/index.md",
    plain: { [SCRIPT]: "." },
    light: { [SCRIPT]: "src", [LAZY]: "." },
  },
  mkdocs: {
    command: () => [python(), "-m", "mkdocs", "build", "--strict", "--site-dir", "out"],
    page: "docs/index.md",
    plain: { [SCRIPT]: "docs" },
    light: { [SCRIPT]: "docs", [LAZY]: "docs", "exclusive_time_mkdocs.py": "." },
  },
  sphinx: {
    command: () => [python(), "-m", "sphinx", "--quiet", "--fail-on-warning", ".", "out"],
    page: "index.md",
    plain: { [SCRIPT]: "_static" },
    light: { [SCRIPT]: "_static", [LAZY]: "_static", "exclusive_time_sphinx.py": "." },
  },
  docusaurus: {
    command: () => [process.execPath, docusaurus(), "build", "--out-dir", "out", "--no-minify"],
    page: "docs/index.md",
    served: "static",
    plain: { [SCRIPT]: "static" },
    light: { [SCRIPT]: "static", [LAZY]: "static" },
  },
};

function build(name, env) {
  const { command, page, served, ...kinds } = GENERATORS[name];
  const [program, ...args] = command();
  for (const [kind, files] of Object.entries(kinds)) {
    const cwd = work(`${name}-${kind}`);
    rmSync(cwd, { recursive: true, force: true });
    cpSync(kind === "light" ? source("light", name) : source(name), cwd, { recursive: true });
    for (const [file, folder] of Object.entries(files)) cpSync(join(root, "dist", file), join(cwd, folder, file));
    if (kind === "light") {
      writeLongPage(join(cwd, dirname(page)), served && join(cwd, served));
      cpSync(source("light/broken.md"), join(cwd, page));
      const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
      assert(status && `${stdout}${stderr}`.includes("index.md:5: "), `${name} took a broken log:\n${stdout}${stderr}`);
      cpSync(source("light/page.md"), join(cwd, page));
    }
    run(program, args, { cwd, env });
  }
}

/** A page whose log is too long to go into it. That lies beside it, unless only the folder `served` is published. */
function writeLongPage(folder, served) {
  const block = `\`\`\`exclusive-time\n# src=${served ? "/" : ""}long.log\n\`\`\``;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "long.md"), `---\norphan: true\n---\n\n# Long\n\n${block}\n`);
  const calls = Array.from({ length: 400 }, (_, at) => `0:start:${at}\n0:end:${at}\n`);
  writeFileSync(join(served ?? folder, "long.log"), calls.join(""));
}

/** Installs a tool, unless `wanted` is what it was last installed from. */
function install(name, wanted, act) {
  const stamp = work(`${name}.stamp`);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  mkdirSync(work(), { recursive: true });
  act();
  writeFileSync(stamp, wanted);
}

function mdbook() {
  const found = onPath("mdbook");
  if (found && output(found, ["--version"]).includes(" v0.5.")) return found;
  install("mdbook", MDBOOK, () => {
    // Compiling it takes minutes, even as a debug build.
    if (onPath("micromamba"))
      run("micromamba", ["create", "-qy", "--prefix", work("tools"), "--channel=conda-forge", `mdbook=${MDBOOK}`]);
    else
      run("cargo", [
        "install",
        "mdbook",
        "--version",
        MDBOOK,
        "--debug",
        "--no-default-features",
        "--root",
        work("tools"),
      ]);
  });
  return work("tools/bin", executable("mdbook"));
}

const python = () => pythonWith("python-sites", ["--requirement", source("requirements.txt")]);

/** Its packages go in the folder above the sites, where they outlive a rebuild. */
function docusaurus() {
  install("docusaurus", readFileSync(source("docusaurus/package-lock.json"), "utf8"), () => {
    for (const file of ["package.json", "package-lock.json"]) cpSync(source("docusaurus", file), work(file));
    run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: work() });
  });
  for (const part of ["package.json", "dist"])
    cpSync(join(root, part), work("node_modules/exclusive-time", part), { recursive: true });
  return work("node_modules/@docusaurus/core/bin/docusaurus.mjs");
}

await main(() => {
  const all = ["manual", ...Object.keys(GENERATORS)];
  const names = process.argv.length > 2 ? process.argv.slice(2) : all;
  if (!names.every((name) => all.includes(name))) throw new Error(`The sites are ${all.join(", ")}.`);
  if (names.includes("manual")) run(process.execPath, ["scripts/site.mjs"]);
  const env = withCommand();
  for (const name of names.filter((name) => name !== "manual")) build(name, env);
  run("npx", ["playwright", "test", "-c", "tests/sites", ...names.map((name) => `--project=${name}`)]);
});
