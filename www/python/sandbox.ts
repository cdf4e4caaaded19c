// `exclusive-time.python.js`: runs Python where it can reach neither the network nor the page.
//
// The frame has no origin, so it has no storage and cannot touch the page. Its policy allows no connection, and its
// worker inherits that. Users' code runs only in the worker, which can neither navigate nor block the page.
import { stdlib, wasm } from "built:pyodide-files";
import workerSource from "built:python-worker";
import { fromBase64, gunzipped } from "../engine/base64.js";
import type { Job, Python, Reply, Result } from "./jobs.js";

const [QUIET_SECONDS, MOST_SECONDS] = [5, 30];

// From a `blob:` address the worker would not start, and Pyodide refuses a classic one.
const FRAME = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:">
<script>onmessage = ({ data: { source, files }, ports: [port, alarm] }) => {
  self.worker = new Worker("data:text/javascript;charset=utf-8," + encodeURIComponent(source), { type: "module" });
  worker.onerror = ({ message }) => alarm.postMessage(message ?? "It allows no worker in a sandbox.");
  worker.postMessage(files, [port, ...Object.values(files)]);
}</script>`;

interface Sandbox {
  frame: HTMLIFrameElement;
  port: MessagePort;
}

let sandbox: Promise<Sandbox> | undefined;

async function create(): Promise<Sandbox> {
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, srcdoc: FRAME });
  frame.setAttribute("sandbox", "allow-scripts");
  await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
  const files = { wasm: await gunzipped(wasm), zip: fromBase64(stdlib).buffer };
  const [jobs, alarm] = [new MessageChannel(), new MessageChannel()];
  frame.contentWindow?.postMessage({ source: workerSource, files }, "*", [jobs.port2, alarm.port2]);
  const failure = await new Promise<string | undefined>((done) => {
    jobs.port1.onmessage = ({ data }) => done(data.why);
    alarm.port1.onmessage = ({ data }) => done(data);
  });
  if (failure === undefined) return { frame, port: jobs.port1 };
  frame.remove();
  sandbox = undefined;
  throw new Error(`Python could not start in this browser. Try a newer one, or record.py at a terminal. (${failure})`);
}

function start(): Promise<Sandbox> {
  sandbox ??= create();
  return sandbox;
}

async function run(job: Job, signal: AbortSignal): Promise<Result> {
  const { frame, port } = await start();
  signal.throwIfAborted();
  const parts: string[] = [];
  // Seconds are counted by a timer, so that a page that was itself held up does not blame the code.
  let [seconds, heard] = [0, 0];
  return new Promise((done) => {
    const finish = (isUsable: boolean, interruption?: string): void => {
      clearInterval(watch);
      signal.removeEventListener("abort", stop);
      port.onmessage = null;
      done({ text: parts.join(""), interruption });
      if (isUsable) return;
      frame.remove();
      sandbox = undefined;
      // The next run should not have to wait. If this fails, that run says so.
      start().catch(() => {});
    };
    const stop = (): void => finish(false, "You stopped it.");
    const watch = setInterval(() => {
      seconds += 0.25;
      if (seconds - heard > QUIET_SECONDS)
        finish(false, `Out of time: it made no headway for ${QUIET_SECONDS} seconds, which is the limit.`);
      // A batch is thousands of logs, and no one of them is at fault for their sum.
      else if (seconds > MOST_SECONDS && job.batch === undefined)
        finish(false, `Out of time: it ran for ${MOST_SECONDS} seconds, which is the limit.`);
    }, 250);
    signal.addEventListener("abort", stop);
    port.onmessage = ({ data }: MessageEvent<Reply>): void => {
      heard = seconds;
      if ("text" in data) parts.push(data.text);
      else finish(data.end === "done", data.end === "crashed" ? data.why : undefined);
    };
    port.postMessage(job);
  });
}

Object.assign(globalThis, { ExclusiveTimePython: { start, run } satisfies Python });
