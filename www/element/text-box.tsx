// The element's text box. Its numbers and marks are drawn behind it, on lines that wrap exactly as its own do.
import type { ReadonlySignal } from "@preact/signals";
import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useAnswer, useModel } from "../state/model.js";
import { scrollInto } from "../ui/dom.js";
import { eventIn, type MarkedLine, markLines, markupOf, placeToShow } from "../views/log/marks.js";

interface Props {
  text: ReadonlySignal<string>;
  isEditable: boolean;
  onEdit(text: string): void;
  box: RefObject<HTMLTextAreaElement | null>;
}

export function TextBox({ text, isEditable, onEdit, box }: Props): VNode {
  const model = useModel();
  const marked = useAnswer((log, summary) =>
    markLines(
      log,
      summary,
      model.view.focus.value,
      text.value.split("\n").map((text, at) => ({ text, line: at + 1, column: 1 })),
    ),
  );
  const [scroller, place] = [useRef<HTMLDivElement>(null), placeToShow(model)];
  useLayoutEffect(
    () => place && scrollInto(scroller.current, scroller.current?.querySelectorAll(".line")[place.line - 1]),
    [place],
  );
  // The lines lie behind the text box, where no event has them as its target.
  const eventAt = ({ target, clientX, clientY }: MouseEvent): number | undefined =>
    eventIn(model, ((target as Node).getRootNode() as ShadowRoot).elementsFromPoint(clientX, clientY));
  const onClick = (click: MouseEvent): void => {
    const event = eventAt(click);
    if (event !== undefined) void model.view.select(event);
  };

  const line = (text: string, at: number): VNode => {
    // The lines give the box its height, so they cannot wait for the engine.
    const { spans, ...own }: Pick<MarkedLine, "class" | "spans"> =
      marked.value?.[at]?.text === text ? marked.value[at] : { class: "", spans: [] };
    return (
      <div {...markupOf(model, { ...own, class: `line ${own.class}` })} data-number={at + 1}>
        {spans.map((span, index) => [
          text.slice(spans[index - 1]?.to ?? 0, span.from),
          <span key={span.from} {...markupOf(model, span)}>
            {text.slice(span.from, span.to)}
          </span>,
        ])}
        {text.slice(spans.at(-1)?.to ?? 0)}
      </div>
    );
  };
  return (
    <div class="text-box" part="log" ref={scroller}>
      <div aria-hidden="true">{text.value.split("\n").map(line)}</div>
      <textarea
        ref={box}
        aria-label="Log"
        placeholder={"0:start:0\n0:end:6"}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        rows={2}
        readOnly={!isEditable}
        value={text.value}
        onInput={({ currentTarget }) => onEdit(currentTarget.value)}
        onPointerMove={(event) => model.view.point(eventAt(event))}
        onPointerLeave={() => model.view.point()}
        onClick={onClick}
      />
    </div>
  );
}
