// The targets. A row holds one of our figures against the lowest of its baselines, if it has any.
import { allowedPaste, command, load, paste, profiledLoad, zoom } from "./measure.mjs";
import * as spellings from "./spellings.mjs";
import { cli, ours } from "./viewers/ours.mjs";
import { flameChartJs, perfetto, speedscope } from "./viewers/peers.mjs";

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

const figure = (measure, key) => (viewer, spelling, events) => ({ measure, key, viewer, spelling, events });
const firstChart = figure(load, "ms");
const tabMemory = figure(load, "bytes");
const zoomStep = figure(zoom, "stepMs");
const cliMemory = figure(command, "bytes");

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
const noFreeze = { text: "≤ 50 ms", isMet: (own) => own <= 50 };
const forComparison = { ratio: (own, baseline) => own / baseline };

export const count = (events) => (/^10+$/.test(events) ? `10^${Math.log10(events)}` : `${events}`);

function row(what, own, target, ...baselines) {
  return { name: `${what}, ${own.spelling.name}, ${count(own.events)}`, own, target, baselines };
}

function firstChartRows(events) {
  return [...PEER_FOR].map(([spelling, peer]) => {
    const target = timesBetter(spelling === text && events < 1e7 ? 8 : 10);
    return row("first chart", firstChart(ours, spelling, events), target, firstChart(peer, spelling, events));
  });
}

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

export function rowsFor(sizes) {
  const [small, large] = [Math.min(...sizes), Math.max(...sizes)];
  const peerMemories = [...PEER_FOR].map(([spelling, peer]) => tabMemory(peer, spelling, large));
  const freeze = (doing, measure, spelling, events) =>
    row(`longest task ${doing}`, figure(measure, "longestTaskMs")(ours, spelling, events), noFreeze);
  return [
    ...sizes.flatMap(firstChartRows),
    ...(small < 1e7 ? variantRows(small) : []),
    row("tab memory", tabMemory(ours, text, large), timesBetter(4), ...peerMemories),
    row("zoom frame", zoomStep(ours, text, large), timesBetter(10), zoomStep(flameChartJs, text, large)),
    ...[...PEER_FOR.keys()].map((spelling) => freeze("loading", profiledLoad, spelling, large)),
    freeze("zooming", zoom, text, large),
    freeze("pasting", paste, text, Math.min(small, 1e6)),
    freeze("pasting with clipboard permission", allowedPaste, text, Math.min(small, 1e6)),
    ...(small < large ? growthRows(small, large) : [row("CLI memory", cliMemory(cli, text, large), {})]),
  ];
}
