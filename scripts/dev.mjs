// `npm run dev`: serves the page, and on each change builds it again and reloads it. The wasm is not optimized, so
// this build stays out of dist/.
import { existsSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { serve } from "./serve.mjs";
import { setUp } from "./setup.mjs";
import { main, root } from "./tools.mjs";

const folder = join(root, "target/dev");
const RELOAD = '<script>new EventSource("changes").onmessage = () => location.reload()</script>';

await main(async () => {
  setUp();
  const [{ buildWasm }, { bundleScripts }] = await Promise.all([import("./wasm.mjs"), import("./bundle.mjs")]);
  const listeners = new Set();
  const build = async () => {
    const began = performance.now();
    try {
      await buildWasm("wasm-dev");
      await bundleScripts(folder);
      console.log(`Built in ${((performance.now() - began) / 1000).toFixed(1)} s.`);
      for (const listener of listeners) listener.write("data:\n\n");
    } catch (error) {
      console.error(`${error.message}\nThe next change is built again.`);
    }
  };

  // One build runs at a time, and all changes that come meanwhile make one more.
  let [building, isDue] = [build(), false];
  const onChange = () => {
    if (isDue) return;
    isDue = true;
    building = building.then(async () => {
      await new Promise((done) => setTimeout(done, 50));
      isDue = false;
      await build();
    });
  };
  for (const path of ["src", "www"]) watch(join(root, path), { recursive: true }, onChange);
  watch(root, (_, name) => ["index.html", "Cargo.toml"].includes(name) && onChange());
  await building;

  serve(folder, (name, response) => {
    const page = join(folder, "index.html");
    if (name === "index.html" && existsSync(page))
      return response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(readFileSync(page) + RELOAD);
    if (name !== "changes") return false;
    response.writeHead(200, { "content-type": "text/event-stream" }).on("close", () => listeners.delete(response));
    return listeners.add(response);
  });
});
