// The targets. A row holds one of our figures against the lowest of its baselines, if it has any.
import { readFileSync } from "node:fs";
import {
  allowedPaste,
  command,
  compare,
  comparedLoad,
  load,
  paste,
  profiledLoad,
  runProgram,
  throughput,
  zoom,
} from "./measure.mjs";
import { inRepo } from "./paths.mjs";
import { cpuProfile, deepSamples, devTools, perfScript, shallowSamples } from "./profiles.mjs";
import * as spellings from "./spellings.mjs";
import { cli, element, ours } from "./viewers/ours.mjs";
import { bareLoop, flameChartJs, perfetto, speedscope } from "./viewers/peers.mjs";

const { text, chrome, completeChrome, speedscopeJson } = spellings;

const PEER_FOR = new Map([
  [text, flameChartJs],
  [chrome, perfetto],
  [completeChrome, perfetto],
  [speedscopeJson, speedscope],
]);

// Each beside the plain spelling that it varies.
const VARIANTS = new Map([
  [spellings.namedText, text],
  [spellings.quotedList, text],
  [spellings.reorderedChrome, chrome],
  [spellings.indentedChrome, chrome],
]);

// What people most often paste. Each is held against plain ids, byte for byte.
const PASTED = [
  spellings.timedText,
  spellings.csv,
  spellings.jsonLines,
  spellings.appLog,
  spellings.noisyAppLog,
  spellings.changingAppLog,
  spellings.durationLog,
];

const example = (name) => readFileSync(inRepo(`www/page/examples/${name}.py`), "utf8");
/** Each with the milliseconds that it may take. */
const PROGRAMS = [
  { name: "the longest example", source: example("merge_sort"), lines: 50, most: 500 },
  { name: "a loop", source: "total = 0\nfor n in range(49_999):\n    total += n", lines: 100_000, most: 3000 },
  { name: "a growing list", source: "xs = []\nfor n in range(49_999):\n    xs.append(n)", lines: 100_000, most: 3000 },
  {
    name: "a merge sort",
    source: example("merge_sort").replace("print(sort([3, 1, 4, 2]))", "sort([n * 7919 % 2503 for n in range(2500)])"),
    lines: 102_036,
    most: 3000,
  },
  { name: "fib(22)", source: example("fibonacci").replace("(4)", "(22)"), lines: 114_628, most: 3000 },
];

const figure = (measure, key) => (viewer, spelling, events) => ({ measure, key, viewer, spelling, events });
const firstChart = figure(load, "ms");
const tabMemory = figure(load, "bytes");
const zoomStep = figure(zoom, "stepMs");
const cliMemory = figure(command, "bytes");
const cliSpeed = figure(throughput, "bytesPerSecond");

const timesBetter = (factor) => ({
  text: `≥ ${factor}×`,
  ratio: (own, baseline) => baseline / own,
  isMet: (own, baseline) => own * factor <= baseline,
});
const growsAtMost = (factor) => ({
  text: `≤ ${factor}×`,
  ratio: (own, baseline) => own / baseline,
  isMet: (own, baseline) => own <= baseline * factor,
});
const keepsUp = {
  text: "≥ 0.8×",
  ratio: (own, baseline) => own / baseline,
  isMet: (own, baseline) => own >= 0.8 * baseline,
};
const within = (ms) => ({ text: `≤ ${ms} ms`, isMet: (own) => own <= ms });
const forComparison = { ratio: (own, baseline) => own / baseline };

export function count(events) {
  const [, digit, zeros] = /^(\d)(0{3,})$/.exec(events) ?? [];
  if (!zeros) return `${events}`;
  return digit === "1" ? `10^${zeros.length}` : `${digit}·10^${zeros.length}`;
}

function row(what, own, target, ...baselines) {
  return { name: `${what}, ${own.spelling.name}, ${count(own.events)}`, own, target, baselines };
}

function firstChartRows(events) {
  return [...PEER_FOR].map(([spelling, peer]) => {
    const target = timesBetter(events >= 1e7 ? 20 : spelling === text ? 10 : 18);
    return row("first chart", firstChart(ours, spelling, events), target, firstChart(peer, spelling, events));
  });
}

const limitRow = (events) =>
  row("the limit", firstChart(ours, text, events), forComparison, firstChart(bareLoop, text, events));

function variantRows(events) {
  return [...VARIANTS].map(([variant, plain]) =>
    row("other spelling", firstChart(ours, variant, events), forComparison, firstChart(ours, plain, events)),
  );
}

function growthRows(small, large) {
  const growth = (what, figure, viewer, spelling, factor) =>
    row(what, figure(viewer, spelling, large), growsAtMost(factor), figure(viewer, spelling, small));
  const nearLinear = (1.2 * large) / small;
  return [
    ...[...PEER_FOR.keys()].flatMap((spelling) => [
      growth("growth of time", firstChart, ours, spelling, nearLinear),
      growth("growth of memory", tabMemory, ours, spelling, nearLinear),
    ]),
    // Constant, give or take a few pages.
    growth("CLI memory", cliMemory, cli, text, 1.1),
  ];
}

function programRows() {
  const run = (key, program) => figure(runProgram, key)(ours, program, program.lines);
  return [
    { name: "first Run, which loads Python", own: run("firstMs", PROGRAMS[0]), target: {}, baselines: [] },
    ...PROGRAMS.map((program) => row("Run", run("ms", program), within(program.most))),
  ];
}

/** Spans, samples and comparisons. A span is two events. */
function spanRows(events) {
  const { otlp, requests, siblings, chain } = spellings;
  const pair = (spelling) => figure(comparedLoad, "bytes")(ours, spelling, 0.3 * events);
  const [twice, own] = [2 * events, (spelling, events) => firstChart(ours, spelling, events)];
  return [
    row("first chart", own(cpuProfile, twice), timesBetter(18), firstChart(speedscope, cpuProfile, twice)),
    row("first chart", own(devTools, events), timesBetter(10), firstChart(speedscope, devTools, events)),
    // Each sample has its whole stack, so these few make files of 87 and 332 MB.
    ...[0.1 * events, 0.4 * events].map((samples) =>
      row("first chart", own(perfScript, samples), timesBetter(10), firstChart(speedscope, perfScript, samples)),
    ),
    row("first chart", own(otlp, twice), {}),
    row("why they are slow", own(requests, twice), growsAtMost(1.3), firstChart(element, requests, twice)),
    row("growth of time", own(requests, twice), growsAtMost(12), own(requests, twice / 10)),
    row("longest task loading", figure(profiledLoad, "longestTaskMs")(ours, otlp, twice), within(100)),
    row("first chart of two runs", figure(compare, "ms")(ours, text, events), {}),
    row("longest task comparing", figure(compare, "longestTaskMs")(ours, text, events), within(100)),
    row("tab memory of two runs", pair(deepSamples), growsAtMost(1.2), pair(shallowSamples)),
    row("growth of time", own(otlp, twice), growsAtMost(12), own(otlp, twice / 10)),
    ...[siblings, chain].map((shape) =>
      row("growth of time", own(shape, twice / 10), growsAtMost(12), own(shape, twice / 100)),
    ),
  ];
}

export function rowsFor(sizes) {
  const [small, large] = [Math.min(...sizes), Math.max(...sizes)];
  const peerMemories = [...PEER_FOR].map(([spelling, peer]) => tabMemory(peer, spelling, large));
  const freeze = (doing, measure, spelling, events) =>
    row(`longest task ${doing}`, figure(measure, "longestTaskMs")(ours, spelling, events), within(100));
  return [
    ...sizes.flatMap(firstChartRows),
    ...sizes.map(limitRow),
    ...(small < 1e7 ? variantRows(small) : []),
    ...PASTED.map((pasted) => row("CLI speed", cliSpeed(cli, pasted, small), keepsUp, cliSpeed(cli, text, small))),
    row("tab memory", tabMemory(ours, text, large), timesBetter(4), ...peerMemories),
    row("zoom frame", zoomStep(ours, text, large), timesBetter(10), zoomStep(flameChartJs, text, large)),
    ...[...PEER_FOR.keys()].map((spelling) => freeze("loading", profiledLoad, spelling, large)),
    freeze("zooming", zoom, text, large),
    freeze("pasting", paste, text, Math.min(small, 1e6)),
    freeze("pasting with clipboard permission", allowedPaste, text, Math.min(small, 1e6)),
    ...spanRows(Math.min(small, 1e6)),
    ...programRows(),
    ...(small < large ? growthRows(small, large) : [row("CLI memory", cliMemory(cli, text, large), {})]),
  ];
}
