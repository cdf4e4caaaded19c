// A box for an answer, and what Rust makes of it.
import type { ComponentChildren, VNode } from "preact";
import { useAnswer, useModel } from "../../state/model.js";
import { Button } from "../../ui/controls.js";

/** "[f0, f1]", so that the order of the entries is clear. */
export function ArrayShape(): VNode {
  const labels = useAnswer((log) => log.ask("labels")).value ?? [];
  return (
    <>
      [{labels.slice(0, 8).join(", ")}
      {labels.length > 8 && ", …"}]
    </>
  );
}

interface Props {
  question: ComponentChildren;
  /** With none, the answer is typed. */
  choices?: string[];
  /** They follow the verdict on an answer that could be read. */
  children?: ComponentChildren;
}

export function AnswerBox({ question, choices = [], children }: Props): VNode {
  const { source, lesson } = useModel();
  const { right, message, causes = [] } = lesson.verdict.value ?? {};
  const unit = source.summary.value?.unit;
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    void lesson.check(String(new FormData(event.target as HTMLFormElement).get("answer")));
  };
  return (
    <div class="stack">
      {choices.length ? (
        <fieldset class="controls question">
          <legend>{question}</legend>
          {choices.map((choice) => (
            <Button key={choice} onClick={() => lesson.check(choice)}>
              <code>{choice}</code>
            </Button>
          ))}
        </fieldset>
      ) : (
        <form class="controls question" onSubmit={onSubmit}>
          <label for="answer">{question}</label>
          <input
            type="text"
            id="answer"
            name="answer"
            autocomplete="off"
            spellcheck={false}
            inputMode={lesson.quiz.value && lesson.step.value?.question.isValue === false ? "decimal" : "text"}
            autocapitalize="off"
            size={lesson.step.value?.question.isValue ? 20 : 10}
            onInput={() => right && lesson.forgetVerdict()}
          />
          {unit !== "ticks" && unit}
          <button type="submit">Check</button>
        </form>
      )}
      <div class="feedback" aria-live="polite">
        <p class={right ? "right" : "wrong"}>{message}</p>
        {causes.map(({ title, effect, advice, marks }) => (
          <p key={title}>
            <strong>{title}.</strong> {effect} {advice}{" "}
            {causes.length > 1 && (
              <Button
                class="link"
                onClick={() => {
                  lesson.miscounts.value = marks;
                }}
              >
                Mark on the chart
              </Button>
            )}
          </p>
        ))}
        {right !== undefined && children}
      </div>
    </div>
  );
}
