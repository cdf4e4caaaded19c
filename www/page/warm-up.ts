// Keeps a worker ready for the next large log, so that opening one pays for neither its start nor slow first code.
import { warmUp } from "../engine/load.js";
import type { Model } from "../view/model.js";

const CALLS = 6000;

/** Small logs in the formats that come large. Reading them makes the browser optimize those readers. */
function samples(): Blob[] {
  const calls = (write: (id: number, time: number) => string): string =>
    Array.from({ length: CALLS }, (_, call) => write(call % 50, 100_000 + 10 * call)).join("");
  const event = (phase: string, id: number, rest: string): string =>
    `{"name":"module.f${id}","ph":"${phase}","pid":1,"tid":1,${rest}},\n`;
  const frames = JSON.stringify(Array.from({ length: 50 }, () => ({ name: "f" })));
  const opened = calls(
    (id, at) => `{"type":"O","frame":${id},"at":${at}},{"type":"C","frame":${id},"at":${at + 5}},\n`,
  );
  return [
    calls((id, time) => `${id}:start:${time}\nmodule.f:start:${time}\nmodule.f:end:${time}\n${id}:end:${time + 5}\n`),
    `[${calls((id, ts) => event("B", id, `"ts":${ts}`) + event("E", id, `"ts":${ts + 5}`))}]`,
    `[${calls((id, ts) => event("X", id, `"ts":${ts + (id % 2) * -11}.125,"dur":${2 + (id % 2) * 3},"args":{"id":1}`))}]`,
    `{"shared":{"frames":${frames}},"profiles":[{"unit":"microseconds","events":[${opened}]}]}`,
  ].map((text) => new Blob([text]));
}

export function keepWorkerWarm(model: Model): void {
  let [isFirst, timer] = [true, 0];
  // Optimized code is shared by all workers, so only the first needs the samples.
  const start = (): void => {
    warmUp(isFirst ? samples() : []);
    isFirst = false;
  };
  model.watch(["log", "progress"], ({ log, progress }) => {
    clearTimeout(timer);
    // A later worker waits, so as not to compete with the user's first look at a large log.
    if (log && progress === null) timer = window.setTimeout(start, isFirst ? 50 : 3000);
  });
}
