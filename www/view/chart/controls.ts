// The legend and the zoom buttons.
import { button, h } from "../dom.js";
import { type Model, whole } from "../model.js";
import { isWhole } from "../viewport.js";
import { zoom } from "./keys.js";

export function legend(): HTMLElement {
  return h(
    "div.legend",
    {},
    h("span", {}, h("span.swatch"), "running"),
    h("span", {}, h("span.swatch.hatched"), "waiting for a callee"),
  );
}

export function zoomButtons(model: Model): HTMLElement {
  const out = button("−", () => zoom(model, 0.5), { "aria-label": "Zoom out", title: "Zoom out" });
  const into = button("+", () => zoom(model, 2), {
    "aria-label": "Zoom in",
    title: "Zoom in (Ctrl + wheel, or pinch)",
  });
  const reset = button("Reset", () => model.set({ view: whole(model.state.layout) }), { "aria-label": "Reset zoom" });
  model.watch(["view"], ({ view, layout }) => {
    // Not `disabled`, which would drop the keyboard's focus.
    for (const control of [out, reset]) control.setAttribute("aria-disabled", String(isWhole(view, layout.length)));
  });
  return h("div.joined", {}, out, into, reset);
}
