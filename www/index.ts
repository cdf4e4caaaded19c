// The JavaScript API. Importing it starts nothing and touches no DOM.
import { load } from "./engine/load.js";
import type { Load, Log } from "./engine/log.js";
import { checked } from "./engine/settings.js";
import type { AnalyzeOptions, Diagnostic, Input, LogError, Report, SvgOptions } from "./report.js";

export type { AnalyzeOptions, Diagnostic, Input, LogError, Report, SvgOptions } from "./report.js";

/** The exclusive time of functions `0 … n-1`. Rejects with a {@link LogError} if the log has a fault. */
export async function exclusiveTime(n: number, logs: Input): Promise<number[]> {
  const { ok, exclusive, diagnostics } = await analyze(logs, { n });
  if (ok && exclusive) return exclusive;
  const message = "The functions are names, so there is no array. Use analyze() for their figures.";
  throw refusal(ok ? [{ severity: "error", code: "unknown-format", message, line: 1, column: 1 }] : diagnostics);
}

/** The report of a log in any supported format. Bad input gives `ok: false`; it does not reject. */
export async function analyze(input: Input, options: AnalyzeOptions = {}): Promise<Report> {
  const timeline = Boolean(options.timeline);
  return withLog({ input, settings: checked(options), keepEvents: timeline }, (log) => log.ask("report", timeline));
}

/** A static picture of the chart and the array. Rejects with a {@link LogError} if the log has a fault. */
export async function renderSvg(input: Input, options: SvgOptions = {}): Promise<string> {
  const { width = 800, theme = "auto", step } = options;
  if (!["auto", "light", "dark"].includes(theme)) throw new TypeError('theme must be "auto", "light" or "dark".');
  if (!(width >= 320 && width <= 4000)) throw new TypeError("width must be from 320 to 4000.");
  if (step !== undefined && !(Number.isInteger(step) && step >= 0)) throw new TypeError("step must be a whole number.");
  return withLog({ input, settings: checked(options), keepEvents: true, needsFull: true }, async (log) => {
    const { ok, diagnostics, events } = await log.ask("summary");
    if (!ok) throw refusal(diagnostics);
    return log.ask("svg", width, theme === "auto" ? undefined : theme === "dark", step && Math.min(step, events));
  });
}

async function withLog<T>(request: Load, use: (log: Log) => Promise<T>): Promise<T> {
  const log = await load(request);
  try {
    return await use(log);
  } finally {
    log.close();
  }
}

function refusal(diagnostics: Diagnostic[]): LogError {
  const [first] = diagnostics;
  return Object.assign(new Error(`Line ${first?.line}: ${first?.message}`), { diagnostics });
}
