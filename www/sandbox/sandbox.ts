// Runs users' code where it can reach neither the network nor the page.
//
// The frame has no origin, so it has no storage and cannot touch the page. Its policy allows no connection, and its
// worker inherits that. Users' code runs only in the worker, which can neither navigate nor block the page.
import type { Job, Reply, Result, Runtime } from "./jobs.js";

const MOST_SECONDS = 30;

// From a `blob:` address the worker would not start, and Pyodide refuses a classic one.
const FRAME = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:">
<script>onmessage = ({ data, ports: [port, alarm] }) => {
  self.worker = new Worker("data:text/javascript;charset=utf-8," + encodeURIComponent(data.worker), { type: "module" });
  worker.onerror = ({ message }) => alarm.postMessage(message ?? "It allows no worker in a sandbox.");
  worker.postMessage(data.files, [port]);
}</script>`;

interface Started {
  frame: HTMLIFrameElement;
  port: MessagePort;
}

interface Options {
  language: string;
  load(): Promise<Runtime>;
  /** How long a job may go without a word. */
  quietSeconds: number;
}

export class Sandbox {
  readonly #options: Options;
  #started: Promise<Started> | undefined;

  constructor(options: Options) {
    this.#options = options;
  }

  start(): Promise<Started> {
    this.#started ??= this.#create().catch((error) => {
      this.#started = undefined;
      throw error;
    });
    return this.#started;
  }

  async #create(): Promise<Started> {
    const runtime = await this.#options.load();
    const frame = Object.assign(document.createElement("iframe"), { hidden: true, srcdoc: FRAME });
    frame.setAttribute("sandbox", "allow-scripts");
    await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
    const [jobs, alarm] = [new MessageChannel(), new MessageChannel()];
    frame.contentWindow?.postMessage(runtime, "*", [jobs.port2, alarm.port2]);
    const failure = await new Promise<string | undefined>((done) => {
      jobs.port1.onmessage = ({ data }) => done(data.why);
      alarm.port1.onmessage = ({ data }) => done(data);
    });
    if (failure === undefined) return { frame, port: jobs.port1 };
    frame.remove();
    throw new Error(`${this.#options.language} could not start in this browser. Try a newer one. (${failure})`);
  }

  /** One job at a time. */
  async run(job: Job, signal: AbortSignal): Promise<Result> {
    const [{ frame, port }, { quietSeconds }] = [await this.start(), this.#options];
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
        this.#started = undefined;
        // The next run should not have to wait. If this fails, that run says so.
        this.start().catch(() => {});
      };
      const stop = (): void => finish(false, "You stopped it.");
      const watch = setInterval(() => {
        seconds += 0.25;
        if (seconds - heard > quietSeconds)
          finish(false, `Out of time: it made no headway for ${quietSeconds} seconds, which is the limit.`);
        // A batch is thousands of logs, and no one of them is at fault for their sum.
        else if (seconds > MOST_SECONDS && "input" in job)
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
}
