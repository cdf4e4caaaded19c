// What the tests of programs and of solutions share.
import { execFileSync } from "node:child_process";
import { button, expect, openPage } from "./support.mjs";

export const programBox = (page) => page.getByRole("textbox", { name: "Program" });
export const output = (page) => page.getByRole("region", { name: "Output" });

export async function openProgram(page, url) {
  await openPage(page, undefined, url);
  await page.getByRole("tab", { name: "Program" }).click();
  await expect(programBox(page)).toBeVisible();
}

/** Presses Run or Test, and waits until it is done. The first time, Python has to start. */
export async function press(page, name) {
  await button(page, name).click();
  await expect(button(page, name)).toBeVisible({ timeout: 80_000 });
}

export async function run(page, source) {
  await programBox(page).fill(source);
  await expect(page.getByText("Press Run")).toBeVisible();
  await press(page, "Run");
}

export const solutionBox = (page) => page.getByRole("textbox", { name: "Solution" });
export const feedback = (page) => page.locator(".solution .feedback");

export async function grade(page, source) {
  await solutionBox(page).fill(source);
  await press(page, "Test");
}

/** Each function's exclusive time, as the table has it. */
export const figures = (page) =>
  page
    .locator("table.functions tbody tr")
    .evaluateAll((rows) =>
      Object.fromEntries(rows.map((row) => [row.querySelector("th").textContent, Number(row.dataset.exclusive)])),
    );

const COUNT = `
import collections, io, json, sys
counts = collections.Counter()
def trace(frame, event, arg):
    if frame.f_code.co_filename == "counted":
        code = frame.f_code
        is_class = code.co_name != "<module>" and not code.co_flags & 1
        counts["class " * is_class + code.co_qualname] += event == "line"
        return trace
code, sys.stdout = compile(sys.stdin.read(), "counted", "exec"), io.StringIO()
sys.settrace(trace)
exec(code, {"__name__": "__main__"})
sys.settrace(None)
print(json.dumps({name.replace("<module>", "program"): n for name, n in counts.items()}), file=sys.__stdout__)`;

/** The line events of each function in this machine's CPython, counted without the recorder. */
export const countLines = (source) => JSON.parse(execFileSync("python3", ["-c", COUNT], { input: source }));
