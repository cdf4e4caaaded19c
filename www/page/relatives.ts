// The selected function's callers, callees and longest calls, each a click away.
import type { Relative } from "../engine/answers.js";
import { type Child, count, fill, h, swatch } from "../view/dom.js";
import type { Model } from "../view/model.js";
import { showCall } from "./search.js";

export function relativesPanel(model: Model): HTMLElement {
  const element = h("section.panel.relatives", { hidden: true });
  const item = (label: Child[], aside: string, time: string, onclick: () => void): HTMLElement =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", onclick },
        h("span.name", {}, ...label),
        h("span.muted", {}, aside),
        h("strong", {}, time),
      ),
    );
  const list = (title: string, items: HTMLElement[]): Child[] =>
    items.length ? [h("h3", {}, title), h("ul", {}, ...items)] : [];
  const relative = ({ function: id, label, time, calls }: Relative): HTMLElement =>
    item([swatch(id), label], calls === null ? "" : count(calls, "call"), time, () =>
      model.set({ selected: { function: id } }),
    );
  const showLongCall = async (id: number): Promise<void> => {
    if (model.state.merged) await model.project(model.state.equalSteps, false);
    await showCall(model, id);
  };

  let shown = "";
  model.follow(["selected", "revision", "quiz"], async ({ selected, revision, summary, quiz }, log) => {
    const id = summary?.ok && !quiz ? selected?.function : undefined;
    if (shown === `${id} ${revision}`) return;
    const relatives = id === undefined ? undefined : await log.ask("relatives", id);
    shown = `${id} ${revision}`;
    element.hidden = !relatives;
    if (!relatives || id === undefined) return fill(element);
    const hadFocus = element.matches(":focus-within");
    const heading = h("h2", { tabindex: -1 }, swatch(id), relatives.label.slice(0, 300));
    fill(
      element,
      heading,
      h("p.muted", {}, relatives.source),
      ...list("Called by", relatives.callers.map(relative)),
      ...list("Calls", relatives.callees.map(relative)),
      ...list(
        "Longest calls",
        relatives.longest.map(({ call, time, start }) =>
          item([`at ${start}`], "", time, () => void showLongCall(call)),
        ),
      ),
    );
    if (hadFocus) heading.focus({ preventScroll: true });
  });
  return element;
}
