// What the build provides. A bundle gets either the lean or the full wasm under these names.

declare module "built:glue" {
  /** Makes the glue for one more instance of the wasm. */
  export default function glue(): typeof import("#wasm") & typeof import("#wasm").default;
}

declare module "built:packed" {
  /** The wasm, as LZMA in base64. */
  const packed: string;
  export default packed;
  /** Whether it lacks the JSON readers and what only the page uses. */
  export const isLean: boolean;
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
