// The read-only view of a log that is too large for the text box: a window of its lines, linked to the chart.
import type { Place } from "../engine/answers.js";
import { fill, h } from "../view/dom.js";
import { followPlaces, type Line, lineElements, linkLines } from "../view/lines.js";
import type { Model } from "../view/model.js";
import { Blocks, isBefore, rowOf } from "./blocks.js";
import { plainBytes } from "./plain-text.js";

const ROWS = 16;
const KEYS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: ROWS - 1, PageUp: 1 - ROWS };

type Position = [block: number, row: number];

export interface Excerpt {
  element: HTMLElement;
  setSource(input: string | Blob | undefined): void;
  show(place: Place): void;
}

export function excerpt(model: Model): Excerpt {
  let source: Promise<Blocks> | undefined;
  let [position, shown]: [Position, Line[]] = [[0, 0], []];
  /** Where to go before the next drawing, and by how many rows to move from there. */
  let [jump, shift]: [((blocks: Blocks) => Promise<Position>) | undefined, number] = [undefined, 0];

  const lines = h("div.lines");
  const move = (event: Event, rows: number): void => {
    if (!rows) return;
    event.preventDefault();
    shift += rows;
    refresh();
  };
  const onkeydown = (event: KeyboardEvent): void => move(event, KEYS[event.key]);
  const view = h(
    "div.excerpt",
    { tabindex: 0, role: "group", "aria-label": "Lines of the input, read-only", onkeydown },
    lines,
  );
  view.addEventListener(
    "wheel",
    (event) =>
      move(event, Math.abs(event.deltaY) > Math.abs(event.deltaX) ? event.deltaY / (event.deltaMode ? 1 : 25) : 0),
    { passive: false },
  );
  const oninput = (): void => {
    const part = slider.valueAsNumber;
    jump = (blocks) => blocks.at(part);
    shift = part === 1 ? 1 - ROWS : 0;
    refresh();
  };
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.0001,
    value: 0,
    "aria-label": "Position in the input",
    oninput,
  });
  const mark = linkLines(model, view, lines);

  const refresh = model.follow(["painted"], async ({ painted }, log) => {
    if (painted !== log) return;
    const [blocks, go, rows] = [await source, jump, Math.trunc(shift)];
    if (!blocks) return;
    [jump, shift] = [undefined, shift - rows];
    const [block, row] = go ? await go(blocks) : position;
    position = await settle(blocks, block, row + rows);
    shown = await rowsFrom(blocks, position);
    const [first, last] = [shown[0], shown.at(-1)];
    const marks = last
      ? await log.ask("marks", first.line, first.column, last.line, last.column + last.text.length + 1)
      : [];
    lines.style.setProperty("--gutter", `${Math.max(4, 2 + 0.56 * String(last?.line).length)}em`);
    fill(lines, ...lineElements(shown, marks, model));
    mark();
    const current = await blocks.get(position[0]);
    if (current && !slider.matches(":focus"))
      slider.valueAsNumber = blocks.partBefore(position[0], current, position[1]);
  });

  const show = (place: Place): void => {
    const last = shown.at(-1);
    if (!source || (last && !isBefore(place, shown[0]) && isBefore(place, last))) return;
    [jump, shift] = [(blocks) => blocks.find(place), -4];
    refresh();
  };
  followPlaces(model, show);

  const setSource = (input: string | Blob | undefined): void => {
    source = input === undefined ? undefined : plainBytes(new Blob([input])).then((text) => new Blocks(text));
    [position, shown, jump, shift] = [[0, 0], [], undefined, 0];
    fill(lines);
  };
  return { element: h("div.stack", {}, view, slider), setSource, show };
}

/** The same position with its row inside its block, or the nearest one at either end of the text. */
async function settle(blocks: Blocks, index: number, row: number): Promise<Position> {
  if (row < 0)
    return index === 0 ? [0, 0] : settle(blocks, index - 1, row + ((await blocks.get(index - 1))?.rows ?? 0));
  const rows = (await blocks.get(index))?.rows ?? 1;
  if (row < rows) return [index, row];
  return (await blocks.get(index + 1)) ? settle(blocks, index + 1, row - rows) : [index, rows - 1];
}

async function rowsFrom(blocks: Blocks, [index, first]: Position, wanted = ROWS): Promise<Line[]> {
  const block = wanted > 0 ? await blocks.get(index) : undefined;
  if (!block) return [];
  const rows = Array.from({ length: Math.min(wanted, block.rows - first) }, (_, at) => rowOf(block, first + at));
  return [...rows, ...(await rowsFrom(blocks, [index + 1, 0], wanted - rows.length))];
}
