// Bundles the front end with its wasm: the page, the two classic scripts, and the ES module with its types.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root, run } from "./tools.mjs";
import { webFolder } from "./wasm.mjs";

const dist = (...path) => join(root, "dist", ...path);
const COMMON = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  target: "es2022",
  charset: "utf8",
  logLevel: "warning",
};
const PUBLIC_TYPES = ["index.d.ts", "report.d.ts", "element/index.d.ts"];

async function text(entry, options = {}) {
  const { outputFiles } = await build({ ...COMMON, entryPoints: [entry], write: false, ...options });
  return outputFiles[0].text;
}

/** Provides what www/built.d.ts declares, from one of the two wasm builds. */
function built(wasm) {
  const plugin = {
    name: "built",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^built:(glue|packed)$/ }, ({ path }) => ({
        path: join(webFolder(wasm), `${path.slice(6)}.js`),
      }));
      onResolve({ filter: /^built:worker$/ }, () => ({ path: "www/engine/worker.ts", namespace: "text" }));
      onLoad({ filter: /./, namespace: "text" }, async ({ path }) => ({
        contents: await text(path, { plugins: [plugin] }),
        loader: "text",
      }));
      onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await text(path), loader: "text" }));
    },
  };
  return { plugins: [plugin] };
}

async function page() {
  const [styles, script] = await Promise.all([text("www/page/page.css"), text("www/page/main.ts", built("full"))]);
  // esbuild already escapes `</script`. `<!--` would change how the rest of a script is parsed, too.
  if (script.includes("<!--")) throw new Error("The page's script cannot be inlined: it contains <!--.");
  const html = readFileSync(join(root, "index.html"), "utf8")
    .replace(/ *<!--.*-->\n/, "")
    .replace(/<link rel="stylesheet".*>/, () => `<style>${styles}</style>`)
    .replace(/<script src.*/, () => `<script>${script}</script>`);
  writeFileSync(dist("index.html"), html);
}

function types() {
  const all = join(root, "target/web/types");
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  run(process.execPath, [tsc, "--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", all]);
  for (const file of PUBLIC_TYPES) cpSync(join(all, file), dist("types", file));
}

export async function bundle() {
  // Its chunks are named by their content, so old ones would pile up.
  rmSync(dist("module"), { recursive: true, force: true });
  mkdirSync(dist(), { recursive: true });
  await page();
  for (const [wasm, file] of [
    ["lean", "exclusive-time.js"],
    ["full", "exclusive-time.full.js"],
  ]) {
    // A classic script is read in its page's encoding, so it holds nothing but ASCII.
    await build({ ...COMMON, ...built(wasm), entryPoints: ["www/script.ts"], charset: "ascii", outfile: dist(file) });
  }
  const entryPoints = { index: "www/index.ts", element: "www/element/index.ts" };
  await build({ ...COMMON, ...built("full"), entryPoints, format: "esm", splitting: true, outdir: dist("module") });
  types();
}
