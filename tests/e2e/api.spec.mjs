// The JavaScript API. Each case runs in Node, and in the browser from the classic script.
import { spawnSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { largeLog, TRACE, test } from "./host.mjs";
import { CLASSIC, DIST, expect, PADDED_GZIP } from "./support.mjs";

const PLACES = {
  Node: async (_, work, data) => work(await import("exclusive-time"), data),
  "the browser": async ({ page, host }, work, data) => {
    await host.open("");
    return page.evaluate(`(${work})(ExclusiveTime, ${JSON.stringify(data)})`);
  },
};

for (const [place, runIn] of Object.entries(PLACES)) {
  const check = (title, data, work, verify) =>
    test(`${title}, in ${place}`, async ({ page, host }) => verify(await runIn({ page, host }, work, data)));

  check(
    "exclusiveTime gives the array",
    CLASSIC.split("\n"),
    ({ exclusiveTime }, logs) => Promise.all([exclusiveTime(2, logs), exclusiveTime(3, logs)]),
    (arrays) => expect(arrays.map(String)).toEqual(["3,4", "3,4,0"]),
  );

  check(
    "exclusiveTime and renderSvg reject with diagnostics",
    ["0:start:0", "1:end:5"],
    ({ exclusiveTime, renderSvg }, logs) =>
      Promise.all(
        [exclusiveTime(2, logs), renderSvg(logs), exclusiveTime(1, ["main:start:0", "main:end:1"])].map((call) =>
          call.catch(({ diagnostics: [{ code, line }] }) => `${code} ${line}`),
        ),
      ),
    (faults) => expect(faults).toEqual(["end-without-start 2", "end-without-start 2", "unknown-format 1"]),
  );

  check(
    "analyze gives the report",
    CLASSIC,
    ({ analyze }, log) => analyze(log, { timeline: true }),
    (report) =>
      expect(report).toEqual({
        ...{ version: 1, ok: true, format: "log", unit: "ticks", ends: "inclusive", origin: "0", exclusive: [3, 4] },
        functions: [
          { name: "0", exclusive: 3, total: 7, calls: 1 },
          { name: "1", exclusive: 4, total: 4, calls: 1 },
        ],
        tracks: [{ name: "", start: 0, end: 7, idle: 0 }],
        timeline: [
          { track: 0, start: 0, end: 2, function: 0, depth: 0 },
          { track: 0, start: 2, end: 6, function: 1, depth: 1 },
          { track: 0, start: 6, end: 7, function: 0, depth: 0 },
        ],
        diagnostics: [],
      }),
  );

  for (const [format, text, expected] of [
    ["a log", CLASSIC, "3,4"],
    ["a trace", TRACE, "3000,4000"],
    ["a large log", largeLog(10_000), "30000,40000"],
  ]) {
    check(
      `analyze takes ${format} as every kind of input`,
      { text, plain: [...Buffer.from(text)], gzip: [...gzipSync(text)] },
      async ({ analyze }, { text, plain, gzip }) => {
        // The first chunk ends within gzip's magic number.
        const stream = (bytes) =>
          new ReadableStream({
            start(controller) {
              for (const part of [bytes.slice(0, 1), bytes.slice(1)]) controller.enqueue(part);
              controller.close();
            },
          });
        const binary = [plain, gzip].map((bytes) => Uint8Array.from(bytes));
        const inputs = [
          text,
          text.split("\n"),
          ...binary.flatMap((bytes) => [bytes, new Blob([bytes]), stream(bytes)]),
        ];
        const reports = await Promise.all(inputs.map((input) => analyze(input)));
        return reports.map(({ functions }) => functions.map(({ exclusive }) => exclusive).join());
      },
      (answers) => expect(answers).toEqual(Array(8).fill(expected)),
    );
  }

  check(
    "analyze takes its options",
    CLASSIC,
    ({ analyze }, log) =>
      Promise.all([
        analyze(log, { n: 3, ends: "instant" }),
        analyze("0:start:0 1:start:2 0:end:6", { repair: true }),
        analyze("a 1 enter b\na 5 exit b", { pattern: "{name} {time} {event} {_}" }),
      ]),
    (reports) =>
      expect(reports).toMatchObject([
        { exclusive: [3, 3, 0] },
        { exclusive: [2, 5], diagnostics: [{ severity: "warning" }] },
        { exclusive: null, functions: [{ name: "a" }] },
      ]),
  );

  check(
    "bad input is a report, and a bad argument a TypeError",
    CLASSIC,
    ({ analyze, renderSvg }, log) =>
      Promise.all(
        [analyze(""), analyze(7), analyze(log, { n: -1 }), renderSvg(log, { width: 1 })].map((call) =>
          call.then(({ ok, diagnostics }) => `${ok} ${diagnostics[0].code}`).catch(({ name }) => name),
        ),
      ),
    (outcomes) => expect(outcomes).toEqual(["false empty-input", "TypeError", "TypeError", "TypeError"]),
  );

  check(
    "gzip may have several members, and padding",
    [...PADDED_GZIP],
    ({ analyze }, bytes) => analyze(Uint8Array.from(bytes)),
    (report) => expect(report).toMatchObject({ exclusive: [3, 4], diagnostics: [] }),
  );

  check(
    "gzip that is cut short is an error, or with repair keeps what came before",
    [...gzipSync(largeLog(2000)).subarray(0, -200)],
    ({ analyze }, bytes) => Promise.all([false, true].map((repair) => analyze(Uint8Array.from(bytes), { repair }))),
    ([strict, repaired]) => {
      expect(strict).toMatchObject({ ok: false, diagnostics: [{ code: "truncated" }] });
      expect(repaired.diagnostics).toContainEqual(expect.objectContaining({ code: "truncated", severity: "warning" }));
      expect(repaired.functions[0].calls).toBeGreaterThan(1900);
    },
  );

  check(
    "renderSvg draws, follows its options and keeps names as text",
    TRACE.replace("parse", '</script><b>&\\"'),
    ({ renderSvg }, log) =>
      Promise.all(
        [{}, {}, { width: 500 }, { theme: "dark" }, { theme: "light" }, { step: 2 }].map((one) => renderSvg(log, one)),
      ),
    ([svg, again, narrow, ...others]) => {
      expect(again).toBe(svg);
      expect(svg).toMatch(/^<svg[^>]* width="800"/);
      expect(narrow).toMatch(/^<svg[^>]* width="500"/);
      expect(new Set([svg, ...others]).size).toBe(4);
      expect(svg).toContain("&lt;/script&gt;&lt;b&gt;&amp;");
      expect(svg).not.toMatch(/<\/?script|<b>/);
    },
  );
}

test("both entry points import in Node, start no wasm and add no globals", () => {
  const script = `
    globalThis.WebAssembly = undefined;
    const before = Object.keys(globalThis).length;
    const [api] = await Promise.all([import("exclusive-time"), import("exclusive-time/element")]);
    console.log(Object.keys(api).join(), String(Object.keys(globalThis).length - before));`;
  const result = spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd: DIST, encoding: "utf8" });
  expect(result).toMatchObject({ status: 0, stderr: "", stdout: "analyze,exclusiveTime,renderSvg 0\n" });
});
