// The results as Markdown.
import { availableParallelism, cpus, totalmem, type } from "node:os";
import { count } from "./rows.mjs";

const NONE = "–";

const rounded = (value) => Number(value.toPrecision(3));
const line = (cells) => `| ${cells.join(" | ")} |`;

function amount({ key, value, error }) {
  if (error) return "failed";
  if (key === "bytesPerSecond") return `${rounded(value / 1e6)} MB/s`;
  if (key === "bytes") return value < 1e9 ? `${rounded(value / 1e6)} MB` : `${rounded(value / 1e9)} GB`;
  return value < 1000 ? `${rounded(value)} ms` : `${rounded(value / 1000)} s`;
}

/** Names a baseline by what sets it apart from our figure. */
function describe(baseline, own) {
  const differences = [
    baseline.viewer === own.viewer ? "ours" : baseline.viewer.name,
    baseline.spelling !== own.spelling && baseline.spelling.name,
    baseline.events !== own.events && count(baseline.events),
  ];
  return `${amount(baseline)} (${differences.filter(Boolean).join(", ")})`;
}

function resultLine({ name, own, baseline, target }) {
  const hasRatio = target.ratio && own.value && baseline?.value;
  const canJudge = target.isMet && (target.ratio ? hasRatio : own.value);
  const verdict = canJudge && (target.isMet(own.value, baseline?.value) ? "met" : "**missed**");
  return line([
    name,
    amount(own),
    baseline ? describe(baseline, own) : NONE,
    hasRatio ? `${rounded(target.ratio(own.value, baseline.value))}×` : NONE,
    target.text ?? NONE,
    verdict || NONE,
  ]);
}

export function table(results) {
  const header = ["what, input, events", "ours", "peer", "ratio", "target", "result"];
  return [line(header), line(header.map(() => "---")), ...results.map(resultLine)].join("\n");
}

export function machine(chromiumVersion) {
  const hardware = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${hardware}, ${type()}; headless Chromium ${chromiumVersion}, Node ${process.versions.node}.`;
}
