// Runs a student's JavaScript on a batch of logs, in the sandbox's worker. `solve.py` does the same for Python.
import type { Reply } from "./jobs.js";

type Solve = (n: number, logs: string[]) => unknown;
type Outcome = { array: number[] } | { other: string } | Record<string, { message: string; line?: number | undefined }>;

const FILE = "solution.js";
/** Logs of up to this many events are run twice, which shows what a solution keeps from call to call. */
const MOST_REPEATED = 2;

/** What the tester itself has to say. */
class Refusal extends Error {}

/** Returns what runs the source anew, and gives all that it may have defined or exported, the likeliest first. */
function compile(source: string): () => unknown[] {
  const body = source.replace(/^([ \t]*)export\s+default\b(?!\s*(function|class)\s+\w)/gm, "$1module.exports =");
  const declared = [...body.matchAll(/\b(?:function|class|var|let|const)\s+([\w$]+)/g)].map(([, name]) => name);
  const names = ["exclusiveTime", "Solution", ...declared.reverse()].filter((name) => /^[a-z_$]/i.test(name));
  const values = names.map((name) => `typeof ${name} === "function" && ${name}`);
  const code = body.replace(/^([ \t]*)export\s+(default\s+)?(\{.*\})?/gm, "$1");
  // On the source's first line, so that its lines keep their numbers.
  const whole = `(function (module) {${code}\n;return [${values}, module.exports];})\n//# sourceURL=${FILE}`;
  // biome-ignore lint/security/noGlobalEval: running the student's code is this worker's job
  const load = globalThis.eval(whole);
  return () => load({ exports: {} });
}

function entry(candidates: unknown[]): Solve {
  for (const one of candidates) {
    if (typeof one !== "function") continue;
    if (one.prototype?.exclusiveTime) return (n, logs) => Reflect.construct(one, []).exclusiveTime(n, logs);
    if (one.length === 2 || one.name === "exclusiveTime") return one as Solve;
  }
  throw new Refusal("There is no function to test. Write function exclusiveTime(n, logs).");
}

function show(value: unknown, depth = 0): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 30));
  if (typeof value === "bigint") return `${value}n`;
  if (!Array.isArray(value)) return value instanceof Object ? `a value of type ${value.constructor.name}` : `${value}`;
  const items = depth > 1 ? ["…"] : Array.from(value.slice(0, 12), (item) => show(item, depth + 1));
  return `[${items}${value.length > 12 ? ",…" : ""}]`;
}

/** Only the browser's own report has the line of a syntax error too. */
function lineOf(error: unknown): number | undefined {
  let line: number | undefined;
  const listen = (event: ErrorEvent): void => {
    event.preventDefault();
    if (error instanceof SyntaxError || event.filename.endsWith(FILE)) line = event.lineno;
  };
  addEventListener("error", listen, { once: true });
  reportError(error);
  return line;
}

function failure(stage: string, error: unknown, source: string): Outcome {
  if (error instanceof Refusal) return { [stage]: { message: error.message } };
  const [message, line] = [error instanceof Error ? String(error) : `It threw ${show(error)}.`, lineOf(error)];
  return { [stage]: { message: message.slice(0, 400), line: line && Math.min(line, source.split("\n").length) } };
}

function attempt(solve: Solve, n: number, logs: string[]): Outcome {
  const returned = (): unknown => {
    const result = solve(n, [...logs]);
    return ArrayBuffer.isView(result) || Array.isArray(result) ? Array.from(result as unknown[]) : result;
  };
  const result = returned();
  if (!Array.isArray(result) || result.length > 1000 || !result.every(Number.isSafeInteger))
    return { other: show(result) };
  const again = logs.length <= MOST_REPEATED && show(returned());
  if (!again || again === show(result)) return { array: result };
  throw new Refusal(
    `It returned ${show(result)}, and called again ${again}. It keeps something from one call to the next, such as a variable outside the function. Make that anew in each call.`,
  );
}

function solve(source: string, batch: string, send: (outcome: Outcome) => void): void {
  let stage = "broken";
  try {
    const load = compile(source);
    for (const [n, logs, answer] of JSON.parse(batch)) {
      // The code is loaded anew for each log, so that a failure does not depend on the logs before.
      const solution = entry(load());
      stage = "failed";
      const outcome = attempt(solution, n, logs);
      send(outcome);
      if (!("array" in outcome) || (answer && String(answer) !== String(outcome.array))) return;
    }
  } catch (error) {
    send(failure(stage, error, source));
  }
}

addEventListener("message", ({ ports: [port] }) => {
  // Thousands of runs would flood the browser's console.
  for (const name of Object.keys(console)) Reflect.set(console, name, () => {});
  const reply = (message: Reply): void => port.postMessage(message);
  port.onmessage = ({ data: { source, batch } }): void => {
    solve(source, batch, (outcome) => reply({ text: `${JSON.stringify(outcome)}\n` }));
    reply({ end: "done" });
  };
  reply({ end: "done" });
});
