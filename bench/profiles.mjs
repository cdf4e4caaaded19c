// The generated run as sampling profilers write it, with a sample at each event.
import { names } from "./generate.mjs";
import { joined, NS_PER_TICK } from "./spellings.mjs";

const CHUNK = 100;

/** Each sample has its time and its node in V8's tree of stacks. A node is new in the first sample that has it. */
function* v8Samples(events, root) {
  const stack = [root];
  let nodes = 1;
  for (const { id, opens, time } of events) {
    const { callees, id: parent } = stack.at(-1);
    const isNew = opens && !callees.has(id);
    if (isNew) callees.set(id, { id: ++nodes, parent, frame: id, callees: new Map() });
    if (opens) stack.push(callees.get(id));
    else stack.pop();
    yield { node: stack.at(-1), isNew, time };
  }
}

const newRoot = () => ({ id: 1, callees: new Map() });

function callFrame({ frame }) {
  const [functionName, url] = frame === undefined ? ["(root)", ""] : [names[frame], "file:///srv/app/main.js"];
  return { functionName, scriptId: "1", url, lineNumber: frame ?? -1, columnNumber: 0 };
}

export const cpuProfile = {
  name: "V8 profile",
  suffix: "cpuprofile",
  scale: NS_PER_TICK,
  *write(events) {
    const [nodes, samples, deltas] = [[newRoot()], [], []];
    let now = 0;
    for (const { node, isNew, time } of v8Samples(events, nodes[0])) {
      if (isNew) nodes.push(node);
      samples.push(node.id);
      deltas.push(time - now);
      now = time;
    }
    yield '{"nodes":[';
    yield* joined(nodes, ",", (node) => {
      const children = [...node.callees.values()].map(({ id }) => id);
      return JSON.stringify({ id: node.id, callFrame: callFrame(node), hitCount: 1, children });
    });
    yield `],"startTime":0,"endTime":${now},"samples":[${samples}],"timeDeltas":[${deltas}]}`;
  },
};

/** As in Chromium, a chunk has a hundred samples. The time of each is a task with a script in it. */
export const devTools = {
  name: "DevTools recording",
  suffix: "devtools.json",
  scale: NS_PER_TICK,
  *write(events) {
    const event = (name, ph, ts, more) =>
      JSON.stringify({ args: {}, cat: "devtools", name, ph, pid: 1, tid: 1, ts, ...more });
    const root = newRoot();
    let [nodes, samples, timeDeltas, start, now] = [[root], [], [], 0, 0];
    function* chunk() {
      const described = nodes.map((node) => ({ callFrame: callFrame(node), id: node.id, parent: node.parent }));
      const data = { cpuProfile: { nodes: described, samples }, timeDeltas };
      for (const name of ["RunTask", "FunctionCall"]) yield `,\n${event(name, "X", start, { dur: now - start })}`;
      yield `,\n${event("ProfileChunk", "P", now, { args: { data }, id: "0x1", tid: 2 })}`;
      [nodes, samples, timeDeltas, start] = [[], [], [], now];
    }
    yield `{"traceEvents":[\n${event("thread_name", "M", 0, { args: { name: "CrRendererMain" } })}`;
    yield `,\n${event("Profile", "P", 0, { args: { data: { startTime: 0 } }, id: "0x1" })}`;
    for (const { node, isNew, time } of v8Samples(events, root)) {
      if (samples.length === CHUNK) yield* chunk();
      if (isNew) nodes.push(node);
      samples.push(node.id);
      timeDeltas.push(time - now);
      now = time;
    }
    yield* chunk();
    yield "\n]}\n";
  },
};

export const perfScript = {
  name: "perf script",
  suffix: "perf.txt",
  scale: NS_PER_TICK,
  *write(events) {
    const frames = [];
    let now = 0;
    for (const { id, opens, time } of events) {
      const opening = `shop 4121 ${(660 + now / 1e6).toFixed(6)}: ${String((time - now) * NS_PER_TICK).padStart(10)} cpu-clock: `;
      if (frames.length) yield `${opening}\n${frames.toReversed().join("")}\n`;
      // A function calls from a few places.
      const offset = (time % 8) * 17;
      const address = (0x401000 + 256 * id + offset).toString(16).padStart(16);
      if (opens) frames.push(`\t${address} ${names[id]}+0x${offset.toString(16)} (/srv/app/shop)\n`);
      else frames.pop();
      now = time;
    }
  },
};

/** A V8 profile whose samples switch between two stacks that share nothing. It is only compared with itself. */
const switching = (depth) => ({
  name: `samples ${depth} deep`,
  suffix: `${depth}-deep.cpuprofile`,
  write(_, samples) {
    const nodes = Array.from({ length: 2 * depth + 1 }, (_, id) => ({
      id,
      callFrame: { functionName: id ? names[id] : "(root)" },
      children: id === 0 ? [1, depth + 1] : id % depth ? [id + 1] : [],
    }));
    const each = (value) => Array.from({ length: samples }, (_, at) => value(at));
    return [JSON.stringify({ nodes, samples: each((at) => depth * (1 + (at % 2))), timeDeltas: each(() => 1000) })];
  },
});
export const [shallowSamples, deepSamples] = [6, 60].map(switching);
