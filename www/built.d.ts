// What the build provides.

declare module "built:glue" {
  /** Makes the glue for one more instance of the wasm. */
  export default function glue(): typeof import("#wasm");
}

declare module "built:packed" {
  /** The wasm, gzipped, in base64. */
  const packed: string;
  export default packed;
}

declare module "built:worker" {
  /** `engine/worker.ts`, bundled. */
  const source: string;
  export default source;
}

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "built:recordings" {
  /** The recording of each program in `page/examples`, by its file's name. */
  const recordings: Record<string, string>;
  export default recordings;
}

declare module "*.java" {
  const text: string;
  export default text;
}

declare module "*.cpp" {
  const text: string;
  export default text;
}

declare module "*.go" {
  const text: string;
  export default text;
}

declare module "*.rs" {
  const text: string;
  export default text;
}

declare module "built:python-sources" {
  /** The Python files of `python`, by their names. */
  const sources: Record<string, string>;
  export default sources;
}

declare module "built:javascript-worker" {
  /** `sandbox/javascript.ts`, bundled. */
  const source: string;
  export default source;
}

declare module "built:python-worker" {
  /** `python/worker.ts`, bundled. */
  const source: string;
  export default source;
}

declare module "built:pyodide" {
  const create: import("pyodide").PyodideConfig["createPyodideModule"];
  export default create;
}

declare module "built:pyodide-lock" {
  const lock: import("pyodide").Lockfile;
  export default lock;
}

declare module "built:pyodide-files" {
  /** In base64. The first is gzipped, and the second a zip file. */
  export const wasm: string;
  export const stdlib: string;
}

/** The size of `exclusive-time.python.js`. */
declare const PYTHON_BYTES: number;

// All that the remark plugin takes from Node. Its whole types would let the browser's code use it by mistake.
declare module "node:fs" {
  export function existsSync(path: string): boolean;
  export function readFileSync(path: string): Uint8Array;
}

declare module "node:path" {
  export function dirname(path: string): string;
  export function join(...parts: string[]): string;
  export function relative(from: string, to: string): string;
  export function resolve(...parts: string[]): string;
}
