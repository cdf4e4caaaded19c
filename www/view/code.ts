// The textbook solution, with the lines marked that run at the current step.
import { fill, h, select } from "./dom.js";
import type { Formulation, Model } from "./model.js";

export function formulationChoice(model: Model): HTMLElement {
  const options = { A: "A: an end earns t − prev + 1", B: "B: credit first, then 1 more" };
  const choice = select<Formulation>("Formulation", options, (formulation) => model.set({ formulation }));
  model.watch(["formulation"], ({ formulation }) => {
    choice.value = formulation;
  });
  return choice;
}

export function codeView(model: Model): HTMLElement {
  const language = select("Language", { Python: "Python", Rust: "Rust" }, () => refresh());
  const code = h("pre.code", { tabindex: 0, role: "group", "aria-label": "Solution" });
  const refresh = model.follow(["log", "step", "formulation"], async ({ step, formulation }, log) => {
    const lines = await log.ask("code", step, formulation, language.value);
    fill(code, ...lines.map(({ text, runs }) => h(runs ? "mark" : "span", {}, `${text}\n`)));
  });
  const cost = "Time is O(events). Space is O(n + depth), and the depth can be half the events.";
  return h(
    "div.stack",
    { part: "code" },
    h("div.controls", {}, formulationChoice(model), language),
    code,
    h("p.muted", {}, cost),
  );
}
