// The keys, and how to get a log.
import type { VNode } from "preact";

const KEYS = {
  Anywhere: {
    "Ctrl+V": "Open the log on the clipboard",
    "Ctrl+Z": "Undo an edit, a fix, Clear or a paste",
    "← →, Page Up, Page Down": "Step through a lesson",
    "Ctrl+Enter": "Run the program, or test the solution",
    "Esc, then Tab": "Leave the code editor, where Tab indents",
    "1, 2, 3, 4": "Timeline, Merged, Callers and callees, Equal steps",
    "/": "Search a trace's functions; Enter goes to the next call",
    Esc: "Close a dialog, or leave Present",
    "?": "This help",
  },
  "In the chart": {
    "← → ↑ ↓": "Walk from call to call",
    "+ − 0, wheel, pinch": "Zoom in, out, to everything",
    "Shift+← →, drag": "Pan",
    "Enter, double-click": "Zoom to the call, or go on to its callers and callees",
    "R, drag on the ruler": "Select a range, with its own figures",
    "C, click on a track's name": "Fold the track",
    H: "Hide the function, and give its time to its callers",
    Esc: "Clear the selection, then the range",
  },
};

const RECIPES = {
  "Any language": "Print name:start:TIME and name:end:TIME, such as parse:start:12.5ms",
  "A logger": "Log “enter parse” and “exit parse”, with the time and the thread",
  "Python, line by line": "Use the Program tab, or python3 record.py program.py > program.recording",
  Python: "python -m cProfile -o run.prof program.py",
  "Python, every call": "viztracer -o trace.json program.py",
  Node: "node --cpu-prof program.js",
  "A web page": "Record in the Performance panel of Chrome's DevTools, and save the trace",
  Go: "go test -cpuprofile cpu.pprof",
  "Rust, C, C++": "perf record -e cpu-clock -g ./program; perf script > run.txt",
  OpenTelemetry: "Copy what the console exporter prints, or save OTLP JSON or a trace from Jaeger or Zipkin",
  "A spreadsheet": "Copy columns such as name, start and end",
};

function Terms({ title, terms }: { title: string; terms: Record<string, string> }): VNode {
  return (
    <>
      <h3>{title}</h3>
      <dl class="terms">
        {Object.entries(terms).map(([term, meaning]) => [<dt key={term}>{term}</dt>, <dd key={meaning}>{meaning}</dd>])}
      </dl>
    </>
  );
}

export function Help(): VNode {
  return (
    <>
      <p>
        A function's <strong>exclusive time</strong> is the time in which it really ran: the solid parts of its bars. In
        the pale parts it waits for a callee. Nothing leaves this machine.
      </p>
      <Terms title="How to record a log" terms={RECIPES} />
      {Object.entries(KEYS).map(([title, terms]) => (
        <Terms key={title} title={title} terms={terms} />
      ))}
    </>
  );
}
