// Writes the package's type declarations: those of the public modules, and the ones from Rust that they refer to.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./tools.mjs";
import { webFile } from "./wasm.mjs";

const PUBLIC = ["index.d.ts", "report.d.ts", "element/index.d.ts", "remark.d.ts"];
const COMMENT = /\/\*\*[\s\S]*?\*\//g;
/** An interface or a type, with its comment, as wasm-bindgen lays them out. */
const DECLARATION = /^(?:\/\*\*\n(?: \*.*\n)+)?export (?:interface (\w+)[\s\S]*?^\}|type (\w+).*)$/gm;

/** The declarations of these names, and of all that they name in turn. The wasm's other types are no public interface. */
function generated(names) {
  const found = readFileSync(webFile("core.d.ts"), "utf8").matchAll(DECLARATION);
  const declarations = new Map([...found].map(([text, name, alias]) => [name ?? alias, text]));
  const needed = new Set(names);
  for (const name of needed) {
    const words = declarations.get(name).replace(COMMENT, "").match(/\w+/g);
    for (const word of words) if (declarations.has(word)) needed.add(word);
  }
  return [...needed].map((name) => `${declarations.get(name)}\n`).join("\n");
}

export function writeTypes(folder) {
  const all = webFile("types");
  const tsc = (...args) => run(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), ...args]);
  tsc("--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", all);
  for (const file of PUBLIC) cpSync(join(all, file), join(folder, file));

  const report = readFileSync(join(all, "report.d.ts"), "utf8");
  writeFileSync(join(folder, "report.d.ts"), report.replace('"#wasm"', '"./core.js"'));
  writeFileSync(join(folder, "core.d.ts"), generated(report.match(/(?<=\bCore\.)\w+/g)));
}
