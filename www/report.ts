// The public types. The report's fields are described in docs/api.md.

/** A log: its text, its lines, or its bytes, which may be gzipped. */
export type Input = string | readonly string[] | Uint8Array | Blob | ReadableStream<Uint8Array>;

export type Ends = "inclusive" | "instant";
export type Theme = "auto" | "light" | "dark";

export interface ReadOptions {
  /** The number of functions. Default: what the text says, else the largest id + 1. */
  n?: number;
  /** Default: inclusive for whole numbers with no unit, else instant. */
  ends?: Ends;
  /** Whether faults are repaired with a warning, or are errors. Default: repaired in trace files only. */
  repair?: boolean;
  /** The layout of an app log's lines, or the columns of a table. */
  pattern?: string;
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
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  line: number;
  column: number;
  /** In a trace file, the event's index, from 0. */
  event?: number;
  /** How many cases it stands for, where it sums up several. */
  count?: number;
}

/** With `ok: false`, only `version` and `diagnostics` mean anything. */
export interface Report {
  version: 1;
  ok: boolean;
  format: "log" | "table" | "app-log" | "chrome" | "speedscope";
  unit: "ticks" | "ns" | "bytes";
  ends: Ends;
  origin: string;
  pattern?: string;
  /** `null` where functions are names. */
  exclusive: number[] | null;
  functions: { name: string; file?: string; line?: number; exclusive: number; total: number; calls: number | null }[];
  tracks: { name: string; start: number; end: number; idle: number }[];
  timeline?: { track: number; start: number; end: number; function: number | null; depth: number | null }[];
  diagnostics: Diagnostic[];
}

/** What `exclusiveTime` and `renderSvg` reject with when the log has no result. */
export interface LogError extends Error {
  diagnostics: Diagnostic[];
}
