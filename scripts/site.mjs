// `npm run site`: builds the manual into target/site/, with the page and live figures. dist/ must be built.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withCommand } from "./command.mjs";
import { main, output, pythonWith, root, run } from "./tools.mjs";

const work = (...path) => join(root, "target/site-source", ...path);
const copy = (from, to) => cpSync(join(root, from), work(to), { recursive: true });

/** The page's examples that the manual draws, and their names in its figures/. */
const EXAMPLES = { "app-log.txt": "import.log", "node-profile.txt": "node.cpuprofile", "orders.txt": "orders.csv" };

await main(() => {
  const python = pythonWith("python-sites", ["--requirement", "docs/requirements.txt"]);
  rmSync(work(), { recursive: true, force: true });
  copy("docs", "pages");
  copy("docs/mkdocs.yml", "mkdocs.yml");
  for (const name of ["mkdocs.yml", "requirements.txt"]) rmSync(work("pages", name));
  copy("LICENSE", "pages/LICENSE.txt");
  for (const name of ["exclusive-time.js", "exclusive-time.lazy.js"]) copy(`dist/${name}`, `pages/${name}`);
  copy("dist/exclusive_time_mkdocs.py", "exclusive_time_mkdocs.py");
  for (const name of ["index.html", "exclusive-time.python.js"]) copy(`dist/${name}`, `pages/app/${name}`);

  for (const [name, page] of Object.entries({ "README.md": "index.md", "CHANGELOG.md": "CHANGELOG.md" })) {
    const text = readFileSync(join(root, name), "utf8");
    writeFileSync(work("pages", page), text.replaceAll("](docs/", "](").replace("](LICENSE)", "](LICENSE.txt)"));
  }
  for (const [example, name] of Object.entries(EXAMPLES)) copy(`www/page/examples/${example}`, `pages/figures/${name}`);
  for (const name of ["helper", "subsets"]) {
    const recording = output(python, ["dist/record.py", `www/page/examples/${name}.py`]);
    writeFileSync(work(`pages/figures/${name}.recording`), `${recording}\n`);
  }
  run(python, ["-m", "mkdocs", "build", "--strict", "--site-dir", join(root, "target/site")], {
    cwd: work(),
    env: withCommand(),
  });
  console.log("The manual is in target/site/. Any static host can serve it.");
});
