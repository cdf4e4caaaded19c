// Finds and runs other programs.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
const windows = process.platform === "win32";

export const executable = (name) => (windows ? `${name}.exe` : name);

export function onPath(name) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, executable(name)))
    .find((path) => existsSync(path));
}

/** Runs a command to its end, in the project's root unless told otherwise, and throws if it fails. */
export function run(command, args, options = {}) {
  const shell = windows && /^np[mx]$/.test(command);
  const result = spawnSync(command, args, { cwd: root, stdio: "inherit", encoding: "utf8", shell, ...options });
  if (result.status !== 0) throw new Error(`Failed: ${[command, ...args].join(" ")} ${result.error?.message ?? ""}`);
  return result.stdout;
}

export const output = (command, args, options = {}) =>
  run(command, args, { stdio: ["ignore", "pipe", "inherit"], ...options }).trim();

/** Runs a script's main function, and ends with its message rather than a stack trace if it fails. */
export async function main(work) {
  try {
    await work();
  } catch (error) {
    console.error(`\n${error.message}`);
    process.exit(1);
  }
}

/** A Python of the project's own in target/, with these packages. They are pip's arguments. */
export function pythonWith(name, packages) {
  const folder = join(root, "target", name);
  const python = join(folder, windows ? "Scripts" : "bin", executable("python"));
  if (!existsSync(python)) run("python3", ["-m", "venv", folder]);
  run(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...packages]);
  return python;
}
