// Which function has which colour, for a figure with no table to say so.
import type { VNode } from "preact";
import { useAnswer, useModel } from "../state/model.js";
import { Name } from "../views/swatch.js";

/** More would repeat the colours. */
const MOST = 10;

export function ColourKey(): VNode {
  const { view } = useModel();
  const answer = useAnswer((log, { usualOrder }) =>
    log.ask("rows", view.figures.value, { by: usualOrder, reversed: false, first: 0, most: MOST }),
  );
  return (
    <ul class="colour-key" aria-label="Colours">
      {answer.value?.rows.map((row) => (
        <li key={row.function}>
          <Name function={row.function} label={row.label} />
        </li>
      ))}
    </ul>
  );
}
