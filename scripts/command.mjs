// The command, for a site generator to run.
import { delimiter, join } from "node:path";
import { root, run } from "./tools.mjs";

/** Builds it as the tests do, and returns an environment that has it on the path. */
export function withCommand() {
  run("cargo", ["build", "--quiet", "--locked", "--profile=test", "--target-dir=target"]);
  return { ...process.env, PATH: `${join(root, "target/debug")}${delimiter}${process.env.PATH}` };
}
