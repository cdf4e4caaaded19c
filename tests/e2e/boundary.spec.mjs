// The wasm's boundary, in a real browser: what crosses it, and in which JavaScript types.
import { readFileSync } from "node:fs";
import { test } from "./host.mjs";
import { CLASSIC, expect } from "./support.mjs";

const built = (name) => readFileSync(new URL(`../../target/web/${name}`, import.meta.url));

/** `work` runs in the page. It gets the wasm's exports, a way to read a log, and the classic log's session. */
const check = (title, work, expected) =>
  test(title, async ({ page, host }) => {
    Object.assign(host.files, { "/glue.js": built("glue.js"), "/core.wasm": built("core_bg.wasm") });
    await host.open("", "");
    const tools = await page.evaluateHandle(async (log) => {
      const core = (await import("/glue.js")).default();
      await core.default({ module_or_path: await (await fetch("/core.wasm")).arrayBuffer() });
      const read = (text) => {
        const loader = new core.Loader({ timeline: true }, 1, 0);
        const [first, wantsMore, next] = [
          loader.advance(),
          loader.feed(new TextEncoder().encode(text)),
          loader.advance(),
        ];
        return Object.assign(loader.finish(), { turns: [first, wantsMore, next] });
      };
      return { core, read, classic: read(log) };
    }, CLASSIC);
    expect(await tools.evaluate(work)).toEqual(expected);
  });

check(
  "a report is plain objects, numbers and nulls, with every digit",
  ({ read }) => {
    const { exclusive, functions, timeline } = read("a:start:0 a:end:0.25 b:start:1 b:end:2").report({}, true);
    return [exclusive, functions[0], timeline[1], read("0:start:0 0:end:9007199254740990").report({}, false).exclusive];
  },
  [
    null,
    { name: "a", exclusive: 0.25, total: 0.25, calls: 1 },
    { track: 0, start: 0.25, end: 1, function: null, depth: null },
    [2 ** 53 - 1],
  ],
);

check(
  "a chunk may be larger than the buffer, and a refused input wants no more",
  ({ read }) => {
    const long = read(Array.from({ length: 20_000 }, (_, at) => `0:start:${at}\n0:end:${at}\n`).join(""));
    const binary = read("\x01".repeat(1 << 17));
    return [long.turns, long.report({}, false).exclusive, binary.turns, binary.summary().diagnostics[0].code];
  },
  [[0, true, undefined], [20_000], [0, false, undefined], "unknown-format"],
);

check(
  "a scene's rectangles are one typed array, and the colours are a byte for each function",
  ({ classic }) => {
    const { scene, numbers } = classic.scene({}, { width: 704, height: 500 });
    const { rectangles } = scene.shapes.find(({ brush }) => brush?.colour === "f0" && brush.opacity < 100);
    const { palette, places } = classic.colours({});
    const waiting = numbers.subarray(4 * rectangles.start, 4 * rectangles.end);
    return [numbers.constructor.name, [...waiting], places.constructor.name, [...places].map((at) => palette[at])];
  },
  ["Float32Array", [202, 98, 400, 34], "Uint8Array", ["f0", "f1"]],
);

check(
  "a view may have parts that are undefined, and holds for one question",
  ({ classic }) => [
    classic.layout({ folded: [0], zoom: undefined, trackFilter: undefined }).rows,
    classic.overview({ range: { start: 1, end: 5 } }, 10).array,
    classic.overview({}, 10).array,
  ],
  [0, ["1", "3"], ["3", "4"]],
);

check(
  "a search goes by the browser's own idea of case",
  ({ read }) =>
    read("Éclair:start:0 ΔX:start:1 ΔX:end:2 Éclair:end:3")
      .rows({ search: "δx" }, { by: "name", reversed: false, first: 0, most: 9 })
      .rows.map(({ label }) => label),
  ["ΔX"],
);

check(
  "a wrong name is an error",
  ({ core, classic }) =>
    [
      ["folded", "foldd", (name) => classic.export({}, name)],
      ["later", "next", (name) => classic.walk({}, 0, name)],
      ["B", "D", (name) => classic.walkthrough(name)],
      ["Rust", "Go", (name) => classic.code({}, "A", name)],
      ["idle-gaps", "hard", (name) => core.exercise(1, name)],
      ["equal", "steps", (axis) => classic.layout({ axis })],
      ["instant", "open", (ends) => new core.Loader({ ends }, 1, 0)],
      ["total", "share", (by) => classic.rows({}, { by, reversed: false, first: 0, most: 9 })],
    ].map(([right, wrong, ask]) => {
      ask(right);
      try {
        ask(wrong);
      } catch ({ message }) {
        return message.includes(wrong) || message;
      }
      return `${wrong} was taken`;
    }),
  Array(8).fill(true),
);
