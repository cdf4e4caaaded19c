// A call's figures, beside the pointer.
import type { ReadonlySignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useModel } from "../../state/model.js";
import { clamp } from "../../state/viewport.js";
import { Name } from "../swatch.js";
import type { Point } from "./gestures.js";

export function Tooltip({ at }: { at: ReadonlySignal<Point | undefined> }): VNode | null {
  const { source, view, lesson } = useModel();
  const [call, point, box] = [view.pointed.value?.call, at.value, useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => {
    if (!box.current || !point) return;
    const { offsetWidth, offsetHeight, style, parentElement } = box.current;
    const chart = (parentElement as HTMLElement).getBoundingClientRect();
    const fitsBelow = point.y + 18 + offsetHeight < Math.min(innerHeight - chart.top, chart.height + 60);
    style.left = `${clamp(point.x + 12, 0, chart.width - offsetWidth)}px`;
    style.top = `${fitsBelow || point.y < offsetHeight / 2 ? point.y + 18 : point.y - offsetHeight - 14}px`;
  });
  if (!call || !point || lesson.hidesFigures.value || !source.summary.value?.ok) return null;

  const isMerged = view.isMerged.value;
  const row = (title: string, [exclusive, total]: string[]): VNode => (
    <tr>
      <th scope="row">{title}</th>
      <td>{exclusive}</td>
      <td>{total}</td>
    </tr>
  );
  return (
    <div class="tooltip" role="tooltip" ref={box}>
      <strong>
        <Name {...call} />
      </strong>
      <p class="muted">{isMerged ? call.change && `This stack ${call.change}.` : call.when}</p>
      <p class="muted">{call.path}</p>
      <table>
        <tr>
          <td />
          <th scope="col">{view.term}</th>
          <th scope="col">Total</th>
        </tr>
        {row(source.summary.value.isSummed ? "These calls" : isMerged ? "This stack" : "This call", call.times)}
        {call.functionTimes && row(view.range.value ? "Function, in range" : "Function", call.functionTimes)}
      </table>
    </div>
  );
}
