// Keeps a worker ready for the next large log, so that opening one pays for neither its start nor slow first code.
import { warmUp } from "../engine/load.js";
import type { Request } from "../engine/worker.js";
import type { Model } from "../view/model.js";

const CALLS = 6000;

/** Small logs in the formats that come large, and the questions that follow. The browser optimizes what they use. */
function rehearsal(): Request[] {
  const calls = (write: (id: number, time: number) => string, count = CALLS): string =>
    Array.from({ length: count }, (_, call) => write(call % 50, 100_000 + 10 * call)).join("");
  const event = (phase: string, id: number, rest: string): string =>
    `{"name":"module.f${id}","ph":"${phase}","pid":1,"tid":1,${rest}},\n`;
  const frames = JSON.stringify(Array.from({ length: 50 }, () => ({ name: "f" })));
  const opened = calls(
    (id, at) => `{"type":"O","frame":${id},"at":${at}},{"type":"C","frame":${id},"at":${at + 5}},\n`,
  );
  const samples = [
    `[${calls((id, ts) => event("B", id, `"ts":${ts}`) + event("E", id, `"ts":${ts + 5}`))}]`,
    `[${calls((id, ts) => event("X", id, `"ts":${ts - (id % 2) * 11}.125,"dur":${2 + (id % 2) * 3},"args":{"id":1}`))}]`,
    `{"shared":{"frames":${frames}},"profiles":[{"unit":"microseconds","events":[${opened}]}]}`,
    calls((id, time) => `${id}:start:${time}\nf:start:${time}\nf:end:${time}\n${id}:end:${time + 5}\n`, 2 * CALLS),
  ];
  const jobs = samples.map((text) => ({ job: { source: new Blob([text]), settings: {}, keepEvents: true } }));
  const scene: Request = { question: "scene", args: [0, 20 * CALLS, 0.05, Uint32Array.of(0, 0, 2)] };
  return [...jobs, ...jobs.slice(-1), scene, scene, scene];
}

export function keepWorkerWarm(model: Model): void {
  let [isFirst, timer] = [true, 0];
  // Optimized code is shared by all workers, so only the first has to rehearse.
  const start = (): void => {
    warmUp(isFirst ? rehearsal() : []);
    isFirst = false;
  };
  model.watch(["painted", "progress"], ({ painted, progress }) => {
    clearTimeout(timer);
    // A later worker waits, so as not to compete with the user's first look at a large log.
    if (painted && progress === null) timer = window.setTimeout(start, isFirst ? 0 : 3000);
  });
}
