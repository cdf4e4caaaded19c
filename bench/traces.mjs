// Trace files on disk, each beside its true answer.
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, writeSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { exclusiveTimes, generateEvents, names } from "./generate.mjs";
import { inScratch } from "./paths.mjs";

/** The file in `dataFolder` if it is there, else a generated one. */
export function findTrace(events, spelling, dataFolder) {
  const [file, answer] = [`${events}.${spelling.suffix}`, `${events}.expected.json`];
  const isGiven = dataFolder && existsSync(resolve(dataFolder, file));
  const folder = isGiven ? dataFolder : inScratch("data");
  writeOnce(resolve(folder, file), spelling.write(generateEvents(events), events));
  if (!isGiven) writeOnce(resolve(folder, answer), trueAnswer(events));
  const truth = spelling.truth?.(events) ?? JSON.parse(readFileSync(resolve(folder, answer)));
  return { events, spelling, path: resolve(folder, file), truth };
}

function* trueAnswer(events) {
  yield JSON.stringify({ names, self: exclusiveTimes(generateEvents(events)) });
}

/** Writes under another name first, so that an interrupted run leaves no half trace behind. */
function writeOnce(path, pieces) {
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(`${path}.part`, "w");
  let batch = "";
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < 100_000) continue;
    writeSync(file, batch);
    batch = "";
  }
  writeSync(file, batch);
  closeSync(file);
  renameSync(`${path}.part`, path);
}
