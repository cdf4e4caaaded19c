// Solutions in other languages than Python. Those that the page cannot run are compiled and run here.
import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { onPath } from "../../scripts/tools.mjs";
import { feedback, grade, solutionBox } from "./python.mjs";
import { array, button, CLASSIC, expect, expectAccessible, logText, openPage, test } from "./support.mjs";

test.setTimeout(240_000);

const solution = (name) => readFileSync(new URL(`../fixtures/solutions/${name}`, import.meta.url), "utf8");

test.beforeEach(async ({ page }) => {
  await page.route("**/*.python.js", (route) => route.abort());
  await openPage(page, CLASSIC);
  await button(page, "Test my solution").click();
});

test("JavaScript is tested on all logs however it is declared, with no Python", async ({ page }) => {
  const right = solution("solution.js");
  const body = right.slice(right.indexOf("(n, logs)"), right.lastIndexOf(";"));
  const sources = [
    right,
    `export default function solve${body}\nconsole.log(solve(1, []));`,
    `const exclusiveTime = ${body.replace(") {", ") => {").replace("new Array(n)", "new Int32Array(n)")}`,
    `class Solution {\n  exclusiveTime${body}\n}`,
    `module.exports = function ${body}`,
  ];
  for (const source of sources) {
    await grade(page, source);
    await expect(feedback(page)).toContainText("Right on all 4,780 logs");
  }
  const faulty = [
    [right.replace("prev = t + 1", "prev = t"), /4 events.*The caller resumes at t.*prev = t \+ 1/],
    [right.replace("+= t - prev;", "+= t - prev + 1;"), /4 events.*A \+1 at a start/],
    [right.replace(".fill(0)", ""), /2 events.*returned \[NaN\]/],
    [right.replace("Number(time)", "time"), /4 events/],
    [right.replace("Number(time)", "Number(log.at(-1))"), /2 events/],
    [right.replace("stack.pop()", "stak.pop()"), /2 events.*Line 18: ReferenceError/],
    [right.replace("let prev = 0", "let prev = = 0"), /could not be tested.*Line 9: SyntaxError/],
    [right.replace("return times", "for (;;);"), /2 events.*Out of time/],
    [`let calls = 0;\n${right.replace("fill(0)", "fill(calls++)")}`, /called again \[2\]/],
    ["def exclusive_time(n, logs)\n  logs.map(&:size)\nend", /looks like Ruby/],
    ["const x = 1;", /There is no function to test/],
    [right.replace("(n, logs)", "(n: number, logs: string[])"), /looks like TypeScript.*Remove its types/],
    ["public class Solution {\n  public int[] ExclusiveTime(int n, IList<string> logs) {}\n}", /looks like C#/],
  ];
  for (const [source, told] of faulty) {
    await grade(page, source);
    await expect(feedback(page)).toContainText(told);
  }
});

test("JavaScript runs in the sandbox", async ({ page }) => {
  await grade(page, "function f(n, logs) { throw [origin, typeof document, typeof localStorage].join() }");
  await expect(feedback(page)).toContainText("null,undefined,undefined");
});

const COMMANDS = { Java: "javac", "C++": "g++", Go: "go", Rust: "rustc" };
const RUST_LISTING = readFileSync(new URL("../../src/lesson/code/c.rs", import.meta.url), "utf8");
/** For each: the solution as the site takes it, how to make it crash, and the same as someone's own file. */
const COMPILED = {
  Java: [
    "Solution.java",
    ["if (!stack.isEmpty())", "if (true)", "NullPointerException"],
    (code) =>
      `package mine;\nimport java.util.List;\n${code.replace("class Solution {", "public class Main {\n  Pair<Integer, Integer> unused = new Pair<>(1, 2);\n  public static void main(String[] a) {}").replace("public int[]", "static int[]")}`,
  ],
  "C++": [
    "solution.cpp",
    ["if (!calls.empty())", "if (true)", "It crashed"],
    (code) => `#include <vector>\n${code.replace(/class Solution \{\s*public:|\};\s*$/g, "")}\nint main() {}`,
  ],
  Go: [
    "solution.go",
    ["len(stack) > 0", "true", "index out of range"],
    (code) => `package main\n\nimport (\n\t"fmt"\n\t"strings"\n)\n\n${code}\nfunc main() { fmt.Println() }`,
  ],
  Rust: ["solution.rs", ["!stack.is_empty()", "true", "It panicked"], () => `${RUST_LISTING}\nfn main() {}`],
};

for (const [language, [name, [check, unchecked, crash], ownFile]] of Object.entries(COMPILED)) {
  test(`${language} gets a file to run, and the page reads what that prints`, async ({ page }, { outputDir }) => {
    test.skip(!onPath(COMMANDS[language]), `${COMMANDS[language]} is not installed. .ci/run installs it.`);
    mkdirSync(outputDir, { recursive: true });
    const printed = async (source) => {
      await grade(page, source);
      await expect(page.locator(".solution .controls").first()).toContainText(language);
      const file = page.locator(".solution details textarea");
      writeFileSync(`${outputDir}/${await file.getAttribute("aria-label")}`, await file.inputValue());
      return execSync(await page.locator(".solution .scrolls > p code").textContent(), {
        cwd: outputDir,
        stdio: "pipe",
      }).toString();
    };
    const tell = async (source) => page.getByLabel("What it printed").fill(await printed(source));
    const right = solution(name);
    for (const source of [right, ownFile(right)]) {
      await tell(source);
      await expect(feedback(page)).toContainText(/^Right on all \d+ logs/);
    }
    const mistyped = right.replace("prev = t + 1", "prev = tt + 1");
    const line = mistyped.slice(0, mistyped.indexOf("= tt")).split("\n").length;
    await expect(printed(mistyped)).rejects.toThrow(RegExp(`:${line}:`));
    await tell(right.replace(check, unchecked));
    await expect(feedback(page)).toContainText(RegExp(`2 events.*${crash}`));

    // Pasted into the solution's own box, as a narrow terminal has wrapped it.
    const faulty = right.replace("prev = t + 1", "prev = t");
    const text = `$ run\r\n${(await printed(faulty)).replace(/.{60}/g, "$&\n")}$ `;
    await solutionBox(page).evaluate((box, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
    await expect(feedback(page)).toContainText(/4 events.*The caller resumes at t/);
    await expect(array(page)).toHaveText("[2,1]");
    expect(await logText(page)).toBe("n = 2\n0:start:0\n1:start:1\n1:end:1\n0:end:2");
    await expect(solutionBox(page)).not.toContainText("exclusive-time");
    await expectAccessible(page);
  });
}
