// The answer: the exclusive-time array, and what it adds up to.
import { button, type Child, colourOf, copyButton, fill, h } from "./dom.js";
import type { Model } from "./model.js";

const SHOWN = 5000;
/** A longer array is not coloured, since the colours would only repeat. */
const COLOURED = 64;

/** `[3,4]`, with each entry in its function's colour. */
export function colouredArray(array: string, model?: Model): Child[] {
  const entries = array.slice(1, -1).split(",");
  if (entries.length > COLOURED) {
    // The lines in view break after commas rather than within numbers. Doing that for thousands would be slow.
    const parts = array.split(/(?<=,)/);
    return [...parts.splice(0, COLOURED).flatMap((part) => [part, h("wbr")]), parts.join("")];
  }
  const entry = (text: string, id: number): Child[] => {
    const onpointerenter = (): void => model?.set({ pointed: { function: id } });
    const onpointerleave = (): void => model?.set({ pointed: null });
    return [
      id > 0 && ",",
      h("wbr"),
      text === "…" ? text : h(`span.${colourOf(id)}`, { onpointerenter, onpointerleave }, text),
    ];
  };
  return ["[", ...entries.flatMap(entry), "]"];
}

export function arrayView(model: Model): { element: HTMLElement; balance: HTMLElement } {
  const output = h("output.array", { "aria-label": "Exclusive time", part: "array" });
  const copy = copyButton("Copy", async () => (await model.state.log?.ask("overview", 2 ** 31))?.array ?? "");
  const [note, balance] = [h("p.note"), h("p.muted")];
  const line = h("div.answer", {}, output, copy);

  model.follow(["revision", "quiz"], async ({ summary, quiz }, log) => {
    const overview = summary?.ok && !quiz ? await log.ask("overview", SHOWN) : undefined;
    const array = overview?.array ?? "";
    // A screen reader should not read out a thousand numbers unasked.
    output.setAttribute("aria-live", array.length > 80 ? "off" : "polite");
    output.classList.toggle("long", array.length > 40);
    if (array.length > 40) output.tabIndex = 0;
    else output.removeAttribute("tabindex");
    fill(output, ...(array ? colouredArray(array, model) : []));
    copy.hidden = !array;
    fill(balance, overview?.balance);
    if (overview?.range)
      fill(
        note,
        `For ${overview.range} only. `,
        button("Clear range", () => model.narrow(null)),
      );
    else fill(note, !summary?.ok ? "No answer until the log can be read whole." : quiz && "Hidden during the quiz.");
  });
  return { element: h("div", {}, note, line), balance };
}
