// A program's variables, its input, and the quiz about them.
import { readFileSync } from "node:fs";
import { frame, tag, test } from "./host.mjs";
import { figures, openProgram, output, press, programBox, run } from "./python.mjs";
import { button, choose, expect, expectAccessible, openPage, rendering, shareLink } from "./support.mjs";

test.setTimeout(240_000);

const SUBSETS = readFileSync(new URL("../fixtures/recording-v2.jsonl", import.meta.url), "utf8");
const slider = (page) => page.getByRole("slider", { name: "Step" });
const variables = (page) => page.locator(".variables > code");
/** The letters of shared objects stand as #A. */
const texts = (locator) =>
  locator.evaluateAll((all) =>
    all.map((one) =>
      one.innerHTML
        .replace(/<b [^>]*>/g, "#")
        .replace(/<[^>]*>/g, "")
        .replaceAll("&nbsp;", " "),
    ),
  );

/** The letters as numbers, in the order of their appearance. */
function renumbered(lines) {
  const numbers = [...new Set(lines.join().match(/#[A-Z]/g))];
  return lines.map((line) => line.replace(/#[A-Z]/g, (number) => `#${numbers.indexOf(number) + 1}`));
}

async function lastStep(page, source) {
  await run(page, source);
  await slider(page).fill(await slider(page).getAttribute("max"));
}

test("a shared list is one in every frame, forwards and backwards, and its link needs no Python", async ({ page }) => {
  await openPage(page);
  await rendering(page, () => choose(page, "Open", "Subsets, by backtracking"));
  await slider(page).fill("10");
  await button(page, "Next").click();
  const after = ["rest = [2]", "taken = #B[2]", "n = 1", "rest = [1, 2]", "taken = #B[2]"];
  await expect.poll(() => texts(variables(page))).toEqual(after);
  await expect(page.locator(".variables mark")).toHaveText(["2", "2"]);
  await expectAccessible(page);
  const link = await shareLink(page);
  expect(link.length).toBeLessThan(2000);
  await button(page, "Back").click();
  await expect.poll(() => texts(variables(page))).toEqual(after.map((text) => text.replace("#B[2]", "#B[]")));
  await expect(page.locator(".variables mark")).toHaveText(["1"]);

  const other = await page.context().newPage();
  await other.route("**/*.python.js", (route) => route.abort());
  await other.goto(link);
  await expect.poll(() => texts(variables(other))).toEqual(after);
});

test("the element shows them too", async ({ page, host }) => {
  await host.open(tag('mode="steps" step="11"', SUBSETS));
  await expect.poll(() => texts(variables(frame(page)))).toContain("taken = #B[2]");
});

test("all kinds of values read as Python's, and none of their code is run", async ({ page }) => {
  await openProgram(page);
  const traps = ["repr", "str", "len", "iter", "getitem", "getattribute", "eq", "hash", "bool"]
    .map((hook) => `  def __${hook}__(self, *a): raise SystemExit\n`)
    .join("");
  await lastStep(
    page,
    `import collections, dataclasses, enum, fractions, math
class M(type):\n${traps}class L(list):\n${traps}class O(metaclass=M):\n${traps}
@dataclasses.dataclass(slots=True)
class Node:
  val: int
  next: "Node" = None
class Colour(enum.Enum):
  RED = 1
def f(): pass
one, empty, text, g = (1,), set(), "<b>'", f
grid = [[0] * 2] * 2
ring = Node(1, Node(2))
ring.next.next = ring
me = {"k": L([1])}
me["me"] = me
o = O(); o.x = [n * n for n in range(40)]
point = collections.namedtuple("Point", "x y")(1, [2])
lru = collections.OrderedDict(a=1, b=2); lru.move_to_end("a")
rest = [Colour.RED, fractions.Fraction(1, 3), iter([]), collections.deque("a")]
gone = 1
del gone`,
  );
  await expect
    .poll(async () => renumbered(await texts(variables(page))))
    .toEqual([
      "one = (1,)",
      "empty = set()",
      `text = "&lt;b&gt;'"`,
      "g = f",
      "grid = [#1[0, 0], #1[0, 0]]",
      "ring = #2Node(1) → Node(2) → #2",
      "me = #3{'k': [1], 'me': #3}",
      `o = O(x=[${Array.from({ length: 30 }, (_, n) => n * n).join(", ")}, … 10 more])`,
      "point = Point(x=1, y=[2])",
      "lru = {'b': 2, 'a': 1}",
      "rest = [Colour.RED, Fraction(1, 3), list_iterator(…), deque(['a'])]",
    ]);
  expect(Object.keys(await figures(page)).filter((name) => name.includes("__"))).toEqual([]);
});

test("classes, closures and comprehensions keep to Python's scopes, and an object to its letter", async ({ page }) => {
  await openProgram(page);
  await lastStep(
    page,
    `import sys
class C:
  items = []
  def add(self): self.items.append(1)
def counter(n): return lambda: n
f, g = counter([]), counter(2)
h, x, push = f, 10, C.items.append
C().add()
try: int("")
except ValueError as e: error = e
sys.stdout.reconfigure(encoding="utf-8")
sys.stdout.buffer.write(b"bytes")
ys = [x for x in range(2)]
sys.exit()`,
  );
  await expect(page.locator(".sentence")).toContainText("is ended by exit()");
  await expect(output(page).locator("pre")).toHaveText("bytes");
  const last = await texts(variables(page));
  expect(renumbered(last)).toEqual([
    "C = class(items=[1])",
    "f = #1closure(n=[])",
    "g = closure(n=2)",
    "h = #1closure(n=[])",
    "x = 10",
    "push = append",
    `error = ValueError("invalid literal for int() with base 10: ''")`,
    "ys = [0, 1]",
  ]);
  await slider(page).fill(String((await slider(page).inputValue()) - 3));
  await expect.poll(() => texts(variables(page))).toEqual([...last.slice(0, -1), "inner x = 1"]);
});

test("the quiz asks for a result and for a variable, and takes any spelling of them", async ({ page }) => {
  await openProgram(page);
  await run(page, "def pair(word):\n  seen = {word}\n  seen.add(word * 2)\n  return len(seen), word\npair('a')");
  await button(page, "Quiz me").click();
  await button(page, "pair('a')").click();
  await button(page, "Continue").click();
  const answer = async (question, text, told) => {
    await page.getByLabel(question).fill(text);
    await button(page, "Check").click();
    await expect(page.locator(".feedback")).toContainText(told);
  };
  await answer("What will this call return?", "2, a", "Write it as Python would");
  await answer("What will this call return?", '2,"a"', "Right.");
  await button(page, "Continue").click();
  await expect.poll(() => texts(variables(page))).toEqual(["word = 'a'", "seen = {'a'}"]);
  await answer("What is seen now?", `{"aa",'a'}`, "Right.");
  await expect(variables(page).last()).toContainText("'aa'");
  await button(page, "Continue").click();
  await expect(page.getByText("ends here")).toBeVisible();
  await expect(page.locator(".runs")).toHaveText("return len(seen), word");
});

test("input() reads the box's lines, which stay with the program", async ({ page }) => {
  await openProgram(page);
  const box = (page) => page.getByRole("textbox", { name: "Input" });
  await expect(box(page)).toBeHidden();
  await run(page, "a = int(input('a? '))\nfor n in range(int(input())): a += n\nprint(a)");
  await expect(output(page)).toContainText("Line 1: input() has no line left");
  await box(page).pressSequentially("20\n3");
  await press(page, "Run");
  await expect(output(page).locator("pre")).toHaveText("a? 20\n3\n23");
  const other = await page.context().newPage();
  await other.goto(await shareLink(page));
  await expect(box(other)).toHaveValue("20\n3");

  // Of so long a run only the header is kept.
  await box(page).fill("1\n9000");
  await press(page, "Run");
  await expect(output(page)).toContainText("40495501");
  await other.goto(page.url().split("#")[0]);
  await expect(box(other)).toHaveValue("1\n9000");
});

test("the top level is no function of the program, and a comment is no line", async ({ page }) => {
  await openProgram(page);
  await run(page, "def program():\n  return (1,)\nprogram()");
  await expect.poll(async () => Object.values(await figures(page))).toEqual([2, 1]);
  await slider(page).fill("4");
  await expect(page.locator(".sentence")).toContainText("returns (1,)");
  await run(page, "# Nothing yet");
  await expect(output(page)).toContainText("There is no statement to run yet");
  expect(await figures(page)).toEqual({});
  await run(page, "import os; os.abort()");
  await expect(page.locator(".position")).toHaveText("1 step");
});

test("Python starts loading at the first edit, and a double click runs the program", async ({ page }) => {
  await openProgram(page);
  await expect(page.locator("iframe")).toHaveCount(0);
  await programBox(page).fill("print(6 * 7)");
  await expect(page.getByRole("progressbar", { name: /Python/ })).toBeVisible();
  await button(page, "Run").dblclick({ delay: 50 });
  await expect(output(page).locator("pre")).toHaveText("42", { timeout: 80_000 });
});
