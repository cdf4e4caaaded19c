// `npm start`: builds the page and serves it.
import { join } from "node:path";
import { serve } from "./serve.mjs";
import { root } from "./tools.mjs";

await import("./build.mjs");
serve(join(root, "dist"));
