import { join } from "node:path";
import { root } from "../scripts/tools.mjs";

export const inRepo = (...parts) => join(root, ...parts);

/** Downloads, traces and screenshots: large, and made again when missing. */
export const inScratch = (...parts) => inRepo("target", "bench", ...parts);
