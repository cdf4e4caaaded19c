// The public types. The report's fields are described in docs/api.md.
import type * as Core from "#wasm";

/** A log: its text, its lines, or its bytes, which may be gzipped. */
export type Input = string | readonly string[] | Uint8Array | Blob | ReadableStream<Uint8Array>;

/** Several runs of one program, as a side of a comparison. Its figures are then medians, with their spread. */
export interface Side {
  runs: readonly Input[];
}

export type Ends = Core.Ends;
export type Theme = "auto" | "light" | "dark";
/** One way to read an input. Its `pattern` and `ends` are the options that give it. */
export type Choice = Core.Choice;

export interface ReadOptions {
  /** The number of functions. Default: what the text says, else the largest id + 1. */
  n?: number;
  /** Default: inclusive for whole numbers with no unit, else instant. */
  ends?: Ends;
  /** Whether faults are repaired with a warning, or are errors. Default: repaired in trace files only. */
  repair?: boolean;
  /** The layout of an app log's lines, or the columns of a table. */
  pattern?: string;
  /** What to count where a profile offers a choice, such as pprof's `alloc_space`. */
  metric?: string;
  /** Functions that have one of these as whole words in their name or file are left out, and their callers have their time. */
  hide?: readonly string[];
  /** An earlier run to compare with, or several. All are read in one way. */
  baseline?: Input | Side;
  /** Only the request with this id. */
  request?: string;
  /** Compares the slowest 5% of the requests of this root with the typical ones. `true` takes the root with the most time. */
  slow?: string | boolean;
  /** Compares these in place of the slowest: `failed`, or those that took `200ms..300ms`. */
  select?: string;
}

export interface AnalyzeOptions extends ReadOptions {
  /** Whether the report has the attribution timeline. */
  timeline?: boolean;
}

export interface SvgOptions extends AnalyzeOptions {
  /** In pixels, from 320 to 4000. Default: 800. */
  width?: number;
  /** Default: `auto`, which follows the viewer's colour scheme. */
  theme?: Theme;
  /** Draws the state after this many events. */
  step?: number;
  /** Only these of `chart`, `strip`, `array`, `table`, `legend` and `histogram`. */
  show?: string | readonly string[];
  view?: "time" | "equal" | "merged";
  /** What the chart spans, even past the log's end: `0..100ms`. */
  axis?: string;
  /** The selected range, with its own figures: `20ms..60ms`. */
  range?: string;
  /** These functions stand out, and the others fade. */
  highlight?: string | readonly string[];
  /** These functions take the palette's colours in this order. */
  colors?: string | readonly string[];
  /** Labels at a time, or on a function's first call: `20ms: cache miss; parse: runs twice`. */
  notes?: string | readonly string[];
  /** The word for "Exclusive". */
  term?: string;
  /** Which of several `logs = […]` lists, from 1. */
  list?: number;
}

/** One thing to know about an input. */
export interface Diagnostic extends Omit<Core.Diagnostic, "code"> {
  /** Its kind, such as `mismatched-end`. Any string, since a later release may add kinds. */
  code: string;
}

/** With `ok: false`, only `version` and `diagnostics` mean anything. */
export interface Report extends Omit<Core.Report, "diagnostics"> {
  /** Errors first, then warnings, then notes. */
  diagnostics: Diagnostic[];
}

/** What `exclusiveTime` and `renderSvg` reject with when the log has no result. */
export interface LogError extends Error {
  diagnostics: Diagnostic[];
}
