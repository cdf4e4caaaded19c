// The textbook solution or the recorded program, with the lines marked that run at the current step.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useAnswer, useModel } from "../../state/model.js";
import { boundTo, Select } from "../../ui/controls.js";
import { scrollInto } from "../../ui/dom.js";

export const FORMULATIONS = { A: "Credit the top", B: "Credit, then add 1", C: "Subtract callees" };

export function FormulationChoice(): VNode {
  const { formulation } = useModel().lesson;
  return <Select label="Formulation" options={FORMULATIONS} {...boundTo(formulation)} />;
}

function LanguageChoice(): VNode {
  const { language } = useModel().lesson;
  const options = { Python: "Python", Rust: "Rust" };
  return <Select label="Language" options={options} {...boundTo(language)} />;
}

export function Code(): VNode {
  const { source, view, lesson } = useModel();
  const isProgram = source.summary.value?.program;
  const lines = useAnswer((log) =>
    log.ask("code", view.figures.value, lesson.formulation.value, lesson.language.value),
  );
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => scrollInto(box.current, [...(box.current?.querySelectorAll("mark") ?? [])].at(-1)));
  return (
    <section
      class={isProgram ? "code numbered" : "code"}
      aria-label={isProgram ? "Program" : "Textbook code"}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
      tabIndex={0}
      ref={box}
    >
      {!isProgram && <LanguageChoice />}
      <pre>
        {lines.value?.map(({ text, runs }) => (runs ? <mark>{`${text}\n`}</mark> : <span>{`${text}\n`}</span>))}
      </pre>
      {!isProgram && (
        <p class="muted">Time is O(events). Space is O(n + depth), and the depth can be half the events.</p>
      )}
    </section>
  );
}
