// The answer: the exclusive-time array, and what it rests on.
import type { VNode } from "preact";
import type { Overview, Settings } from "#wasm";
import { useAnswer, useModel } from "../../state/model.js";
import { CopyButton } from "../../ui/controls.js";
import { colourOf } from "../swatch.js";
import { Caveats } from "./caveats.js";

const SHOWN = 5000;
/** A longer array is not coloured, since the colours would only repeat. */
const COLOURED = 64;

/** `[3,4]` with its unit, and each entry underlined in its function's colour. */
export function Entries({ array: entries }: { array: string[] }): VNode {
  const { source, view } = useModel();
  const summary = source.summary.value;
  const point = (id?: number): void => {
    view.pointed.value = id === undefined ? undefined : { function: id };
  };
  return (
    <>
      [
      {entries.slice(0, COLOURED).map((text, id) => (
        <>
          <span
            class="entry"
            style={colourOf(view, id)}
            onPointerEnter={() => point(id)}
            onPointerLeave={() => point()}
          >
            {text}
          </span>
          {id < entries.length - 1 && ","}
          <wbr />
        </>
      ))}
      {entries.slice(COLOURED).join(",")}]{summary?.unit !== "ticks" && <span class="unit"> {summary?.unit}</span>}
    </>
  );
}

/** It is empty while there are no figures to show. */
export function useOverview(): Partial<Overview> {
  const { source, view, lesson } = useModel();
  const isShown = (): boolean => Boolean(source.summary.value?.ok) && !lesson.hidesFigures.value;
  const answer = useAnswer((log) => (isShown() ? log.ask("overview", view.figures.value, SHOWN) : undefined));
  return (isShown() && answer.value) || {};
}

export function ArrayOutput({ array }: { array: string[] | undefined }): VNode {
  const [{ view }, length] = [useModel(), array?.join().length ?? 0];
  const isLong = length > 38;
  return (
    <output
      class={isLong ? "array long" : length > 12 ? "array medium" : "array"}
      part="array"
      aria-label={view.term.value.replace(/( time)?$/, " time")}
      // A screen reader should not read out a thousand numbers unasked.
      aria-live={isLong ? "off" : "polite"}
      tabIndex={isLong ? 0 : undefined}
    >
      {array && <Entries array={array} />}
    </output>
  );
}

export function Answer({ reread }: { reread(changes: Settings): void }): VNode {
  const { source, view, lesson } = useModel();
  const { array, range, answer, balance, isBalanceTelling, verdict, reasons } = useOverview();
  const wholeArray = async (): Promise<string> =>
    `[${(await source.ask((log) => log.ask("overview", view.figures.value, 2 ** 31)))?.array}]`;
  const obstacle = lesson.hidesFigures.value
    ? "No figures during the quiz."
    : !source.summary.value?.ok && "No figures until the log can be read whole.";
  const remark = <p class="muted">{obstacle || (((!verdict && !answer) || isBalanceTelling) && balance)}</p>;
  // That of requests says what the table holds, and so stays with it where a phone puts the chart between the two.
  return (
    <>
      <div class="answer">
        <div class="controls">
          <ArrayOutput array={array} />
          {array && <CopyButton text={wholeArray}>Copy</CopyButton>}
        </div>
        <p class="verdict-line">{verdict ?? answer}</p>
        <p class="reasons">{reasons?.join("\n")}</p>
        {!reasons?.length && remark}
        <Caveats range={range} reread={reread} canUndo />
      </div>
      {Boolean(reasons?.length) && remark}
    </>
  );
}
