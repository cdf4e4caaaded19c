// What the algorithm holds after the current step: the stack, the array so far, and `prev`.
import type { Entry } from "../engine/answers.js";
import { colouredArray } from "./array.js";
import { type Child, colourOf, fill, h } from "./dom.js";
import type { Model } from "./model.js";

export function stepStateView(model: Model): HTMLElement {
  const element = h("dl.step-state", { part: "state" });
  const chip = (entry: Entry, change = ""): HTMLElement =>
    h(`span.chip.${colourOf(entry.function)}.${change || "held"}`, {}, `${entry.label} ${change}`.trim());
  const item = (title: string, ...value: Child[]): Child[] => [h("dt", {}, title), h("dd", {}, ...value)];

  model.watch(["stepState", "quiz"], ({ stepState, quiz }) => {
    element.hidden = !stepState || quiz;
    if (!stepState || quiz) return fill(element);
    const { event, stack, deeper, subject, isEnd, array, prev } = stepState;
    const chips = stack.map((entry, index) => chip(entry, !isEnd && index === stack.length - 1 ? "pushed" : ""));
    fill(
      element,
      ...item("Event", h("code", {}, event)),
      ...item(
        "Stack",
        deeper > 0 && h("span.muted", {}, `${deeper.toLocaleString("en")} more`),
        ...chips,
        isEnd && chip(subject, "popped"),
      ),
      ...item("So far", h("code.array-so-far", {}, ...colouredArray(array))),
      ...item("prev", h("code", {}, prev)),
    );
  });
  return element;
}
