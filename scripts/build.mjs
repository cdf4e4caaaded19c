// `npm run build`: writes dist/.
import { setUp } from "./setup.mjs";
import { main } from "./tools.mjs";

await main(async () => {
  setUp();
  // Only now are the packages there that the rest imports.
  const [{ buildWasm }, { bundle }] = await Promise.all([import("./wasm.mjs"), import("./bundle.mjs")]);
  await buildWasm("wasm");
  await bundle();
});
