// What the build takes from Pyodide: its files for the sandbox, and the recordings of the example programs.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { gzipSync } from "node:zlib";
import { loadPyodide, version } from "pyodide";
import { root } from "./tools.mjs";
import { webFile } from "./wasm.mjs";

export const pyodideFile = (name) => join(root, "node_modules/pyodide", name);

/** The text of each Python file in a folder, by its name. */
export function pythonIn(folder) {
  const names = readdirSync(join(root, folder)).filter((name) => name.endsWith(".py"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(root, folder, name), "utf8")]));
}

/** The recorder as the one file that users get: each of its modules stands where it is first imported. */
export function recorder() {
  const [sources, seen] = [pythonIn("www/python"), new Set()];
  const expand = (text) =>
    text.replace(/^from (\w+) import .*\n/gm, (line, module) => {
      const source = sources[`${module}.py`];
      if (!source && module !== "__future__") return line;
      if (seen.has(module)) return "";
      seen.add(module);
      return source ? `${expand(source)}\n\n` : line;
    });
  const whole = expand(sources["record.py"]);
  const names = whole.match(/^(?:def |class )\w+|^\w+(?= =|:)/gm).map((name) => name.split(" ").at(-1));
  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice) throw new Error(`Two of the recorder's modules define ${twice}, and they are joined into one file.`);
  return whole;
}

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
  const [programs, sources] = [pythonIn("www/page/examples"), pythonIn("www/python")];
  return cached([programs, sources], async () => {
    const python = await loadPyodide();
    for (const [name, source] of Object.entries(sources)) python.FS.writeFile(name, source);
    const record = (source) => {
      const parts = [];
      python.pyimport("record").record_in_page(source, "", (text) => void parts.push(text), process.abort);
      return parts.join("");
    };
    return Object.fromEntries(
      Object.entries(programs).map(([name, source]) => [parse(name).name, record(source.trimEnd())]),
    );
  });
}
