// What a page's threads did, from a Chrome trace.
const CATEGORIES = ["devtools.timeline", "disabled-by-default-devtools.timeline", "v8.execute"];
const SCRIPT = new Set(["FunctionCall", "EvaluateScript", "RunMicrotasks", "HandlePostMessage"]);

/** Profiles `action` from its first DOM event of type `trigger`, which leaves out the driver's preparations. */
export async function profile(page, trigger, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: CATEGORIES });
  await action();
  const { traceEvents } = JSON.parse(await browser.stopTracing());

  const spans = traceEvents.filter(({ ph }) => ph === "X").sort((a, b) => a.ts - b.ts || b.dur - a.dur);
  const first = spans.find(({ name, args }) => name === "EventDispatch" && args.data.type === trigger);
  if (!first) throw new Error(`the page got no ${trigger} event`);
  const inTab = spans.filter(({ pid, ts, dur }) => pid === first.pid && ts + dur >= first.ts);
  const mainTasks = inTab.filter(({ name, tid }) => name === "RunTask" && tid === first.tid);
  const scripts = outermost(inTab.filter(({ name }) => SCRIPT.has(name)));
  return {
    longestTaskMs: mainTasks.reduce((longest, { dur }) => Math.max(longest, dur), 0) / 1000,
    // Thread time, so that waiting for a core does not count as script.
    scriptMs: scripts.reduce((sum, { tdur, dur }) => sum + (tdur ?? dur), 0) / 1000,
  };
}

function outermost(spans) {
  const busyUntil = new Map();
  return spans.filter(({ tid, ts, dur }) => {
    if (ts < busyUntil.get(tid)) return false;
    busyUntil.set(tid, ts + dur);
    return true;
  });
}
