import { button, fill, h } from "../view/dom.js";
import type { Model } from "../view/model.js";

/** Shown while a large input is being read. The earlier log stays usable behind it. */
export function progressView(model: Model): HTMLElement {
  const [bar, text] = [h("progress.grow", { "aria-label": "Reading the input" }), h("span")];
  const element = h(
    "div.toast",
    {},
    text,
    bar,
    button("Cancel", () => model.cancel()),
  );
  model.watch(["progress"], ({ progress }) => {
    element.hidden = progress === null;
    bar.value = progress ?? 0;
    fill(text, `Reading… ${Math.floor((progress ?? 0) * 100)}%`);
  });
  return element;
}
