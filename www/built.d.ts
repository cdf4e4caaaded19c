// What the build provides. The page and the element each get their own wasm under these names.

declare module "built:glue" {
  /** Makes the glue for one more instance of the wasm. */
  export default function glue(): typeof import("#wasm") & typeof import("#wasm").default;
}

declare module "built:packed" {
  /** The wasm, as LZMA in base64. */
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
