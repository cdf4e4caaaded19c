// Measures the page and the command beside other viewers, and prints a Markdown table. Progress goes to standard error.
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { installPackages } from "./install.mjs";

const USAGE = `usage: node bench/run.mjs [options]
  --events N    an even number of events; may be repeated (default: 1000000 and 10000000)
  --only ours   leave out the other viewers
  --row REGEX   only the rows whose name matches, such as "first chart, text" or "zoom|CLI"
  --data DIR    take N.txt, N.trace.json, N.complete.json, N.speedscope.json and N.expected.json from there`;

function readOptions() {
  try {
    const { events, only, row, data } = parseArgs({
      options: {
        events: { type: "string", multiple: true, default: ["1000000", "10000000"] },
        only: { type: "string" },
        row: { type: "string", default: "" },
        data: { type: "string" },
      },
    }).values;
    const sizes = events.map(Number);
    if (!sizes.every((size) => size > 0 && size % 2 === 0)) throw new Error("--events takes an even number");
    if (only && only !== "ours") throw new Error('--only takes "ours"');
    if (data && !existsSync(data)) throw new Error(`there is no folder ${data}`);
    return { sizes, withPeers: !only, rowPattern: new RegExp(row, "i"), data };
  } catch (error) {
    console.error(`${error.message}\n${USAGE}`);
    process.exit(2);
  }
}

const { sizes, withPeers, rowPattern, data } = readOptions();

// These import the packages, which may not have been there until now.
installPackages();
const { chromiumVersion } = await import("./browser.mjs");
const { rowsFor } = await import("./rows.mjs");
const { sampler } = await import("./sampler.mjs");
const { machine, table } = await import("./table.mjs");

const sample = sampler(data);

async function measureRow({ name, own, baselines, target }) {
  const result = { name, target, own: await sample(own) };
  const measured = [];
  for (const baseline of baselines) {
    if (withPeers || baseline.viewer.name.startsWith("exclusive-time")) measured.push(await sample(baseline));
  }
  const [lowest] = measured.filter(({ error }) => !error).sort((a, b) => a.value - b.value);
  return { ...result, baseline: lowest ?? measured[0] };
}

const results = [];
for (const row of rowsFor(sizes)) {
  if (rowPattern.test(row.name)) results.push(await measureRow(row));
}
console.log(`${table(results)}\n\n${machine(await chromiumVersion())}`);

// A missed target is a finding. A wrong answer or a crash of ours is a failure.
if (results.some(({ own }) => own.error)) process.exitCode = 1;
