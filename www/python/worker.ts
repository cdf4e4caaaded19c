// Python itself, in the sandbox's worker. Its first message brings its files, and the port for its jobs.
import createPyodideModule from "built:pyodide";
import lockFileContents from "built:pyodide-lock";
import { loadPyodide } from "pyodide";
import type { Job, Reply } from "./jobs.js";
import record from "./record.py";
import solve from "./solve.py";

async function serve(port: MessagePort, files: Record<string, ArrayBuffer>): Promise<void> {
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
  python.FS.writeFile("record.py", record);
  python.FS.writeFile("solve.py", solve);
  const modules = { record: python.pyimport("record"), solve: python.pyimport("solve") };
  const reply = (message: Reply): void => port.postMessage(message);
  const send = (text: string): void => reply({ text });
  const halt = (): never => {
    reply({ end: "halted" });
    // No more of the program may run, and this worker is about to be ended.
    for (;;);
  };
  port.onmessage = ({ data: { source, batch } }: MessageEvent<Job>): void => {
    try {
      if (batch === undefined) modules.record.record(source, send, halt);
      else modules.solve.solve(source, batch, send);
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
