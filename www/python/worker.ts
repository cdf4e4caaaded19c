// Python itself, in the sandbox's worker. Its first message brings its files, and the port for its jobs.
import createPyodideModule from "built:pyodide";
import lockFileContents from "built:pyodide-lock";
import sources from "built:python-sources";
import { loadPyodide } from "pyodide";
import { fromBase64, gunzipped } from "../engine/base64.js";
import type { Job, Reply } from "../sandbox/jobs.js";

async function serve(port: MessagePort, { wasm, stdlib }: Record<string, string>): Promise<void> {
  const files: Record<string, BodyInit> = { wasm: await gunzipped(wasm), zip: fromBase64(stdlib) };
  globalThis.fetch = async (address) =>
    new Response(files[String(address).split(".").at(-1) as string], {
      headers: { "content-type": "application/wasm" },
    });
  const python = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule,
    lockFileContents,
    // So that a set of strings has the same order for everyone.
    env: { PYTHONHASHSEED: "0" },
  });
  for (const [name, source] of Object.entries(sources)) python.FS.writeFile(name, source);
  const modules = { record: python.pyimport("record"), solve: python.pyimport("solve") };
  const reply = (message: Reply): void => port.postMessage(message);
  const send = (text: string): void => reply({ text });
  const halt = (): never => {
    reply({ end: "halted" });
    // No more of the program may run, and this worker is about to be ended.
    for (;;);
  };
  port.onmessage = ({ data: job }: MessageEvent<Job>): void => {
    try {
      if ("input" in job) modules.record.record_in_page(job.source, job.input, send, halt);
      else modules.solve.solve(job.source, job.batch, send);
      reply({ end: "done" });
    } catch (error) {
      const { message } = error as Error;
      // A call through library code, such as a cache, takes room on the browser's own stack.
      const why = /call stack|recursion/.test(message)
        ? "Calls are nested too deep for this browser. Does the recursion reach its end?"
        : `Python itself broke down: ${String(message).slice(-200)}`;
      reply({ end: "crashed", why });
    }
  };
  reply({ end: "done" });
}

addEventListener("message", ({ data, ports: [port] }) =>
  serve(port, data).catch((error) => port.postMessage({ end: "crashed", why: String(error) })),
);
