// The ways to write one trace. `write` yields a file's text in pieces; `scale` turns ticks into the report's unit.
import { names } from "./generate.mjs";

export const NS_PER_TICK = 1000;

/** Yields each event's text, and returns the last event. `spell` gives nothing for an event that has no text. */
export function* joined(events, separator, spell) {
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

// As our recipes for recording write them. A tick is a microsecond.
const lines = (name, suffix, head, spell) => ({
  name,
  suffix,
  scale: NS_PER_TICK,
  write: list(head, "\n", "\n", spell),
});
const word = (opens, words = ["start", "end"]) => words[opens ? 0 : 1];

function appLine(time, level, message) {
  const clock = new Date(Date.UTC(2026, 2, 14, 10) + time / 1000).toISOString();
  return `${clock.slice(0, 10)} ${clock.slice(11, 19)},${String(time % 1e6).padStart(6, "0")} [MainThread] ${level} ${message}`;
}
const appEvent = ({ id, opens, time }) => appLine(time, "DEBUG", `${word(opens, ["enter", "exit"])} ${names[id]}`);
const otherMessage = ({ id, time }) =>
  [`read ${time % 977} rows from shard ${id}`, `cache miss for key ${time}`, `upload done in ${time % 89} ms`][
    time % 3
  ];

export const timedText = lines(
  "text with decimals and units",
  "ms.txt",
  "",
  ({ id, opens, time }) => `${names[id]}:${word(opens)}:${time / 1000}ms`,
);
export const csv = lines(
  "CSV",
  "csv",
  "name,event,time_us\n",
  ({ id, opens, time }) => `${names[id]},${word(opens)},${time}`,
);
export const jsonLines = lines("JSON Lines", "jsonl", "", ({ id, opens, time }) =>
  JSON.stringify({ time_us: time, event: word(opens), name: names[id] }),
);
export const appLog = lines("app log", "app.log", "", appEvent);
export const noisyAppLog = lines(
  "app log with as many other lines",
  "noisy.log",
  "",
  (event) => `${appEvent(event)}\n${appLine(event.time, "INFO", otherMessage(event))}`,
);

export const changingAppLog = lines(
  "app log with a field that changes each line",
  "changing.log",
  "",
  (event) => `${appEvent(event)} seq=${(event.time * 7919 + event.depth) % 1_000_003}`,
);
export const durationLog = lines(
  "app log of durations",
  "durations.log",
  "",
  ({ id, opens, time, start }) => !opens && appLine(time, "DEBUG", `${names[id]} took ${time - start}us`),
);

const hex = (number) => number.toString(16).padStart(16, "0");
const nanoseconds = (time) => `1790000${String(time * NS_PER_TICK).padStart(12, "0")}`;
const otlpFile = list(
  '{"resourceSpans":[{"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"shop"}}]},' +
    '"scopeSpans":[{"spans":[\n',
  ",\n",
  "\n]}]}]}\n",
  ({ request = 1, id, parent, name, start, end }) =>
    JSON.stringify({
      traceId: hex(request).repeat(2),
      spanId: hex(id),
      parentSpanId: parent ? hex(parent) : "",
      name,
      kind: 1,
      startTimeUnixNano: nanoseconds(start),
      endTimeUnixNano: nanoseconds(end),
    }),
);

/** As an SDK writes them: each when it ends. */
function* spansOf(events) {
  const stack = [];
  let count = 0;
  for (const { id, opens, time, start } of events) {
    if (opens) stack.push(++count);
    else yield { id: stack.pop(), parent: stack.at(-1), name: names[id], start, end: time };
  }
}

export const otlp = {
  name: "OTLP JSON",
  suffix: "otlp.json",
  scale: NS_PER_TICK,
  write: (events) => otlpFile(spansOf(events)),
};

/** Ten spans a request. Every twentieth waits for a lock, and all have a long span beside their path. */
function* requestsOf(events) {
  for (let request = 1; request <= events / 20; request++) {
    const [start, lock] = [request * 100, request % 20 ? 10 + (request % 7) : 900];
    const span = (id, parent, name, from, to) => ({ request, id, parent, name, start: start + from, end: start + to });
    yield span(2, 1, "lock", 1, lock);
    for (let at = 0; at < 6; at++) yield span(5 + at, 3, "query", lock + 1 + 20 * at, lock + 20 * (at + 1));
    yield* [
      span(3, 1, "basket", lock, lock + 125),
      span(4, 1, "ads", 2, lock + 120),
      span(1, 0, "order", 0, lock + 130),
    ];
  }
}

export const requests = {
  name: "requests of ten spans",
  suffix: "requests.json",
  scale: NS_PER_TICK,
  truth: () => ({ cause: "lock accounts for" }),
  write: (_, events) => otlpFile(requestsOf(events)),
};

/** A root and its descendants in one extreme shape, in place of the seeded trace. */
const shape = (name, suffix, span, self) => ({
  name,
  suffix,
  scale: NS_PER_TICK,
  truth: (events) => ({ names: ["main", "job"], self: self(events / 2) }),
  write: (_, events) =>
    otlpFile(
      Array.from({ length: events / 2 }, (_, at) =>
        at ? { id: at + 1, name: "job", ...span(at, events) } : { id: 1, name: "main", start: 0, end: events },
      ),
    ),
});

export const siblings = shape(
  "spans that all run at once",
  "siblings.json",
  (_, end) => ({ parent: 1, start: 1, end }),
  (spans) => [1, (spans - 1) * (2 * spans - 1)],
);
export const chain = shape(
  "spans in one chain",
  "chain.json",
  (at, end) => ({ parent: at, start: at, end }),
  (spans) => [1, 2 * spans - 1],
);
