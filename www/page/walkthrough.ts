// The table that a student would fill in by hand.
import type { Walkthrough } from "../engine/answers.js";
import { formulationChoice } from "../view/code.js";
import { button, copyButton, fill, h, scrollTo } from "../view/dom.js";
import type { Model } from "../view/model.js";
import { picture, print } from "./print.js";

/** With `isBlank`, only the events are filled in. */
export function walkthroughTable({ columns, rows }: Walkthrough, isBlank = false): HTMLElement {
  const head = h("tr", {}, ...columns.map((column) => h("th", { scope: "col" }, column)));
  const body = rows.map(({ step, cells }) =>
    h("tr", { "data-step": step }, ...cells.map((cell, at) => h("td", {}, (at === 0 || !isBlank) && cell))),
  );
  return h("table.walkthrough", {}, h("thead", {}, head), h("tbody", {}, ...body));
}

export function walkthroughView(model: Model): { element: HTMLElement; refresh(): void } {
  let shown: Walkthrough | undefined;
  const onclick = ({ target }: MouseEvent): void => {
    const step = (target as Element).closest("tr")?.dataset.step;
    if (step) model.goTo(Number(step));
  };
  const scroller = h("div.sheet", { tabindex: 0, role: "group", "aria-label": "Walkthrough table", onclick });
  const cut = h("p.muted");
  const printIt = async (): Promise<void> => {
    const svg = await model.attempt(model.state.log?.ask("svg", 700, false));
    if (svg && shown)
      await print(h("section", {}, h("h1", {}, "Exclusive time: walkthrough"), picture(svg), walkthroughTable(shown)));
  };
  const copies = [
    copyButton("Copy Markdown", () => shown?.markdown ?? ""),
    copyButton("Copy CSV", () => shown?.csv ?? ""),
  ];
  const element = h(
    "div.stack",
    {},
    h("div.controls", {}, formulationChoice(model), ...copies, button("Print", printIt)),
    scroller,
    cut,
  );

  const mark = (): void => {
    for (const row of scroller.querySelectorAll<HTMLElement>("[data-step]")) {
      if (row.classList.toggle("selected", Number(row.dataset.step) === model.state.step)) scrollTo(scroller, row);
    }
  };
  const refresh = model.follow(["log", "formulation", "quiz"], async ({ formulation, summary, quiz }, log) => {
    shown = element.closest("[open]") && summary?.ok && !quiz ? await log.ask("walkthrough", formulation) : undefined;
    const last = shown?.rows.at(-1)?.step ?? 0;
    fill(scroller, shown && walkthroughTable(shown));
    fill(
      cut,
      shown && last < (summary?.events ?? 0) && `The table stops after ${last} events. Stepping goes all the way.`,
    );
    mark();
  });
  model.watch(["step"], mark);
  return { element, refresh };
}
