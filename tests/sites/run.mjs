// `npm run test:sites`: builds each site here with its real generator, in target/sites/, and tests it in the browser.
// Name some of them to do just those. dist/ must be built.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { executable, main, onPath, output, root, run } from "../../scripts/tools.mjs";

const MDBOOK = "0.5.4";
const source = (...path) => join(root, "tests/sites", ...path);
const work = (...path) => join(root, "target/sites", ...path);

/** Each puts the scripts where docs/embedding.md says, and builds the site in `cwd` into its folder `out`. */
const BUILDERS = {
  mdbook(cwd) {
    copyScripts(cwd, join(cwd, "src"));
    run(mdbook(), ["build", "--dest-dir", "out"], { cwd });
  },
  mkdocs(cwd) {
    copyScripts(join(cwd, "docs"));
    run(python(), ["-m", "mkdocs", "build", "--strict", "--site-dir", "out"], { cwd });
  },
  sphinx(cwd) {
    copyScripts(join(cwd, "_static"));
    run(python(), ["-m", "sphinx", "--quiet", "--fail-on-warning", ".", "out"], { cwd });
  },
  docusaurus(cwd) {
    copyScripts(join(cwd, "static"));
    for (const part of ["package.json", "dist"]) {
      cpSync(join(root, part), join(cwd, "node_modules/exclusive-time", part), { recursive: true });
    }
    run(process.execPath, [docusaurus(), "build", "--out-dir", "out", "--no-minify"], { cwd });
  },
};

function copyScripts(folder, folderOfFull = folder) {
  cpSync(join(root, "dist/exclusive-time.js"), join(folder, "exclusive-time.js"));
  cpSync(join(root, "dist/exclusive-time.full.js"), join(folderOfFull, "exclusive-time.full.js"));
}

/** Installs a tool, unless `wanted` is what it was last installed from. */
function install(name, wanted, act) {
  const stamp = work(`${name}.stamp`);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  act();
  writeFileSync(stamp, wanted);
}

function mdbook() {
  const found = onPath("mdbook");
  if (found && output(found, ["--version"]).includes(" v0.5.")) return found;
  // A debug build is ready sooner and is fast enough.
  const options = ["--version", MDBOOK, "--debug", "--no-default-features", "--root", work("tools")];
  install("mdbook", MDBOOK, () => run("cargo", ["install", "mdbook", ...options]));
  return work("tools/bin", executable("mdbook"));
}

function python() {
  const path = work("python", process.platform === "win32" ? "Scripts" : "bin", executable("python"));
  install("python", readFileSync(source("requirements.txt"), "utf8"), () => {
    run("python3", ["-m", "venv", work("python")]);
    run(path, ["-m", "pip", "install", "--quiet", "--requirement", source("requirements.txt")]);
  });
  return path;
}

/** Its packages go in the folder above the sites, where they outlive a rebuild. */
function docusaurus() {
  install("docusaurus", readFileSync(source("docusaurus/package-lock.json"), "utf8"), () => {
    for (const file of ["package.json", "package-lock.json"]) cpSync(source("docusaurus", file), work(file));
    run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: work() });
  });
  return work("node_modules/@docusaurus/core/bin/docusaurus.mjs");
}

await main(() => {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BUILDERS);
  for (const name of names) {
    if (!Object.hasOwn(BUILDERS, name)) throw new Error(`The sites are ${Object.keys(BUILDERS).join(", ")}.`);
    rmSync(work(name), { recursive: true, force: true });
    cpSync(source(name), work(name), { recursive: true });
    BUILDERS[name](work(name));
  }
  run("npx", ["playwright", "test", "-c", "tests/sites", ...names.map((name) => `--project=${name}`)]);
});
