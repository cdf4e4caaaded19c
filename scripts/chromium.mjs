// Finds the browser that tests and benchmarks run in. Nothing here downloads one.
import { existsSync } from "node:fs";
import { onPath } from "./tools.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const MAC_APPS = ["Chromium", "Google Chrome"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

/** Tests take the headless shell where there is one: the whole browser spends over a second on each window. */
export const testBrowserPath = () => (!process.env.CHROMIUM && onPath("chromium-headless-shell")) || chromiumPath();

export function chromiumPath() {
  const path = process.env.CHROMIUM ?? [...NAMES.map(onPath), ...MAC_APPS].find((path) => path && existsSync(path));
  if (path && existsSync(path)) return path;
  throw new Error("Chromium was not found. Install it (Debian: apt install chromium), or set CHROMIUM to its path.");
}

export const chromiumFlags = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // Even with those, Chromium looks up Google's hosts. Tests and benchmarks need no host but this one.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  // Chromium refuses to start its sandbox as root.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
