import { findTrace } from "./traces.mjs";

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Gives a function from a figure to the same with its `value` or `error`. Figures of one measurement share its runs. */
export function sampler(dataFolder) {
  const taken = new Map();

  async function repeat(label, { measure, viewer, spelling, events }) {
    const trace = spelling.source ? spelling : findTrace(events, spelling, dataFolder);
    const runs = [];
    while (runs.length < (events < 1e7 ? 3 : 1)) {
      runs.push(await measure(viewer, trace));
      const figures = Object.entries(runs.at(-1)).map(([key, value]) => `${key} ${+value.toFixed(2)}`);
      console.error(`${label}: ${figures.join(", ")}`);
    }
    return runs;
  }

  return async (figure) => {
    const label = [figure.measure.name, figure.viewer.name, figure.spelling.name, figure.events].join(" · ");
    if (!taken.has(label)) taken.set(label, repeat(label, figure));
    try {
      return { ...figure, value: median((await taken.get(label)).map((run) => run[figure.key])) };
    } catch (error) {
      console.error(`${label}: ${error.message}`);
      return { ...figure, error };
    }
  };
}
