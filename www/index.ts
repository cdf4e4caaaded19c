// The JavaScript API. Importing it starts nothing and touches no DOM.
import type { Settings } from "#wasm";
import { core, load } from "./engine/load.js";
import type { Load, Log, Runs } from "./engine/log.js";
import { checked } from "./engine/settings.js";
import { listIndex, SHAPING, shapingFrom } from "./engine/shaping.js";
import type { AnalyzeOptions, Diagnostic, Input, LogError, Report, Side, SvgOptions } from "./report.js";

export type { AnalyzeOptions, Choice, Diagnostic, Input, LogError, Report, Side, SvgOptions } from "./report.js";

/** A choice can be passed as it is, so its `label` is among them. */
const OPTIONS = [..."n ends repair pattern names list baseline timeline width theme step label".split(" "), ...SHAPING];

/** The exclusive time of functions `0 … n-1`. Rejects with a {@link LogError} if the log has a fault. */
export async function exclusiveTime(n: number, logs: Input): Promise<number[]> {
  const { ok, exclusive, diagnostics } = await analyze(logs, { n });
  if (ok && exclusive) return exclusive;
  const message = "The functions are names, so there is no array. Use analyze() for their figures.";
  throw refusal(ok ? [{ severity: "error", code: "unknown-format", message, line: 1, column: 1 }] : diagnostics);
}

/** The report of a log in any supported format. Bad input gives `ok: false`; it does not reject. */
export async function analyze(input: Input | Side, options: AnalyzeOptions = {}): Promise<Report> {
  const [hidden, timeline] = [hiddenIn(options), Boolean(options.timeline)];
  const settings = { ...(await settingsIn(options)), timeline: timeline || hidden.length > 0 };
  return withLog({ ...runsOf(input, options), settings }, (log) => log.ask("report", { hidden }, timeline));
}

/** A static picture of the figure that the element draws. Rejects with a {@link LogError} if the log has a fault. */
export async function renderSvg(input: Input | Side, options: SvgOptions = {}): Promise<string> {
  const { width = 800, theme = "auto", step } = options;
  const hidden = hiddenIn(options);
  if (!["auto", "light", "dark"].includes(theme)) throw new TypeError('theme must be "auto", "light" or "dark".');
  if (!(width >= 320 && width <= 4000)) throw new TypeError("width must be from 320 to 4000.");
  if (step !== undefined && !(Number.isInteger(step) && step >= 0)) throw new TypeError("step must be a whole number.");
  const settings = { ...(await settingsIn(options)), timeline: true };
  const { writeList } = await core();
  const shaping = shapingFrom((name) => {
    const value = name === "hide" ? undefined : options[name];
    return Array.isArray(value) ? writeList(value.map(String), name === "notes" ? ";" : ",") : value?.toString();
  });
  return withLog({ ...runsOf(input, options), settings }, async (log) => {
    const { ok, diagnostics, events } = await log.ask("summary");
    if (!ok) throw refusal(diagnostics);
    const { view, mistakes } = await log.ask("shape", { hidden }, shaping);
    if (mistakes.length) throw new TypeError(mistakes.join(" "));
    return log.ask("svg", view, { width: Math.trunc(width), theme, step: step && Math.min(step, events) });
  });
}

async function settingsIn(options: SvgOptions): Promise<Settings> {
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown !== undefined) throw new TypeError((await core()).noOption(unknown, OPTIONS));
  return checked({ ...options, list: listIndex(options.list) });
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

function hiddenIn({ hide }: AnalyzeOptions): string[] {
  if (hide == null || (Array.isArray(hide) && hide.every((text) => typeof text === "string"))) return [...(hide ?? [])];
  throw new TypeError("hide must be an array of strings.");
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
