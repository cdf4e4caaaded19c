// `npm run build`: writes dist/.
import { setUp } from "./setup.mjs";
import { main } from "./tools.mjs";

await main(async () => {
  const bindgen = setUp();
  // Only now are the packages there that the rest imports.
  const { bundle } = await import("./bundle.mjs");
  await bundle(bindgen);
});
