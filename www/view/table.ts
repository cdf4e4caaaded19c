// The table of functions. Rust sorts it; a long one is drawn a screenful at a time.
import type { Row, SortBy } from "../engine/answers.js";
import { button, colourOf, fill, h, scrollTo, swatch, TALLEST } from "./dom.js";
import type { Model } from "./model.js";

const COLUMNS: [string, SortBy][] = [
  ["Function", "name"],
  ["Exclusive", "exclusive"],
  ["Share", "exclusive"],
  ["Total", "total"],
  ["Calls", "calls"],
];
/** Up to this many rows are simply all there. */
const FEW = 100;
const SCREENFUL = 16;
/** About the height of a row. The scroll bar only needs to be in proportion. */
const ROW_EMS = 2.1;

export function tableView(model: Model): HTMLElement {
  let [column, isReversed, first, count, scrolled] = [1, false, 0, 0, 0];
  const headers = COLUMNS.map(([title], index) =>
    h(
      "th",
      { scope: "col" },
      button(title, () => sort(index)),
    ),
  );
  const body = h("tbody", { onpointerleave: () => model.set({ pointed: null }) });
  const table = h(
    "table.functions",
    { part: "table", "aria-label": "Functions" },
    h("thead", {}, h("tr", {}, ...headers)),
    body,
  );
  const sizer = h("div", {}, table);
  const onscroll = (): void => {
    scrolled = scroller.scrollTop;
    if (sizer.className) refresh();
  };
  const scroller = h("div.table-scroller", { onscroll }, sizer);

  function firstInView(): number {
    const fitting = Math.floor(scroller.clientHeight / (body.rows[0]?.offsetHeight || 30)) - 1;
    const part = Math.min(1, scrolled / Math.max(1, scroller.scrollHeight - scroller.clientHeight));
    return Math.round(part * Math.max(0, count - fitting));
  }

  /** Scrolling forces a layout, so not without need. */
  function rewind(): void {
    if (scrolled) scroller.scrollTop = scrolled = 0;
  }

  function sort(index: number): void {
    isReversed = index === column && !isReversed;
    column = index;
    rewind();
    refresh();
  }

  function row(
    { function: id, label, source, figure, exclusive, share, total, calls, bar }: Row,
    index: number,
  ): HTMLElement {
    const onclick = (): void => {
      const { selected } = model.state;
      model.set({ selected: selected?.function === id && !selected.call ? null : { function: id } });
    };
    const onpointerenter = (): void => model.set({ pointed: { function: id } });
    const name = h(
      "button",
      { type: "button", title: source ? `${label} (${source})` : label },
      swatch(id),
      label,
      source && h("span.muted", {}, ` ${source}`),
    );
    const shared = h("td.share", {}, share);
    shared.style.setProperty("--part", `${bar * 100}%`);
    const cells = [
      h("th", { scope: "row" }, name),
      h("td.lead", {}, exclusive),
      shared,
      h("td", {}, total),
      h("td", {}, calls),
    ];
    return h(
      `tr.${colourOf(id)}`,
      { onclick, onpointerenter, "data-function": id, "data-exclusive": figure, "aria-rowindex": first + index + 2 },
      ...cells,
    );
  }

  function mark(): void {
    const { pointed, selected } = model.state;
    for (const tr of body.rows) {
      const id = Number(tr.dataset.function);
      tr.classList.toggle("pointed", id === pointed?.function);
      tr.querySelector("button")?.setAttribute("aria-pressed", String(id === selected?.function));
      tr.classList.toggle("selected", id === selected?.function);
    }
  }

  model.watch(["log"], ({ summary }) => {
    // A few ids read best in the order of the array.
    [column, isReversed] = [summary?.hasIds && summary.functions <= 12 ? 0 : 1, false];
    rewind();
  });

  const refresh = model.follow(["revision", "quiz"], async ({ summary, quiz }, log) => {
    scroller.hidden = !summary?.ok || quiz;
    if (scroller.hidden) return fill(body);
    const isLong = (summary?.functions ?? 0) > FEW;
    first = isLong && scrolled ? firstInView() : 0;
    const answer = await log.ask("rows", COLUMNS[column][1], isReversed, first, isLong ? SCREENFUL : FEW);
    if (answer.count !== count && first > 0) refresh();
    count = answer.count;
    sizer.className = isLong ? "windowed" : "";
    sizer.style.height = isLong ? `min(${(count + 1) * ROW_EMS}em, ${TALLEST}px)` : "";
    table.setAttribute("aria-rowcount", String(count + 1));
    headers.forEach((header, index) => {
      header.setAttribute(
        "aria-sort",
        index !== column ? "none" : (index === 0) === isReversed ? "descending" : "ascending",
      );
    });
    const focused = body.querySelector<HTMLElement>("tr:focus-within")?.dataset.function;
    fill(body, ...answer.rows.map(row));
    body.querySelector<HTMLElement>(`[data-function="${focused}"] button`)?.focus({ preventScroll: true });
    mark();
  });
  model.watch(["pointed", "selected"], mark);
  model.watch(["selected"], () => {
    const selected = body.querySelector(".selected");
    if (selected && !sizer.className) scrollTo(scroller, selected);
  });
  return scroller;
}
