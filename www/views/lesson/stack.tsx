// What the algorithm holds after the current step: the array so far, `prev`, and the stack with its top on top.
import type { VNode } from "preact";
import { useModel } from "../../state/model.js";
import { colourOf } from "../swatch.js";
import { Entries } from "../table/array.js";
import { Value } from "./value.js";

/** The array and `prev` are the algorithm's, and can go with it. */
export function Stack({ hasArray = true }: { hasArray?: boolean }): VNode | null {
  const { view, lesson } = useModel();
  const step = lesson.step.value;
  if (!step) return null;

  const { depth, deeper, array, prev } = step;
  const stack = (lesson.isAsking.value && step.stackToAsk) || step.stack;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
    <div class="step-state" part="state" tabIndex={0}>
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
        {stack.map(({ function: id, label, state, words, variables }) => (
          <li class={state} style={colourOf(view, id)}>
            <code>{label}</code> {words}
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
