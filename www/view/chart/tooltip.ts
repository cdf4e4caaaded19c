import type { Call } from "../../engine/answers.js";
import { clamp, fill, h, swatch } from "../dom.js";
import type { State } from "../model.js";
import type { Point } from "./gestures.js";

/** Shows a call's figures beside a point of the chart, or hides them. */
export function showTooltip(tooltip: HTMLElement, state: State, call: Call | undefined, at: Point | undefined): void {
  tooltip.hidden = !call || !at || state.quiz || !state.summary?.ok;
  fill(tooltip);
  if (!call || !at || tooltip.hidden) return;
  const row = (title: string, exclusive: string, total: string): HTMLElement =>
    h("tr", {}, h("th", { scope: "row" }, title), h("td", {}, exclusive), h("td", {}, total));
  const where = state.merged ? call.source : [call.source, call.when].filter(Boolean).join(", ");
  fill(
    tooltip,
    h("strong", {}, swatch(call.function), call.label),
    h("div.muted", {}, where),
    h(
      "table",
      {},
      h("tr", {}, h("td"), h("th", { scope: "col" }, "Exclusive"), h("th", { scope: "col" }, "Total")),
      row(state.merged ? "This stack" : "This call", call.exclusive, call.total),
      row(state.range ? "Function, in range" : "Function", call.functionExclusive, call.functionTotal),
    ),
  );
  const chart = (tooltip.parentElement as HTMLElement).getBoundingClientRect();
  const fitsBelow =
    chart.top + at.y + 18 + tooltip.offsetHeight < innerHeight && at.y + 18 + tooltip.offsetHeight < chart.height + 60;
  tooltip.style.left = `${clamp(at.x + 12, 0, chart.width - tooltip.offsetWidth)}px`;
  tooltip.style.top = `${fitsBelow || at.y < tooltip.offsetHeight / 2 ? at.y + 18 : at.y - tooltip.offsetHeight - 14}px`;
}
