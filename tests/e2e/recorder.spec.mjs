// dist/record.py at a terminal.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { DIST } from "./support.mjs";

const PYTHON = process.env.PYTHON ?? "python3";
const example = (name) => readFileSync(new URL(`../../www/page/examples/${name}.py`, import.meta.url), "utf8");

/** `setting` is a statement that changes the recorder first. */
function record(source, { input = "", setting = "pass" } = {}) {
  const path = test.info().outputPath("mine.py");
  mkdirSync(test.info().outputDir, { recursive: true });
  writeFileSync(path, source);
  const start = `import sys; sys.path[0] = sys.argv.pop(1); import record; ${setting}; record.main()`;
  const { stdout, stderr } = spawnSync(PYTHON, ["-Bc", start, fileURLToPath(DIST), path], { input, encoding: "utf8" });
  const records = stdout.trim().split("\n").map(JSON.parse);
  const printed = records.map(({ print, read }) => print ?? read ?? "").join("");
  return { records, stderr, path, printed, end: records.at(-1).end };
}

/** Before each line, the variables of each call on the stack. */
function replay(records) {
  const [rows, stack, states] = [new Map(), [], []];
  const text = (slot, outer) => {
    if (Array.isArray(slot)) return slot[0] + text(slot[1], outer);
    if (typeof slot === "string") return slot;
    if (outer.includes(slot)) return "...";
    const [[opening, closing], ...items] = rows.get(slot).filter((item) => item !== null);
    return opening + items.map((item) => text(item, [...outer, slot])).join(", ") + closing;
  };
  for (const one of records) {
    if (Array.isArray(one)) {
      const [owner, position, ...slots] = one;
      if (!rows.has(owner)) rows.set(owner, []);
      const row = rows.get(owner);
      for (const [at, slot] of slots.entries())
        row[position + at] = stack.includes(owner) && row[position + at] ? [row[position + at][0], slot] : slot;
    } else if (typeof one === "number") {
      const bound = (frame) => (rows.get(frame) ?? []).filter(([, value]) => value !== null);
      states.push(
        stack.map((frame) => Object.fromEntries(bound(frame).map(([name, value]) => [name, text(value, [])]))),
      );
    } else if (one.call ?? one.resume) stack.push((one.call ?? one.resume).frame);
    else if (["return", "yield", "raise"].some((how) => how in one)) stack.pop();
  }
  return states;
}

const ORACLE = `
import io, json, sys, types
states = []
def trace(frame, event, arg):
    if frame.f_code.co_filename != "oracle": return None
    stack = []
    while event == "line" and frame:
        if frame.f_code.co_filename == "oracle":
            shown = lambda name, value: name[0] != "_" and not callable(value) and type(value) is not types.ModuleType
            stack.insert(0, {name: repr(value) for name, value in frame.f_locals.items() if shown(name, value)})
        frame = frame.f_back
    states.extend([stack] if stack else [])
    return trace
code, sys.stdout = compile(sys.stdin.read(), "oracle", "exec"), io.StringIO()
sys.settrace(trace)
exec(code, {})
sys.settrace(None)
print(json.dumps(states), file=sys.__stdout__)`;

/** Seeded programs that move lists and dictionaries around, and change them by every kind of statement. */
function randomProgram(seed) {
  let state = seed;
  const pick = (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
  const list = () => pick(["a", "b", "g[i]", "g[i - 1]", "g[-1]", "d['k']", "g[i % 2]", "d.get('k')"]);
  const statement = () =>
    pick([
      () => `${list()}.append(n)`,
      () => `${list()}[0] = n * 1.5`,
      () => `${list()}[1:] = [n, True, 'x']`,
      () => `${pick(["a", "b", "g[i]", "d['k']"])} = ${pick([list(), "[n]", `${list()}[:2]`])}`,
      () => `${pick(["a", "g[i]"])} += [(n,)]`,
      () => `operator.setitem(${list()}, 0, None)`,
      () => `change(${list()})`,
      () => "d[n] = [n]",
      () => "d.pop(n, 0)",
      () => "g.reverse()",
      () => "i = 1 - i",
      () => "a, b = b, a",
    ])();
  const head = `import operator
def change(xs):
    global n
    n += 1001
    del xs[1:]
a, b, g, d, i, n = [0], [1], [[2], [3]], {'k': [4]}, 0, 0`;
  return [head, ...Array.from({ length: 25 }, statement), "pass"].join("\n");
}

const NO_SWEEPS = "record.FREE_LOOKS = -10**9";

test("the variables are Python's own at every line, with sweeps and without", () => {
  const programs = [...["subsets", "memo", "merge_sort"].map(example), ...[1, 2, 3, 4, 5, 6, 7, 8].map(randomProgram)];
  for (const source of programs) {
    const right = JSON.parse(execFileSync(PYTHON, ["-c", ORACLE], { input: source }));
    expect(right.length).toBeGreaterThan(15);
    for (const setting of ["pass", NO_SWEEPS])
      expect(replay(record(source, { setting }).records), source).toEqual(right);
  }
});

test("linked nodes, closures and generators are the same with sweeps and without", () => {
  const closures = `from collections import defaultdict, deque
def counter():
    seen = defaultdict(list)
    count = 0
    def add(word):
        nonlocal count
        count += 1
        seen[word[0]].append(word)
    add("ab")
    return add
def items(queue):
    while queue:
        yield queue.popleft()
add = counter()
for word in items(deque(["ac", "b"])):
    add(word)
pass`;
  for (const source of [example("linked_list"), closures])
    expect(replay(record(source, { setting: NO_SWEEPS }).records)).toEqual(replay(record(source).records));
  const inAdd = replay(record(closures).records).findLast((stack) => stack[1]?.count);
  expect(inAdd[1]).toEqual({ word: "'b'", count: "3", seen: "{'a': ['ab', 'ac']}" });
});

test("a long run stores changes, not copies", () => {
  const { records } = record("xs = []\nfor n in range(5000):\n    xs.append(n)\npass");
  expect(replay(records).at(-1)[0].xs).toMatch(/^\[0, 1, .* 29, … 4970 more\]$/);
  expect(JSON.stringify(records).length / 5000).toBeLessThan(60);
});

test("recording keeps no object alive", () => {
  const source = `def f():
    def g():
        try: yield 1
        finally: print("closed")
    box = [g()]
    next(box[0])
    box.clear()
    print("after")
f()`;
  expect(record(source).printed).toBe("closed\nafter\n");
});

test("child processes and atexit leave the recording whole, and __file__ is the program's", () => {
  const { printed, stderr, path, end } = record(`import atexit, multiprocessing, os, subprocess, sys
def work(): print("forked")
atexit.register(print, "at exit")
os.system("echo child")
subprocess.run(["echo", "handed"], stdout=sys.stdout)
process = multiprocessing.get_context("fork").Process(target=work)
process.start()
process.join()
print(__file__)`);
  expect([printed, end]).toEqual([`${path}\n`, null]);
  expect(stderr).toBe("child\nhanded\nforked\nat exit\n");
});

test("another thread's lines are said to be missing", () => {
  const { end, stderr } = record(`import threading
def work(): print("elsewhere")
thread = threading.Thread(target=work)
thread.start()
thread.join()`);
  expect(end).toEqual({ message: expect.stringContaining("Only its main thread is recorded"), line: 2 });
  expect(stderr).toContain(end.message);
});

test("what the program reads is recorded", () => {
  const { printed } = record("import sys\nn = int(input('n? '))\nprint(n * len(sys.stdin.buffer.read()))", {
    input: "4\r\nab",
  });
  expect(printed).toBe("n? 4\nab\n12\n");
});

test("no key of an OrderedDict is hashed to show it, wherever the key has been moved", () => {
  const { printed } = record(`import collections
class Key:
    def __hash__(self):
        print("hashed")
        return -5
for size in (0, 3, 40):
    d, key = collections.OrderedDict.fromkeys(range(size)), Key()
    d[key] = 0
    d.move_to_end(key, last=False)
    d[0] = 1
print("done")`);
  // The program hashes once to add, and once to move unless the key is first already.
  expect(printed).toBe(`${"hashed\n".repeat(5)}done\n`);
});
