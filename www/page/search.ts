// Search by name: dims what does not match, lists what does, and goes from call to call.
import { button, count, fill, h } from "../view/dom.js";
import type { Model } from "../view/model.js";
import { around } from "../view/viewport.js";

export function searchView(model: Model): HTMLElement {
  const go = async (forwards: boolean): Promise<void> => {
    const id = await model.attempt(model.state.log?.ask("find", model.state.selected?.call?.id, forwards));
    if (id !== undefined) await showCall(model, id);
  };
  const onkeydown = (event: KeyboardEvent): void => void (event.key === "Enter" && go(!event.shiftKey));
  const input = h("input.grow", {
    type: "search",
    placeholder: "Search functions",
    "aria-label": "Search functions",
    oninput: () => refresh(),
    onkeydown,
  });
  const steps = h(
    "div.joined",
    { hidden: true },
    button("↑", () => go(false), { "aria-label": "Previous match" }),
    button("↓", () => go(true), { "aria-label": "Next match" }),
  );
  const found = h("p.muted", { "aria-live": "polite" });
  const element = h("div.stack.search", {}, h("div.controls", {}, input, steps), found);

  let applied = "";
  model.watch(["log", "quiz"], ({ summary, quiz }) => {
    // A handful of ids needs no search.
    element.hidden = !summary?.ok || quiz || (summary.hasIds && summary.functions <= 12);
    input.value = "";
  });
  const refresh = model.follow(["revision", "quiz"], async (_, log) => {
    const text = input.value.trim();
    const matches = await log.ask("search", text);
    steps.hidden = !matches?.functions;
    fill(
      found,
      matches &&
        (matches.functions
          ? `${count(matches.functions, "function")}: ${matches.exclusive} exclusive, ${matches.share}`
          : "No function matches."),
    );
    if (text === applied) return;
    applied = text;
    model.set({ revision: model.state.revision + 1 });
  });
  return element;
}

/** Selects a call, and zooms in on it if it is too narrow to see. */
export async function showCall(model: Model, id: number): Promise<void> {
  const call = await model.select(id);
  const { view, layout } = model.state;
  if (call && (call.to - call.from) * 100 < view.to - view.from) {
    const room = 2 * (call.to - call.from);
    model.set({ view: around({ from: call.from - room, to: call.to + room }, layout.length) });
  }
}
