// `npm run test:sites`: builds the manual, and each site here with its real generator, and tests them in the browser.
// Name some of them to do just those. dist/ must be built.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { executable, main, onPath, output, pythonWith, root, run } from "../../scripts/tools.mjs";

const MDBOOK = "0.5.4";
const source = (...path) => join(root, "tests/sites", ...path);
const work = (...path) => join(root, "target/sites", ...path);

/** Each puts the scripts where docs/embedding.md says, and builds the site in `cwd` into its folder `out`. */
const BUILDERS = {
  mdbook(cwd) {
    copyScript(cwd);
    run(mdbook(), ["build", "--dest-dir", "out"], { cwd });
  },
  mkdocs(cwd) {
    copyScript(join(cwd, "docs"));
    run(python(), ["-m", "mkdocs", "build", "--strict", "--site-dir", "out"], { cwd });
  },
  sphinx(cwd) {
    copyScript(join(cwd, "_static"));
    run(python(), ["-m", "sphinx", "--quiet", "--fail-on-warning", ".", "out"], { cwd });
  },
  docusaurus(cwd) {
    copyScript(join(cwd, "static"));
    for (const part of ["package.json", "dist"]) {
      cpSync(join(root, part), join(cwd, "node_modules/exclusive-time", part), { recursive: true });
    }
    run(process.execPath, [docusaurus(), "build", "--out-dir", "out", "--no-minify"], { cwd });
  },
};

function copyScript(folder) {
  cpSync(join(root, "dist/exclusive-time.js"), join(folder, "exclusive-time.js"));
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

const python = () => pythonWith("python-sites", ["--requirement", source("requirements.txt")]);

/** Its packages go in the folder above the sites, where they outlive a rebuild. */
function docusaurus() {
  install("docusaurus", readFileSync(source("docusaurus/package-lock.json"), "utf8"), () => {
    for (const file of ["package.json", "package-lock.json"]) cpSync(source("docusaurus", file), work(file));
    run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: work() });
  });
  return work("node_modules/@docusaurus/core/bin/docusaurus.mjs");
}

await main(() => {
  const all = ["manual", ...Object.keys(BUILDERS)];
  const names = process.argv.length > 2 ? process.argv.slice(2) : all;
  if (!names.every((name) => all.includes(name))) throw new Error(`The sites are ${all.join(", ")}.`);
  if (names.includes("manual")) run(process.execPath, ["scripts/site.mjs"]);
  for (const name of names.filter((name) => name !== "manual")) {
    rmSync(work(name), { recursive: true, force: true });
    cpSync(source(name), work(name), { recursive: true });
    BUILDERS[name](work(name));
  }
  run("npx", ["playwright", "test", "-c", "tests/sites", ...names.map((name) => `--project=${name}`)]);
});
