// The JavaScript API. Importing it starts nothing and touches no DOM.
import type { Settings, View } from "#wasm";
import { core, load } from "./engine/load.js";
import type { Load, Log, Runs } from "./engine/log.js";
import { written } from "./engine/options.js";
import type { AnalyzeOptions, Diagnostic, Input, LogError, Report, Side, SvgOptions } from "./report.js";

export type { AnalyzeOptions, Choice, Diagnostic, Input, LogError, Report, Side, SvgOptions } from "./report.js";

/** The exclusive time of functions `0 … n-1`. Rejects with a {@link LogError} if the log has a fault. */
export async function exclusiveTime(n: number, logs: Input): Promise<number[]> {
  const { ok, exclusive, diagnostics } = await analyze(logs, { n });
  if (ok && exclusive) return exclusive;
  const message = "The functions are names, so there is no array. Use analyze() for their figures.";
  throw refusal(ok ? [{ severity: "error", code: "unknown-format", message, line: 1, column: 1 }] : diagnostics);
}

/** The report of a log in any supported format. Bad input gives `ok: false`; it does not reject. */
export async function analyze(input: Input | Side, options: AnalyzeOptions = {}): Promise<Report> {
  const [[settings], { hide, request, slow, select, timeline }] = [await read(options), options];
  const [, texts] = await read({ hide, request, slow, select } as SvgOptions);
  return withLog({ ...runsOf(input, options), settings }, async (log) =>
    log.ask("report", await viewOf(log, texts), Boolean(timeline)),
  );
}

/** A static picture of the figure that the element draws. Rejects with a {@link LogError} if the log has a fault. */
export async function renderSvg(input: Input | Side, options: SvgOptions = {}): Promise<string> {
  const [settings, texts] = await read(options);
  return withLog({ ...runsOf(input, options), settings: { ...settings, timeline: true } }, async (log) => {
    const { ok, diagnostics } = await log.ask("summary");
    if (!ok) throw refusal(diagnostics);
    return log.ask("svg", await viewOf(log, texts), texts);
  });
}

async function viewOf(log: Log, texts: string[]): Promise<View> {
  const { view, mistakes } = await log.ask("figureView", texts, false);
  if (mistakes.length) throw new TypeError(mistakes.join(" "));
  return view;
}

/** Also gives them as Rust reads them. A choice can be passed as it is, so its `label` is no mistake. */
async function read(options: SvgOptions & { label?: string }): Promise<[Settings, string[]]> {
  const [{ baseline: _, label: __, hide, width, ...others }, { checkOptions, writeList }] = [options, await core()];
  if (hide != null && !(Array.isArray(hide) && hide.every((text) => typeof text === "string")))
    throw new TypeError("hide must be an array of strings.");
  const lists = Object.entries(others).filter(([, value]) => Array.isArray(value)) as [string, unknown[]][];
  const joined = lists.map(([name, list]) => [name, writeList(list.map(String), name === "notes" ? ";" : ",")]);
  const texts = written({ ...others, ...Object.fromEntries(joined), width: width && Math.trunc(width) });
  texts.push(...(hide ?? []).flatMap((text) => ["hide", text]));
  const { settings, refusals, mistakes } = checkOptions(texts, false);
  if (refusals.length || mistakes.length) throw new TypeError([...refusals, ...mistakes].join(" "));
  return [settings, texts];
}

function runsOf(input: Input | Side, { baseline }: AnalyzeOptions): Runs {
  const side = (given: Input | Side): readonly Input[] => {
    if (!(given && typeof given === "object" && "runs" in given)) return [given];
    if (Array.isArray(given.runs) && given.runs.length) return given.runs;
    throw new TypeError("runs must be an array of at least one log.");
  };
  const areLogs = (given: unknown): boolean =>
    Array.isArray(given) &&
    given.length > 1 &&
    given.every((one) => typeof one !== "string" || one.trim().includes("\n"));
  if (baseline != null && [input, baseline].some(areLogs))
    throw new TypeError("An array is the lines of one log. Give several runs as { runs: [first, second] }.");
  const [later, earlier] = [side(input), baseline == null ? [] : side(baseline)];
  if (later.length > 1 && !earlier.length)
    throw new TypeError("Several runs are a side of a comparison, which needs a baseline.");
  return { later, earlier };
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
