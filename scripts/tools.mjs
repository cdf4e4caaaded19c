// Finds and runs other programs.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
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

const inRoot = (command, options) => ({
  cwd: root,
  stdio: "inherit",
  encoding: "utf8",
  shell: windows && /^np[mx]$/.test(command),
  ...options,
});
const failure = (command, args, error) => new Error(`Failed: ${[command, ...args].join(" ")} ${error?.message ?? ""}`);

/** Runs a command to its end, in the project's root unless told otherwise, and throws if it fails. */
export function run(command, args, options = {}) {
  const { status, stdout, error } = spawnSync(command, args, inRoot(command, options));
  if (status !== 0) throw failure(command, args, error);
  return stdout;
}

/** As `run`, but other work can go on meanwhile. */
export async function start(command, args, options = {}) {
  const [status] = await once(spawn(command, args, inRoot(command, options)), "exit");
  if (status !== 0) throw failure(command, args);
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
