// The files are real recordings. app-log.txt is from Python's `logging`, orders.txt has the spans of
// OpenTelemetry's Python SDK as a table,
// node-profile.txt from `node --cpu-prof` of a site generator, and merge-sort.txt from `uftrace dump --chrome`.
import recordings from "built:recordings";
import appLog from "./examples/app-log.txt";
import mergeSort from "./examples/merge-sort.txt";
import nodeProfile from "./examples/node-profile.txt";
import orders from "./examples/orders.txt";

const lines = (events: string): string => events.replaceAll(" ", "\n");

export const FIRST_EXAMPLE = {
  name: "LeetCode 636",
  log: lines("0:start:0 1:start:2 2:start:4 2:end:5 1:end:7 0:start:9 0:end:10 0:end:11 2:start:14 2:end:15"),
};

export const EXAMPLES: Record<string, string> = {
  Nesting: lines("0:start:0 1:start:2 1:end:5 0:end:6"),
  Recursion: lines("0:start:0 0:start:2 0:start:3 0:end:4 0:end:5 1:start:6 1:end:6 0:end:7"),
  Siblings: lines("0:start:0 1:start:1 1:end:3 2:start:4 2:end:5 3:start:7 3:end:10 0:end:11"),
  "Idle gaps": lines("0:start:0 0:end:2 1:start:6 2:start:7 2:end:8 1:end:9 0:start:13 0:end:14"),
  [FIRST_EXAMPLE.name]: FIRST_EXAMPLE.log,
  Names: lines(
    "main:start:0 parse:start:2 read:start:3 read:end:6 parse:end:9 render:start:11 render:end:16 main:end:17",
  ),
  "A broken log": lines("0:start:0 1:start:2 1:end:3 2:start:5 0:end:8"),
  "A table of calls": "name,start_ms,end_ms\nrequest,0,120\nauth,5,22.5\nquery,30,85\nconnect,32,47\nrender,90,116",
  "An app log": appLog,
  "A slow request": orders,
  "A Node profile": nodeProfile,
  "A trace of two threads": mergeSort,
};

export const FIRST_PROGRAM = { name: "A helper in a loop", log: recordings.helper };

export const PROGRAMS: Record<string, string> = {
  [FIRST_PROGRAM.name]: FIRST_PROGRAM.log,
  Factorial: recordings.factorial,
  Fibonacci: recordings.fibonacci,
  "Fibonacci with a cache": recordings.cache,
  "Merge sort": recordings.merge_sort,
  "Fibonacci with a memo": recordings.memo,
  "Subsets, by backtracking": recordings.subsets,
  "Reversing a linked list": recordings.linked_list,
  "An exception": recordings.exception,
};

/** One of each kind, for the first screen. */
export const FIRST_STEPS: Record<string, string> = {
  [FIRST_EXAMPLE.name]: FIRST_EXAMPLE.log,
  "An app log": appLog,
  "A slow request": orders,
  "A Node profile": nodeProfile,
  "Recursion in Python": recordings.fibonacci,
};
