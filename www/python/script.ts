// `exclusive-time.python.js`: all that the sandbox needs to run Python.
import { stdlib, wasm } from "built:pyodide-files";
import worker from "built:python-worker";
import type { Runtime } from "../sandbox/jobs.js";

Object.assign(globalThis, {
  ExclusiveTimePython: { worker, files: { wasm, stdlib } } satisfies Runtime,
});
