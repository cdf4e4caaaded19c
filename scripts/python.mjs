// What the build takes from Pyodide: its files for the sandbox, and the recordings of the example programs.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { gzipSync } from "node:zlib";
import { loadPyodide, version } from "pyodide";
import { root } from "./tools.mjs";
import { webFile } from "./wasm.mjs";

export const pyodideFile = (name) => join(root, "node_modules/pyodide", name);
export const RECORDER = join(root, "www/python/record.py");

export const NOTICE = `/*! This file holds Pyodide ${version}, unchanged, under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).
 * Its source is at https://github.com/pyodide/pyodide. Pyodide holds CPython, Copyright (c) 2001 Python Software
 * Foundation, under the PSF License (https://docs.python.org/3/license.html). The rest is exclusive-time's, under MIT. */`;

/** Both take seconds, so they are made again only when what they are made from changes. */
async function cached(from, make) {
  const file = webFile(
    `python-${createHash("sha256")
      .update(JSON.stringify([version, from]))
      .digest("hex")}.json`,
  );
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(await make()));
  return readFileSync(file, "utf8");
}

/** As JSON: the wasm, gzipped, and the standard library, both in base64. */
export const pyodideFiles = () =>
  cached("files", () => ({
    wasm: gzipSync(readFileSync(pyodideFile("pyodide.asm.wasm")), { level: 9 }).toString("base64"),
    stdlib: readFileSync(pyodideFile("python_stdlib.zip"), "base64"),
  }));

/** As JSON, by the names of their files. They are made by the page's own Python, so Run gives the very same. */
export function recordings() {
  const folder = join(root, "www/page/examples");
  const programs = readdirSync(folder)
    .filter((file) => file.endsWith(".py"))
    .map((file) => [parse(file).name, readFileSync(join(folder, file), "utf8").trimEnd()]);
  const recorder = readFileSync(RECORDER, "utf8");
  return cached([programs, recorder], async () => {
    const python = await loadPyodide();
    python.FS.writeFile("record.py", recorder);
    const record = (source) => {
      const parts = [];
      python.pyimport("record").record(source, (text) => void parts.push(text), process.abort);
      return parts.join("");
    };
    return Object.fromEntries(programs.map(([name, source]) => [name, record(source)]));
  });
}
