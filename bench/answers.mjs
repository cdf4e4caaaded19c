// A fast wrong answer counts for nothing.
import assert from "node:assert/strict";

const TOP_ROWS = 10;

export function checkArray(text, { truth }) {
  // With no `n`, the array stops at the largest id that was called.
  const expected = truth.self.slice(0, truth.self.findLastIndex(Boolean) + 1);
  assert.deepEqual(JSON.parse(text), expected, "wrong answer in the array");
}

export function checkTable(rows, { truth, spelling }) {
  const times = truth.self.map((ticks) => ticks * spelling.scale);
  for (const [rank, time] of times
    .toSorted((a, b) => b - a)
    .slice(0, TOP_ROWS)
    .entries()) {
    const { name, exclusive } = rows[rank] ?? {};
    const isRight = exclusive === time && times[truth.names.indexOf(name)] === time;
    assert(
      isRight,
      `wrong answer in row ${rank + 1}: ${name} ${exclusive}, not ${truth.names[times.indexOf(time)]} ${time}`,
    );
  }
}
