// Bundles the front end with its wasm: the page, the classic script, and the ES module with its types.
import { cpSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { NOTICE, pyodideFile, pyodideFiles, pythonIn, recorder, recordings } from "./python.mjs";
import { root } from "./tools.mjs";
import { writeTypes } from "./types.mjs";
import { webFile } from "./wasm.mjs";

const COMMON = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  // The oldest browsers that the README promises.
  target: ["chrome111", "firefox115", "safari16.4"],
  charset: "utf8",
  loader: { ".java": "text", ".cpp": "text", ".go": "text", ".rs": "text" },
  logLevel: "warning",
};

async function text(entry, options = {}) {
  const { outputFiles } = await build({ ...COMMON, entryPoints: [entry], write: false, ...options });
  return outputFiles[0].text;
}

/** Pyodide has branches for Node, which a browser never takes. It also uses `eval`, which esbuild would warn of. */
const PYODIDE = { format: "esm", target: "es2022", external: ["node:*", "ws"], logLevel: "error" };

/** What www/built.d.ts declares: each module's text, and the loader for it. */
const MODULES = {
  glue: () => [readFileSync(webFile("glue.js")), "js"],
  packed: () => [readFileSync(webFile("packed.js")), "js"],
  worker: async () => [await text("www/engine/worker.ts", { plugins }), "text"],
  recordings: async () => [await recordings(), "json"],
  "python-sources": () => [JSON.stringify(pythonIn("www/python")), "json"],
  "javascript-worker": async () => [await text("www/sandbox/javascript.ts", { format: "esm" }), "text"],
  "python-worker": async () => [await text("www/python/worker.ts", { plugins, ...PYODIDE }), "text"],
  pyodide: () => [readFileSync(pyodideFile("pyodide.asm.mjs")), "js"],
  // No package can be installed, so none is listed.
  "pyodide-lock": () => [
    JSON.stringify({ ...JSON.parse(readFileSync(pyodideFile("pyodide-lock.json"))), packages: {} }),
    "json",
  ],
  "pyodide-files": async () => [await pyodideFiles(), "json"],
};

const built = {
  name: "built",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^built:/ }, ({ path }) => ({ path: path.slice(6), namespace: "built" }));
    onLoad({ filter: /./, namespace: "built" }, async ({ path }) => {
      const [contents, loader] = await MODULES[path]();
      return { contents, loader };
    });
    onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await text(path), loader: "text" }));
  },
};
const plugins = [built];

/** A classic script is read in its page's encoding, so it holds nothing but ASCII. */
const classic = (entry, outfile, options) =>
  build({ ...COMMON, plugins, entryPoints: [entry], charset: "ascii", outfile, ...options });

async function page(dist) {
  const define = { PYTHON_BYTES: String(statSync(dist("exclusive-time.python.js")).size) };
  const [styles, script] = await Promise.all([
    text("www/page/page.css"),
    text("www/page/main.tsx", { plugins, define }),
  ]);
  // esbuild already escapes `</script`. `<!--` would change how the rest of a script is parsed, too.
  if (script.includes("<!--")) throw new Error("The page's script cannot be inlined: it contains <!--.");
  const html = readFileSync(join(root, "index.html"), "utf8")
    .replace(/ *<!--.*-->\n/, "")
    .replace(/<link rel="stylesheet".*>/, () => `<style>${styles}</style>`)
    .replace(/<script src.*/, () => `<script>${script}</script>`);
  writeFileSync(dist("index.html"), html);
}

/** Writes what a browser loads into a folder. */
export async function bundleScripts(folder) {
  const dist = (name) => join(folder, name);
  // Files of an earlier build would pile up, and be published.
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await classic("www/python/script.ts", dist("exclusive-time.python.js"), { banner: { js: NOTICE } });
  writeFileSync(dist("record.py"), recorder());
  await page(dist);
  await classic("www/script.ts", dist("exclusive-time.js"));
  await classic("www/lazy.ts", dist("exclusive-time.lazy.js"));
}

/** Adds what a program or a site generator loads. */
export async function bundleModules(folder) {
  const entryPoints = { index: "www/index.ts", element: "www/element/index.ts", remark: "www/remark.ts" };
  const modules = { format: "esm", splitting: true, external: ["node:*", "hast-util-from-html"] };
  await build({ ...COMMON, plugins, entryPoints, ...modules, outdir: join(folder, "module") });
  writeTypes(join(folder, "types"));
  cpSync(join(root, "www/sites"), folder, { recursive: true });
}
