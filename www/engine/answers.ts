// What the wasm answers. Each type mirrors the struct of that name in src/.
import type { Diagnostic, Ends, Report } from "../report.js";

export type { Report };

export interface Place {
  line: number;
  column: number;
}

export interface Summary {
  ok: boolean;
  format: Report["format"];
  ends: Ends;
  origin: string;
  hasIds: boolean;
  events: number;
  functions: number;
  lists: number;
  pattern: string | null;
  diagnostics: Diagnostic[];
  milliseconds: number;
}

export interface Overview {
  array: string | null;
  balance: string;
  range: string | null;
}

export type SortBy = "name" | "exclusive" | "total" | "calls";

export interface Row {
  function: number;
  label: string;
  source: string | null;
  figure: number;
  exclusive: string;
  share: string;
  total: string;
  calls: string;
  bar: number;
}

export interface Rows {
  count: number;
  rows: Row[];
}

export interface Mark extends Place {
  event: number;
  call: number;
  function: number;
}

export interface Layout {
  length: number;
  names: string[];
  depths: number[];
  /** Where the selected range is on this axis. */
  range: { from: number; to: number } | null;
}

export interface Scene {
  pieces: Float64Array;
  labels: [piece: number, text: string][];
  ticks: { line: number; at: number; label: string }[];
}

export interface Call {
  id: number;
  end: number;
  function: number;
  label: string;
  source: string | null;
  track: number;
  depth: number;
  from: number;
  to: number;
  places: [Place, Place];
  when: string;
  exclusive: string;
  total: string;
  functionExclusive: string;
  functionTotal: string;
}

export type Direction = "earlier" | "later" | "caller" | "callee";

export interface Entry {
  function: number;
  label: string;
}

export interface Step {
  place: Place;
  event: string;
  track: number;
  x: number;
  edge: string;
  sentence: string;
  isEnd: boolean;
  subject: Entry;
  stack: Entry[];
  deeper: number;
  array: string;
  prev: string;
}

export interface CodeLine {
  text: string;
  runs: boolean;
}

export interface SlipMark {
  function: number;
  from: number;
  to: number;
  lost: boolean;
}

export interface Verdict {
  right: boolean | null;
  message: string;
  causes: { title: string; advice: string; effect: string; marks: SlipMark[] }[];
}

export interface Matches {
  functions: number;
  exclusive: string;
  share: string;
}

export interface Relative extends Entry {
  time: string;
  calls: number | null;
}

export interface Relatives {
  label: string;
  source: string | null;
  callers: Relative[];
  callees: Relative[];
  longest: { call: number; time: string; start: string }[];
}

export interface Walkthrough {
  columns: string[];
  rows: { step: number; cells: string[] }[];
  markdown: string;
  csv: string;
}

export type Export = "functions" | "timeline" | "folded" | "chrome";
