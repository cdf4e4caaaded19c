// The ways to write one trace. `write` yields a file's text in pieces; `scale` turns ticks into the report's unit.
import { names } from "./generate.mjs";

const NS_PER_TICK = 1000;

/** Yields each event's text, and returns the last event. `spell` gives nothing for an event that has no text. */
function* joined(events, separator, spell) {
  let before = "";
  let event;
  for (event of events) {
    const text = spell(event);
    if (!text) continue;
    yield before + text;
    before = separator;
  }
  return event;
}

const list = (head, separator, tail, spell) =>
  function* (events) {
    yield head;
    yield* joined(events, separator, spell);
    yield tail;
  };

// Text logs have inclusive ends.
const logLine = (name, { opens, time }) => (opens ? `${name}:start:${time}` : `${name}:end:${time - 1}`);

const chromeEvent = ({ id, opens, time }) => ({ name: names[id], ph: opens ? "B" : "E", ts: time, pid: 1, tid: 1 });

// As tracers write on exit: children before parents, with spaces, arguments and a clock that has long been running.
const completeEvent = ({ id, opens, time, start, depth }) =>
  !opens &&
  `{"pid": 4, "tid": 4, "ts": ${700_000_000 + start}.375, "ph": "X", "cat": "fun", "dur": ${time - start}.0, ` +
    `"name": "${names[id]}", "args": {"depth": ${depth}}}`;

function* speedscopeProfile(events) {
  const frames = JSON.stringify(names.map((name) => ({ name })));
  yield `{"$schema":"https://www.speedscope.app/file-format-schema.json","shared":{"frames":${frames}},`;
  yield `"profiles":[{"type":"evented","name":"benchmark","unit":"microseconds","events":[\n`;
  const last = yield* joined(events, ",\n", ({ id, opens, time }) =>
    JSON.stringify({ type: opens ? "O" : "C", frame: id, at: time }),
  );
  yield `\n],"startValue":0,"endValue":${last.time}}]}\n`;
}

const chromeTrace = (spell) => list('{"traceEvents":[\n', ",\n", "\n]}\n", (event) => spell(chromeEvent(event)));

export const text = {
  name: "text",
  suffix: "txt",
  hasIds: true,
  write: list("", "\n", "\n", (event) => logLine(event.id, event)),
};

export const namedText = {
  name: "text with names",
  suffix: "names.txt",
  scale: 1,
  write: list("", "\n", "\n", (event) => logLine(names[event.id], event)),
};

export const quotedList = {
  name: "text as a one-line quoted list",
  suffix: "list.txt",
  hasIds: true,
  write: list("[", ",", "]", (event) => `"${logLine(event.id, event)}"`),
};

export const chrome = {
  name: "Chrome B/E",
  suffix: "trace.json",
  scale: NS_PER_TICK,
  write: chromeTrace((event) => JSON.stringify(event)),
};

export const reorderedChrome = {
  name: "Chrome B/E in another key order",
  suffix: "reordered.json",
  scale: NS_PER_TICK,
  write: chromeTrace((event) => JSON.stringify(event, ["tid", "ts", "pid", "ph", "name"])),
};

export const indentedChrome = {
  name: "Chrome B/E, indented",
  suffix: "indented.json",
  scale: NS_PER_TICK,
  write: chromeTrace((event) => JSON.stringify(event, null, 2).replace(/^/gm, "  ")),
};

export const completeChrome = {
  name: "Chrome X",
  suffix: "complete.json",
  scale: NS_PER_TICK,
  write: list("[", ", ", "]", completeEvent),
};

export const speedscopeJson = {
  name: "speedscope JSON",
  suffix: "speedscope.json",
  scale: NS_PER_TICK,
  write: speedscopeProfile,
};
