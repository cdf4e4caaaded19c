// What a program has printed so far, and why it stopped.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ProgramError } from "#wasm";
import { type Model, useModel } from "../../state/model.js";

/** It has only happened at the last step, and in the finished picture. */
export const errorOnShow = ({ source, view, lesson }: Model): ProgramError | undefined =>
  [0, lesson.lastStep.value].includes(view.step.value) ? source.summary.value?.program?.error : undefined;

export const ErrorText = ({ line, message }: ProgramError): VNode => (
  <p class="program-error">
    {line && <strong>Line {line}: </strong>}
    {message}
  </p>
);

export function Output(): VNode {
  const model = useModel();
  const text = model.lesson.step.value?.output ?? model.source.summary.value?.program?.output;
  const [error, box] = [errorOnShow(model), useRef<HTMLPreElement>(null)];
  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [text]);
  return (
    <section class="output" aria-label="Output">
      <p class="muted">Output{!text && (model.view.step.value ? ": nothing yet" : ": none")}</p>
      {text && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
        <pre tabIndex={0} ref={box}>
          {text}
        </pre>
      )}
      <div aria-live="polite">{error && <ErrorText {...error} />}</div>
    </section>
  );
}
