// What the figures rest on: a range, hidden functions and repairs. Each changes them, so it is always in sight.
import type { VNode } from "preact";
import type { Hiding, Settings } from "#wasm";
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
  const hidings = useAnswer((log) => log.ask("hidden", view.focus.value)).value ?? [];
  const size = (functions: number): string => (functions === 1 ? "" : count(functions, "function"));
  const told = ({ label, functions }: Hiding): string => (functions ? label : `${label} (no function has this)`);
  if (!canUndo) return <p class="caveat">{HIDDEN + hidings.map(told).join(", ")}</p>;
  return (
    <div class="caveat controls hidden-texts">
      {HIDDEN}
      {hidings.map(({ text, label, functions }) => (
        <Button
          key={text}
          label={`Show ${label} again`}
          onClick={() => view.setHidden(view.hidden.value.filter((other) => other !== text))}
        >
          {label} <span class="muted">{size(functions)}</span> ×
        </Button>
      ))}
    </div>
  );
}
