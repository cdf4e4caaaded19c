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
/** The least height of a row. The scroll bar only needs to be in proportion. */
const ROW_EMS = 1.5;

/** From the roomiest to the one that always fits. Only the browser knows how wide its font makes each. */
const FITS = ["all", "no-share", "stacked"];

export function Table(): VNode | null {
  const { source, lesson } = useModel();
  return source.summary.value?.ok && !lesson.hidesFigures.value ? <Functions /> : null;
}

function Functions(): VNode {
  const { source, view } = useModel();
  const [chosen, first] = [useSignal<{ by: SortBy; reversed: boolean }>(), useSignal(0)];
  const [scroller, table] = [useRef<HTMLDivElement>(null), useRef<HTMLTableElement>(null)];
  const size = useSize(scroller, false);
  const screenful = useComputed(() => Math.ceil(innerHeight / size.value.fontSize / ROW_EMS));
  const answer = useAnswer((log, { functions }) =>
    log.ask("rows", view.figures.value, {
      reversed: false,
      ...chosen.value,
      first: first.value,
      most: functions > FEW ? screenful.value : FEW,
    }),
  );
  useWatch(() => {
    // Another log, order or search is read from its top. Scrolling forces a layout, so not without need.
    void [source.loaded.value, chosen.value, view.search.value, view.focus.value];
    if (first.peek()) scroller.current?.scrollTo(0, 0);
    first.value = 0;
  });
  const selected = view.selected.value?.function;
  useLayoutEffect(
    () => scrollInto(scroller.current, scroller.current?.querySelector(":not(.windowed) > * > * > .selected")),
    [selected],
  );

  const { rows = [], count = 0, titles = [], by: current, usual } = answer.value ?? {};
  const [isLong, hasSoFar] = [count > rows.length, rows[0]?.soFar !== undefined];
  const [{ change, path } = {} as Partial<Row>, isSampled] = [rows[0], source.summary.value?.isSampled];
  const areMeans = path?.typical !== undefined;
  useLayoutEffect(() => {
    const [box, own] = [scroller.current as HTMLElement, table.current as HTMLElement];
    for (const fit of FITS) {
      own.dataset.fit = fit;
      if (own.offsetWidth <= box.clientWidth) break;
    }
  }, [answer.value, size.value]);
  const onScroll = (): void => {
    const { scrollTop, scrollHeight, clientHeight } = scroller.current as HTMLElement;
    // Rows differ in height, so the last may come well up from the bottom, to be sure that it shows.
    const last = count - Math.ceil(clientHeight / 80);
    if (isLong) first.value = Math.round((scrollTop / (scrollHeight - clientHeight)) * last);
  };
  const heading = (title: string, by: SortBy): VNode => {
    const reversed = chosen.value?.by === current && chosen.value?.reversed;
    const order = by !== current ? undefined : (by === "name") === Boolean(reversed) ? "descending" : "ascending";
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
          ref={table}
          class={hasSoFar ? "functions stepping" : "functions"}
          aria-label="Functions"
          aria-rowcount={count + 1}
        >
          <thead>
            <tr>
              {heading("Function", "name")}
              {hasSoFar && <th scope="col">So far</th>}
              {change && heading(titles[0] ?? "", "change")}
              {path && heading(titles[1] ?? "", "critical")}
              {areMeans ? <th scope="col">Typical</th> : heading(view.term.value, "exclusive")}
              {!change && !path && (
                <th scope="col" class="share">
                  Share
                </th>
              )}
              {!areMeans && heading("Total", "total")}
              {!isSampled && heading("Calls", "calls")}
            </tr>
          </thead>
          <tbody onPointerLeave={() => view.point()}>
            {rows.map((row) => (
              <FunctionRow
                key={row.function}
                row={row}
                hasCalls={!isSampled}
                isByPath={areMeans || usual === "critical"}
              />
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

function FunctionRow({ row, hasCalls, isByPath }: { row: Row; hasCalls: boolean; isByPath: boolean }): VNode {
  const { view } = useModel();
  const [{ function: id, change, path }, { highlight = [] }] = [row, view.style.value];
  const emphasis = highlight.includes(id) ? "lit" : highlight.length ? "faded" : "";
  const isPointed = useComputed(() => view.pointed.value?.function === id || view.centre.value === id).value;
  const isSelected = useComputed(() => view.selected.value?.function === id).value;
  const select = (): void => {
    if (isSelected && !view.selected.value?.call) view.selected.value = undefined;
    else view.choose(id);
  };
  const point = (): void => {
    view.pointed.value = { function: id };
  };
  return (
    <tr
      style={`${colourOf(view, id)}; --part: ${row.bar * 100}%`}
      class={`${emphasis} ${isSelected ? "selected" : isPointed ? "pointed" : ""}`}
      data-exclusive={row.figure}
      onClick={select}
      onPointerEnter={point}
    >
      <th scope="row">
        <button type="button" title={row.fullName} aria-pressed={isSelected}>
          <Name {...row} />
        </button>
      </th>
      {change && (
        <td class={`change ${change.trend}`}>
          {change.amount || "0"} <small>{change.percent}</small>
        </td>
      )}
      {row.soFar !== undefined && <td class="so-far">{row.soFar}</td>}
      {path && (
        <td class={isByPath ? "critical main" : "critical"}>
          {path.remark ? <small>{path.remark}</small> : path.critical}
        </td>
      )}
      {path?.typical ? (
        <td class="typical">{path.typical}</td>
      ) : (
        <>
          <td class={isByPath ? "exclusive" : "exclusive main"}>
            {row.exclusive}
            {change?.spread && <small>{change.spread}</small>}
          </td>
          {!change && !path && <td class="share">{row.share}</td>}
          <td class="total">
            {row.total}
            {change && <small>{change.total}</small>}
          </td>
        </>
      )}
      {hasCalls && (
        <td class="calls">
          {row.calls}
          {change && <small>{change.calls}</small>}
          {path?.errors && <small class="failed">{path.errors}</small>}
        </td>
      )}
    </tr>
  );
}
