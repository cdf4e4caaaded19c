// What the figures rest on: a range, hidden functions and repairs. Each changes them, so it is always in sight.
import type { VNode } from "preact";
import type { Settings } from "#wasm";
import { useAnswer, useModel } from "../../state/model.js";
import { Button } from "../../ui/controls.js";
import { count } from "../../ui/count.js";

interface Props {
  range: string | undefined;
  reread(changes: Settings): void;
  /** Whether each has a button that takes it back. */
  canUndo: boolean;
}

const HIDDEN = "Hidden, with their time given to their callers: ";

export function Caveats({ range, reread, canUndo }: Props): VNode {
  const { source, view, lesson } = useModel();
  const [hidden, repairs] = [view.hidden.value, source.summary.value?.repairs ?? 0];
  const undo = (label: string, act: () => unknown): VNode | false =>
    canUndo && (
      <Button class="link" onClick={act}>
        {label}
      </Button>
    );
  return (
    <>
      {range && (
        <p class="caveat">
          For {range} only. {undo("Clear range", () => view.narrow())}
        </p>
      )}
      {hidden.length > 0 && <Hidden canUndo={canUndo} />}
      {repairs > 0 && !lesson.hidesFigures.value && (
        <p class="caveat warning">
          These figures rest on {count(repairs, "repair")}. {undo("Show the faults", () => reread({ repair: false }))}
        </p>
      )}
    </>
  );
}

function Hidden({ canUndo }: Pick<Props, "canUndo">): VNode {
  const { view } = useModel();
  const counts = useAnswer((log) => Promise.all(view.hidden.value.map((text) => log.ask("hiddenBy", text)))).value;
  const size = (functions = 1): string => (functions === 1 ? "" : count(functions, "function"));
  const told = (text: string, at: number): string => (counts?.[at] === 0 ? `${text} (no function has this)` : text);
  if (!canUndo) return <p class="caveat">{HIDDEN + view.hidden.value.map(told).join(", ")}</p>;
  return (
    <div class="caveat controls hidden-texts">
      {HIDDEN}
      {view.hidden.value.map((text, at) => (
        <Button
          key={text}
          label={`Show ${text} again`}
          onClick={() => view.setHidden(view.hidden.value.filter((other) => other !== text))}
        >
          {text} <span class="muted">{size(counts?.[at])}</span> ×
        </Button>
      ))}
    </div>
  );
}
