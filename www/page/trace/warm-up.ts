// Keeps a worker ready for the next large log, so that opening one pays for neither its start nor slow first code.
import { effect } from "@preact/signals";
import { warmUp } from "../../engine/load.js";
import type { Request } from "../../engine/worker.js";
import type { Source } from "../../state/source.js";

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
    calls((id, time) => `app 1 ${time}.5: 9 cpu-clock:\n${`\t${id} f${id}+0x1 (/app)\n`.repeat(id % 20)}\n`),
    calls((id, time) => `${id}:start:${time}\nf:start:${time}\nf:end:${time}\n${id}:end:${time + 5}\n`, 2 * CALLS),
  ];
  const jobs = samples.map((text) => ({ job: { sources: [new Blob([text])], settings: { timeline: true } } }));
  const questions: Request[] = [
    { question: "summary", args: [] },
    { question: "layout", args: [{}] },
    { question: "overview", args: [{}, 100] },
    { question: "rows", args: [{}, { by: "exclusive", reversed: false, first: 0, most: 30 }] },
    ...[false, true].map(
      (merged): Request => ({ question: "scene", args: [{ merged }, { width: 1000, height: 500 }] }),
    ),
  ];
  return [...jobs, ...jobs.slice(-1)].flatMap((job) => [job, ...questions]);
}

export function keepWorkerWarm(source: Source): void {
  let isFirst = true;
  // Optimized code is shared by all workers, so only the first has to rehearse.
  const start = (): void => {
    warmUp(isFirst ? rehearsal() : []);
    isFirst = false;
  };
  effect(() => {
    if (!source.isPainted.value || source.progress.value !== undefined) return;
    // A later worker waits, so as not to compete with the user's first look at a large log.
    const timer = setTimeout(start, isFirst ? 0 : 3000);
    return () => clearTimeout(timer);
  });
}
