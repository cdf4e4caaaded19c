// Running a Python program, and stepping through its recording.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { frame, report, tag, test } from "./host.mjs";
import { countLines, figures, openProgram, output, press, programBox, run } from "./python.mjs";
import {
  array,
  button,
  choose,
  chooseFile,
  DIST,
  expect,
  exported,
  openPage,
  rendering,
  shareLink,
} from "./support.mjs";

test.setTimeout(240_000);

const FIB = readFileSync(new URL("../fixtures/recording-v1.jsonl", import.meta.url), "utf8");
const EXAMPLES = {
  "A helper in a loop": "helper",
  Factorial: "factorial",
  Fibonacci: "fibonacci",
  "Fibonacci with a cache": "cache",
  "Merge sort": "merge_sort",
  "Fibonacci with a memo": "memo",
  "Subsets, by backtracking": "subsets",
  "Reversing a linked list": "linked_list",
  "An exception": "exception",
};
const exampleFile = (name) => fileURLToPath(new URL(`../../www/page/examples/${name}.py`, import.meta.url));
const step = (page, number) => page.getByRole("slider", { name: "Step" }).fill(String(number));
const recordsOf = async (page) =>
  String(await exported(page, "recording"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** The numbers of objects and frames depend on where Python happens to put them. */
const callsAndLines = async (page) =>
  JSON.stringify((await recordsOf(page)).filter((one) => !Array.isArray(one))).replace(/"frame":\d+/g, "");

/** The calls as `name(args)[callees]result`, so that the nesting can be read. */
async function nesting(page) {
  const word = ({ call, resume, ...left }) => {
    const [how, value] = Object.entries(left)[0] ?? [];
    const { name, args } = call ?? resume ?? {};
    if (name) return ` ${resume ? "*" : ""}${name}${args === undefined ? "" : `(${args})`}[`;
    return { return: `]${value ?? ""}`, yield: `]^${value}`, raise: `]!${value}` }[how] ?? "";
  };
  return (await recordsOf(page)).map(word).join("").trim();
}

function requestsForPython(page) {
  const requests = [];
  page.on("request", (request) => request.url().includes("python") && requests.push(request.url()));
  return requests;
}

test("every example has the line counts of CPython, before a run and after one", async ({ page }) => {
  await openProgram(page);
  for (const [name, file] of Object.entries(EXAMPLES)) {
    const counted = countLines(readFileSync(exampleFile(file), "utf8"));
    await rendering(page, () => choose(page, "Open", name));
    await expect.poll(() => figures(page), name).toEqual(counted);
    const built = await callsAndLines(page);
    await rendering(page, () => press(page, "Run"));
    expect(await callsAndLines(page)).toEqual(built);
  }
});

test("the recorder works at a terminal, and its file opens in the page", async ({ page }) => {
  const recorder = fileURLToPath(new URL("record.py", DIST));
  await openPage(page);
  await chooseFile(page, "sort.recording", execFileSync("python3", [recorder, exampleFile("merge_sort")]));
  await expect.poll(() => figures(page)).toEqual(countLines(readFileSync(exampleFile("merge_sort"), "utf8")));
  await expect(output(page)).toContainText("[1, 2, 3, 4]");
});

test("stepping shows the line, the stack, the output and a sentence, both ways, with no Python", async ({ page }) => {
  const requests = requestsForPython(page);
  await openPage(page);
  await rendering(page, () => chooseFile(page, "fib.recording", FIB));
  await step(page, 10);
  await button(page, "Next").click();
  await expect(page.locator(".sentence")).toContainText("fib(2) returns 1");
  await expect(output(page).locator("pre")).toHaveText("1");
  await step(page, 6);
  await button(page, "Back").click();
  await expect(page.locator(".sentence")).toContainText("fib(2) calls fib(1), and waits for it.");
  await expect(page.locator(".runs")).toHaveText("if n < 2:");
  await expect(page.locator(".call-stack li")).toHaveText([
    "fib(1) running line 2",
    "fib(2) waiting in line 4",
    "program waiting in line 7",
  ]);
  await expect(output(page)).toHaveText("Output: nothing yet");

  const other = await page.context().newPage();
  const otherRequests = requestsForPython(other);
  await other.goto(await shareLink(page));
  await expect(other.locator(".runs")).toHaveText("if n < 2:");
  await other.setContent(String(await exported(page, "HTML page")));
  await expect(other.locator(".sentence")).toContainText("fib(2) calls fib(1)");
  expect(String(await exported(page, "SVG"))).toContain("fib(2) calls fib(1)");
  expect([...requests, ...otherRequests]).toEqual([]);
});

test("the quiz asks who runs next, and how many ticks are a call's own", async ({ page }) => {
  await openPage(page);
  await rendering(page, () => chooseFile(page, "fib.recording", FIB));
  await button(page, "Quiz me").click();
  for (const [question, answer] of ["fib(2)", "fib(2)", "fib(0)", "2", "2"].entries()) {
    await expect(page.getByText(`Question ${question + 1} of 6`)).toBeVisible();
    if (answer === "2") await page.getByLabel("ends here").fill(answer);
    await button(page, answer === "2" ? "Check" : answer).click();
    await expect(page.locator(".feedback")).toContainText(question === 2 ? "it is fib(1)" : "Right.");
    await button(page, "Continue").click();
  }
  await expect(page.getByText("4 of 5 right")).toBeVisible();
});

test("the element steps through a recording, and its text stays text", async ({ page, host }) => {
  await host.open(tag('mode="steps" step="5"', FIB.replace("print", "\\u003cb>print")));
  await expect(frame(page).locator("mark")).toHaveText("if n < 2:");
  await button(page, "Next").click();
  await expect(frame(page).locator("mark")).toHaveText("return n");
  await expect(frame(page)).toContainText("<b>print(fib(2))");
  expect((await report(page)).functions.map(({ exclusive }) => exclusive)).toEqual([2, 6]);
});

test("all kinds of calls nest, and showing a value changes nothing", async ({ page }) => {
  await openProgram(page);
  const cases = {
    "class A:\n  def m(self, *a, k=1):\n    return (lambda x: x + 1)(k)\nA().m(5)":
      "program[ class A[] A.m(5, k=1)[ lambda(1)[]2]2]",
    "def g(n):\n  yield n\n  n = 9\n  yield n\n  pass\ndef h():\n  yield from g(1)\nlist(h())":
      "program[ h()[ g(1)[]^1]^1 *h()[ *g(1)[]^9]^9 *h()[ *g(1)[]]]",
    "def d(f):\n  def w(x):\n    return f(x)\n  return w\n@d\ndef f(x):\n  return -x\nsorted([1, 2], key=f)":
      "program[ d(f)[]w w(1)[ f(1)[]-1]-1 w(2)[ f(2)[]-2]-2]",
    "def a():\n  try: b()\n  finally: c()\ndef b(): [][0]\ndef c():\n  try: 1 / 0\n  except Exception: pass\ntry: a()\nexcept IndexError: pass":
      "program[ a()[ b()[]!IndexError c()[]]!IndexError]",
    "def f(x): pass\nx = [1]\nx.append(x)\nf(x)\nf(list(range(99)))\nf(10 ** 9999)\nf('\\ud800' + 'a' * 99)": `program[ f([1, [1, […]]])[] f([0, 1, 2, 3, 4, 5, 6, 7, …])[] f(a huge number)[] f('\\ud800${"a".repeat(21)}…')[]]`,
  };
  for (const [source, calls] of Object.entries(cases)) {
    await run(page, source);
    expect(await nesting(page)).toBe(calls);
  }
  const hooks = ["repr", "str", "len", "iter", "getattribute", "eq", "hash", "bool"];
  const traps = hooks.map((hook) => `  def __${hook}__(self, *a): raise SystemExit\n`).join("");
  await run(
    page,
    `class M(type):\n${traps}class L(list):\n${traps}class O(metaclass=M):\n${traps}
def f(*a): return a[0]
g = (n for n in [1, 2])
o = O(); o.me = o
f(L([1]), o, O, g)
print(list(g))`,
  );
  await expect(output(page)).toContainText("[1, 2]");
  expect(await nesting(page)).toContain("f([1], O(me=O(…)), O, generator(…))[][1]");
});

test("what goes wrong is shown at its line, with the chart up to there, and the next run works", async ({ page }) => {
  await openProgram(page);
  const cases = [
    ["x = 1\nif x\n  pass", /Line 2: SyntaxError: expected ':'/, {}],
    ["def f():\n  return lenght\nlength = 1\nf()", /Line 2: NameError.*Did you mean/, { program: 3, f: 1 }],
    ["print(1)\nimport numpy", /1.*Line 2: There is no module “numpy”/s, { program: 2 }],
    ["x = 1\ninput('n? ')", /n\? .*Line 2: input\(\) has no line left/s, { program: 2 }],
    ["while True:\n  try: pass\n  except: pass", /250,000 lines/, { program: 250_000 }],
    ["def f(n):\n  return f(n + 1)\nf(0)", /Line 2: Calls are nested 1,000 deep/, { program: 2, f: 999 }],
    ["while 1:\n  print('x' * 999)", /printed 100,000 characters/, { program: 202 }],
    ["import sys\nsys.settrace(None)\nx = 1", /switched the recording off/, { program: 2 }],
    ["import time\ntime.sleep(100)", /no headway for 5 seconds/, { program: 2 }],
  ];
  for (const [source, message, times] of cases) {
    await run(page, source);
    await expect(output(page)).toContainText(message);
    await expect.poll(() => figures(page), source).toEqual(times);
  }
  await run(page, "import functools\n@functools.cache\ndef f(n):\n  return f(n + 1)\nf(0)");
  await expect(output(page)).toContainText(/nested (1,000|too) deep/);
  await run(page, "x = 1\n1 +");
  await expect(page.locator(".fails")).toHaveText("1 +");
});

test("Stop ends a run that Python cannot interrupt, and shows what ran", async ({ page }) => {
  await openProgram(page);
  await press(page, "Run");
  await programBox(page).fill("print('begun')\nsum(range(10 ** 15))");
  await button(page, "Run").click();
  await expect(page.getByText("Running…").first()).toBeVisible();
  await page.waitForTimeout(1500);
  await button(page, "Stop").click();
  await expect(output(page)).toContainText(/begun.*You stopped it/s);
  await run(page, "print(6 * 7)");
  await expect(output(page).locator("pre")).toHaveText("42");
});

test("a program reaches neither the network, the page nor its storage", async ({ page, host }) => {
  const heard = [];
  const server = createServer((request, response) => response.end(heard.push(request.url) && ""));
  server.on("upgrade", (request, socket) => socket.end(heard.push(request.url) && ""));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const target = `127.0.0.1:${server.address().port}`;
  const attempts = [
    `WorkerGlobalScope.prototype.fetch.call(self, 'http://${target}/fetch').catch(() => {})`,
    `x = new XMLHttpRequest(); x.open('GET', 'http://${target}/xhr', false); x.send()`,
    `new WebSocket('ws://${target}/socket')`,
    `new EventSource('http://${target}/events')`,
    `import('http://${target}/module').catch(() => {})`,
    `new Worker('data:text/javascript,fetch(%22http://${target}/inner%22).catch(() => {})')`,
  ];
  await openProgram(page, `${host.origin}/index.html`);
  await run(
    page,
    `import js, time
def attempt(code):
    return js.eval("try { " + code + "; 'tried' } catch (error) { error.name }")
for code in ${JSON.stringify(attempts)}:
    attempt(code)
print(js.origin, js.eval("typeof document + typeof localStorage"), attempt("indexedDB.open('x')"))`,
  );
  await expect(output(page).locator("pre")).toHaveText("null undefinedundefined SecurityError");
  // The page's own request shows that the server would have heard, and gives the others time to arrive.
  await page.waitForTimeout(1000);
  await page.evaluate((target) => fetch(`http://${target}/page`, { mode: "no-cors" }), target);
  server.close().closeAllConnections();
  expect(heard).toEqual(["/page"]);
});

test("without Python's file the page says what is missing, and keeps the program", async ({ page, host }) => {
  await page.route("**/*.python.js", (route) => route.fulfill({ status: 404 }));
  await openProgram(page, `${host.origin}/index.html`);
  await run(page, "print('mine')");
  await expect(page.getByText("needs the file exclusive-time.python.js beside this page")).toBeVisible();
  await page.reload();
  await expect(programBox(page)).toHaveText("print('mine')");
});

test("each tab brings back what it showed, and a .py file opens without running", async ({ page }) => {
  const requests = requestsForPython(page);
  await openPage(page, "0:start:0 0:end:41");
  await chooseFile(page, "mine.py", "print('ran')");
  await expect(programBox(page)).toHaveText("print('ran')");
  await page.getByRole("tab", { name: "Log" }).click();
  await expect(array(page)).toHaveText("[42]");
  await page.getByRole("tab", { name: "Program" }).click();
  await expect(programBox(page)).toHaveText("print('ran')");
  await expect(output(page)).toHaveText("Output: none");
  expect(requests).toEqual([]);
});

test("of a long run the program is kept", async ({ page }) => {
  await openProgram(page);
  await run(page, "def f(): pass\nfor n in range(30000): f()");
  await expect.poll(() => figures(page)).toMatchObject({ f: 30_000 });
  await page.reload();
  await expect(programBox(page)).toContainText("range(30000)");
  await button(page, "Open").click();
  await expect(page.locator(".recent")).toHaveText([/def f\(\)/]);
});
