// Makes the lean wasm as small as it will go.
import binaryen from "binaryen";

/** Functions that only word a panic and never return. A bare trap does as well, and the full wasm still says why. */
const PANICS = /^core::(panicking::|str::slice_error_fail|slice::index::slice_index_fail|\w+::(unwrap|expect)_failed)/;
const FEATURES = [
  "MutableGlobals",
  "NontrappingFPToInt",
  "BulkMemory",
  "BulkMemoryOpt",
  "SignExt",
  "ReferenceTypes",
  "Multivalue",
];

/** `wasm` must still have its function names. The result has none. */
export function shrink(wasm) {
  const module = binaryen.readBinary(wasm);
  module.setFeatures(FEATURES.reduce((all, feature) => all | binaryen.Features[feature], 0));
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const fn = module.getFunctionByIndex(index);
    // Some names carry their crate's hash, in escaped brackets.
    const name = binaryen.Function.getName(fn).replace(/\\5b\w+\\5d/g, "");
    if (PANICS.test(name)) binaryen.Function.setBody(fn, module.unreachable());
  }
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  binaryen.setLowMemoryUnused(true);
  module.optimize();
  // Rebuilding the control flow from scratch finds a little more.
  module.runPasses(["flatten", "rereloop"]);
  module.optimize();
  module.optimize();
  return module.emitBinary();
}
