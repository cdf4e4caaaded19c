// The table that a student would fill in by hand.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Walkthrough } from "#wasm";
import { useAnswer } from "../../state/model.js";
import { Button, CopyButton } from "../../ui/controls.js";
import { scrollInto } from "../../ui/dom.js";
import { PAPER, print, SvgImage } from "../share/print.js";
import { current, model } from "../workspace.js";

/** With `isBlank`, only the events are filled in. */
export function WalkthroughTable({
  table,
  step,
  isBlank,
}: {
  table: Walkthrough;
  step?: number;
  isBlank?: boolean;
}): VNode {
  return (
    <table class="walkthrough">
      <thead>
        <tr>
          {table.columns.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {table.rows.map((row) => (
          <tr key={row} class={row.step === step ? "selected" : ""} onClick={() => model.lesson.goTo(row.step)}>
            {row.cells.map((cell, at) => (
              <td key={table.columns[at]}>{(at === 0 || !isBlank) && cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function WalkthroughPane(): VNode | null {
  const { source, view, lesson } = model;
  const table = useAnswer((log) => log.ask("walkthrough", lesson.formulation.value)).value;
  const [step, box] = [view.step.value, useRef<HTMLElement>(null)];
  useLayoutEffect(() => scrollInto(box.current, box.current?.querySelector(".selected")), [step, table]);
  if (!table) return null;

  const last = table.rows.at(-1)?.step ?? 0;
  const printIt = async (): Promise<void> => {
    const svg = await source.ask((log) => log.ask("svg", {}, PAPER));
    await print(
      <section>
        <h1>{current.value.name || "Exclusive time"}: walkthrough</h1>
        <SvgImage svg={svg ?? ""} />
        <WalkthroughTable table={table} />
      </section>,
    );
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
    <section class="scrolls stack" aria-label="Walkthrough table" tabIndex={0} ref={box}>
      <WalkthroughTable table={table} step={step} />
      {last < lesson.lastStep.value && (
        <p class="muted">The table stops after {last} events. Stepping goes all the way.</p>
      )}
      <div class="controls tools">
        <CopyButton text={() => table.markdown}>Copy Markdown</CopyButton>
        <CopyButton text={() => table.csv}>Copy CSV</CopyButton>
        <Button onClick={printIt}>Print</Button>
      </div>
    </section>
  );
}
