// What the algorithm holds after the current step: the array so far, `prev`, and the stack with its top on top.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useModel } from "../../state/model.js";
import { scrollInto } from "../../ui/dom.js";
import { colourOf } from "../swatch.js";
import { Entries } from "../table/array.js";
import { Value } from "./value.js";

/** The array and `prev` are the algorithm's, and can go with it. */
export function Stack({ hasArray = true }: { hasArray?: boolean }): VNode | null {
  const { view, lesson } = useModel();
  const step = lesson.step.value;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => scrollInto(box.current, box.current?.querySelector(box.current.querySelector("mark") ? "mark" : "dl, li")),
    [step],
  );
  if (!step) return null;

  const { depth, deeper, array, prev } = step;
  const earlier = lesson.isAsking.value ? step.stackToAsk : undefined;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
    <div class="step-state" part="state" tabIndex={0} ref={box}>
      {earlier && <p class="muted">Before that line:</p>}
      {array && hasArray && (
        <dl>
          <dt>{prev ? "So far" : "times"}</dt>
          <dd>
            <code>
              <Entries array={array} />
            </code>
          </dd>
          {prev && <dt>prev</dt>}
          {prev && (
            <dd>
              <code>{prev}</code>
            </dd>
          )}
        </dl>
      )}
      <ol class="call-stack" aria-label="Call stack, top first">
        {(earlier ?? step.stack).map(({ function: id, label, state, words, variables }) => (
          <li class={state} style={colourOf(view, id)}>
            <code>{label}</code> <span>{words}</span>
            {variables.length > 0 && (
              <div class="variables">
                {variables.map((variable) => (
                  <code>
                    {variable.label}&nbsp;= <Value {...variable} />
                  </code>
                ))}
              </div>
            )}
          </li>
        ))}
        {deeper > 0 && <li class="muted">{deeper.toLocaleString("en")} more</li>}
        {depth === 0 && <li class="muted">The stack is empty.</li>}
      </ol>
    </div>
  );
}
