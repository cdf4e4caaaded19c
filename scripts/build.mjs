// `npm run build`: writes dist/.
import { join } from "node:path";
import { setUp } from "./setup.mjs";
import { main, root } from "./tools.mjs";

await main(async () => {
  setUp();
  // Only now are the packages there that the rest imports.
  const [{ buildWasm }, bundle] = await Promise.all([import("./wasm.mjs"), import("./bundle.mjs")]);
  await buildWasm("wasm");
  await bundle.bundleScripts(join(root, "dist"));
  await bundle.bundleModules(join(root, "dist"));
});
