// What the colours mean, and the zoom buttons.
import type { VNode } from "preact";
import { type Model, useAnswer, useModel } from "../../state/model.js";
import { Button } from "../../ui/controls.js";
import { Name, Swatch } from "../swatch.js";

const TRENDS = { grew: "▲ grew", shrank: "▼ shrank", level: "within 5%" };
/** More functions would repeat the colours. */
const MOST_NAMED = 10;

const isByTrend = ({ source, view }: Model): boolean =>
  Boolean(source.summary.value?.isComparison) && view.kind.value === "merged";

export function Legend(): VNode {
  const model = useModel();
  // Blue would then mean a file as well.
  if (model.view.colours.value?.key.length && !isByTrend(model))
    return <div class="legend">solid where a call runs itself</div>;
  const entries = isByTrend(model) ? Object.entries(TRENDS) : ["running", "waiting"].map((state) => ["f0", state]);
  return (
    <div class="legend">
      {entries.map(([colour, words]) => (
        <span key={words}>
          <Swatch colour={colour} isWaiting={words === "waiting"} />
          {words}
        </span>
      ))}
      {model.view.kind.value === "equal" && <span>not to scale</span>}
    </div>
  );
}

/** Which file or package has which colour. Where functions have their own, a figure with no table names those. */
export function ColourKey({ namesFunctions = false }: { namesFunctions?: boolean }): VNode | null {
  const model = useModel();
  const key = model.view.colours.value?.key ?? [];
  if (isByTrend(model)) return null;
  return (
    <ul class="colour-key" aria-label="Colours">
      {key.map(({ label, colour }) => (
        <li key={colour}>
          <Swatch colour={colour} />
          {label}
        </li>
      ))}
      {namesFunctions && !key.length && <Functions />}
    </ul>
  );
}

function Functions(): VNode {
  const { view } = useModel();
  const answer = useAnswer((log) =>
    log.ask("rows", view.figures.value, { reversed: false, first: 0, most: MOST_NAMED }),
  );
  return (
    <>
      {answer.value?.rows.map((row) => (
        <li key={row.function}>
          <Name function={row.function} label={row.label} />
        </li>
      ))}
    </>
  );
}

/** Which request is drawn, and how its critical path is marked. */
export function Caption(): VNode {
  return <p class="muted caption">{useModel().view.layout.value?.caption}</p>;
}

export function ZoomButtons(): VNode {
  const { view } = useModel();
  const isOff = !view.isZoomed.value;
  return (
    <div class="joined">
      <Button label="Zoom out" isOff={isOff} onClick={() => view.zoomBy(0.5)}>
        −
      </Button>
      <Button label="Zoom in" onClick={() => view.zoomBy(2)}>
        +
      </Button>
      <Button label="Reset zoom" isOff={isOff} onClick={() => view.zoomTo()}>
        Reset
      </Button>
    </div>
  );
}
