// The table of functions. Rust sorts it; a long one is drawn a screenful at a time.
import { useComputed, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Row, SortBy } from "#wasm";
import { useAnswer, useModel, useWatch } from "../../state/model.js";
import { Button } from "../../ui/controls.js";
import { scrollInto, TALLEST } from "../../ui/dom.js";
import { useSize } from "../../ui/size.js";
import { colourOf, Name } from "../swatch.js";

/** Up to this many rows are simply all there. */
const FEW = 60;
/** About the height of a row. The scroll bar only needs to be in proportion. */
const ROW_EMS = 2.2;

export function Table({ canHide = false }: { canHide?: boolean }): VNode | null {
  const { source, lesson } = useModel();
  return source.summary.value?.ok && !lesson.hidesFigures.value ? <Functions canHide={canHide} /> : null;
}

function Functions({ canHide }: { canHide: boolean }): VNode {
  const { source, view } = useModel();
  const [chosen, first] = [useSignal<{ by: SortBy; reversed: boolean }>(), useSignal(0)];
  const sort = useComputed(() => {
    const { isComparison, usualOrder: by = "exclusive" } = source.summary.value ?? {};
    return chosen.value && (isComparison || chosen.value.by !== "change")
      ? chosen.value
      : ({ by, reversed: false } as const);
  });
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(scroller, false);
  const ems = useComputed(() => size.value.width / size.value.fontSize || Infinity);
  const screenful = useComputed(() => Math.ceil(innerHeight / size.value.fontSize / ROW_EMS));
  const answer = useAnswer((log, { functions }) =>
    log.ask("rows", view.figures.value, {
      ...sort.value,
      first: first.value,
      most: functions > FEW ? screenful.value : FEW,
    }),
  );
  useWatch(() => {
    // Another log, order or search is read from its top. Scrolling forces a layout, so not without need.
    void [source.loaded.value, sort.value, view.search.value, view.focus.value];
    if (first.peek()) scroller.current?.scrollTo(0, 0);
    first.value = 0;
  });
  const selected = view.selected.value?.function;
  useLayoutEffect(
    () => scrollInto(scroller.current, scroller.current?.querySelector(":not(.windowed) > * > * > .selected")),
    [selected],
  );

  const { rows = [], count = 0 } = answer.value ?? {};
  const [isLong, hasSoFar] = [count > rows.length, rows[0]?.soFar !== undefined];
  // In characters. Short figures take the room of their headings.
  const widthOf = ({ label, total, calls, change }: Row): number =>
    Math.min(label.length, 18) +
    Math.max(2 * total.length + calls.length, 14) +
    (change ? Math.max(change.exclusive.length, 9) : 0);
  const isComparison = source.summary.value?.isComparison;
  const isStacked = rows.some((row) => 0.62 * widthOf(row) + 6 > ems.value);
  const onScroll = (): void => {
    const { scrollTop, scrollHeight, clientHeight } = scroller.current as HTMLElement;
    // Rows differ in height, so the last may come well up from the bottom, to be sure that it shows.
    const last = count - Math.ceil(clientHeight / 80);
    if (isLong) first.value = Math.round((scrollTop / (scrollHeight - clientHeight)) * last);
  };
  const heading = (title: string, by: SortBy): VNode => {
    const { by: current, reversed } = sort.value;
    const order = by !== current ? undefined : (by === "name") === reversed ? "descending" : "ascending";
    const onClick = (): void => {
      chosen.value = { by, reversed: by === current && !reversed };
    };
    return (
      <th scope="col" class={by} aria-sort={order}>
        <Button onClick={onClick}>{title}</Button>
      </th>
    );
  };
  return (
    <div class={count > 12 ? "table many" : "table"} part="table" ref={scroller} onScroll={onScroll}>
      <div class={isLong ? "windowed" : ""} style={{ height: isLong ? `min(${count * ROW_EMS}em, ${TALLEST}px)` : "" }}>
        <table
          class={`functions ${hasSoFar ? "stepping" : ""} ${isStacked ? "stacked" : ""}`}
          aria-label="Functions"
          aria-rowcount={count + 1}
        >
          <thead>
            <tr>
              {heading("Function", "name")}
              {hasSoFar && <th scope="col">So far</th>}
              {isComparison && heading("Change", "change")}
              {heading(view.term.value, "exclusive")}
              {!isComparison && (
                <th scope="col" class="share">
                  Share
                </th>
              )}
              {heading("Total", "total")}
              {heading("Calls", "calls")}
            </tr>
          </thead>
          <tbody onPointerLeave={() => view.point()}>
            {rows.map((row) => (
              <FunctionRow key={row.function} row={row} canHide={canHide} />
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

function FunctionRow({ row, canHide }: { row: Row; canHide: boolean }): VNode {
  const { view } = useModel();
  const [{ function: id, change }, { highlight = [] }] = [row, view.look.value];
  const emphasis = highlight.includes(id) ? "lit" : highlight.length ? "faded" : "";
  const isPointed = useComputed(() => view.pointed.value?.function === id).value;
  const isSelected = useComputed(() => view.selected.value?.function === id).value;
  const select = (): void => {
    view.selected.value = isSelected && !view.selected.value?.call ? undefined : { function: id };
  };
  const hide = (event: Event): void => {
    event.stopPropagation();
    void view.hide(id);
  };
  const point = (): void => {
    view.pointed.value = { function: id };
  };
  return (
    <tr
      class={`${colourOf(view, id)} ${emphasis} ${isSelected ? "selected" : isPointed ? "pointed" : ""}`}
      data-exclusive={row.figure}
      onClick={select}
      onPointerEnter={point}
    >
      <th scope="row">
        <button type="button" title={row.fullName} aria-pressed={isSelected}>
          <Name {...row} />
        </button>
        {canHide && isSelected && (
          <button type="button" class="hide" aria-label={`Hide ${row.label}`} onClick={hide}>
            Hide
          </button>
        )}
      </th>
      {change && (
        <td class={`change ${change.trend}`}>
          {change.exclusive || "0"} <small>{change.percent}</small>
        </td>
      )}
      {row.soFar !== undefined && <td class="so-far">{row.soFar}</td>}
      <td class="exclusive" style={{ "--part": `${row.bar * 100}%` }}>
        {row.exclusive}
        {change?.spread && <small>{change.spread}</small>}
      </td>
      {!change && <td class="share">{row.share}</td>}
      <td class="total">
        {row.total}
        {change && <small>{change.total}</small>}
      </td>
      <td class="calls">
        {row.calls}
        {change && <small>{change.calls}</small>}
      </td>
    </tr>
  );
}
