// A seeded, well-nested run of an imaginary program. The same size always gives the same events.
const FUNCTIONS = 1000;
const MAX_DEPTH = 40;
const HELPERS = 50;

const AREAS = ["net", "store", "view", "index", "queue", "text", "math", "task", "file", "user"];
const ACTIONS = ["open", "scan", "merge", "check", "format", "collect", "prepare", "send", "measure", "release"];
const THINGS = ["Page", "Record", "Frame", "Block", "Message", "Cursor", "Range", "Table", "Shape", "Stream"];

export const names = AREAS.flatMap((area) =>
  THINGS.flatMap((thing) => ACTIONS.map((action) => `${area}.${action}${thing}`)),
).with(0, "main");

/** Marsaglia's xorshift, in [0, 1). */
function seededRandom(state) {
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** Each function has a usual cost and a few callees: mostly any other, often a shared helper, at times itself. */
function callGraph(random) {
  const below = (limit) => Math.floor(limit * random());
  const calleeOf = (caller) => {
    const kind = caller === 0 ? 1 : random();
    if (kind < 0.05) return caller;
    return kind < 0.2 ? FUNCTIONS - 1 - below(HELPERS * random()) : 1 + below(FUNCTIONS - 1);
  };
  return names.map((_, id) => ({
    cost: 40 ** (random() * random() + 0.2),
    callees: Array.from({ length: id === 0 ? 64 : 1 + below(5) }, () => calleeOf(id)),
  }));
}

/** Yields `count` events `{ id, opens, time, depth }`; one that closes a call also has its `start`. Ends are instants. */
export function* generateEvents(count) {
  const random = seededRandom(636);
  const graph = callGraph(random);
  const stack = [];
  let callsLeft = count / 2;
  let time = 0;

  const callsAnother = (depth) => depth <= 1 || (depth < MAX_DEPTH && random() < (depth < 12 ? 0.56 : 0.46));
  const nextCallee = (caller) => {
    const { callees } = graph[caller.id];
    const loops = caller.callee && random() < 0.3;
    if (!loops) caller.callee = callees[Math.floor(callees.length * random() ** 1.5)];
    return caller.callee;
  };

  do {
    if (callsLeft > 0 && callsAnother(stack.length)) {
      const id = stack.length ? nextCallee(stack.at(-1)) : 0;
      callsLeft--;
      stack.push({ id, start: time, callee: null });
      yield { id, opens: true, time, depth: stack.length };
    } else {
      const { id, start } = stack.pop();
      yield { id, opens: false, time, depth: stack.length + 1, start };
    }
    if (stack.length) time += 2 + Math.floor(-Math.log(1 - random()) * graph[stack.at(-1).id].cost);
  } while (stack.length);
}

/** The true answer: each call's length, taken away again from its caller. */
export function exclusiveTimes(events) {
  const times = names.map(() => 0);
  const stack = [];
  for (const { id, opens, time, start } of events) {
    if (opens) {
      stack.push(id);
      continue;
    }
    stack.pop();
    times[id] += time - start;
    if (stack.length) times[stack.at(-1)] -= time - start;
  }
  return times;
}
