// The quiz: answer a question at some steps and then predict the array, or the array alone.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { NEW_QUIZ, type Quiz } from "../../state/lesson.js";
import { useModel } from "../../state/model.js";
import { Button, Select } from "../../ui/controls.js";
import { AnswerBox, ArrayShape } from "./answer-box.js";
import { Stack } from "./stack.js";

const SCOPES = { steps: "each step", array: "the array only" };

export function QuizView({ quiz, children }: { quiz: Quiz; children?: ComponentChildren }): VNode {
  const { source, lesson } = useModel();
  const { scope, marks } = quiz;
  const [steps, step, verdict] = [lesson.quizSteps.value.length, lesson.step.value, lesson.verdict.value];
  const question = Math.min(quiz.question, steps);
  const score = `${marks.filter(Boolean).length} of ${marks.length} right`;
  const startOver = (scope: Quiz["scope"]): void => lesson.setQuiz({ ...NEW_QUIZ, scope });

  // Whoever is answering goes on by Enter alone. The focus is never taken from elsewhere.
  const box = useRef<HTMLDivElement>(null);
  const isAnswering = box.current?.matches(":focus-within");
  useLayoutEffect(() => {
    if (isAnswering)
      (
        box.current?.querySelector<HTMLElement>(".primary") ??
        box.current?.querySelector<HTMLElement>(".question :is(input, button)")
      )?.focus();
  }, [question, verdict, step]);

  const { words: [lead, subject, rest] = [], choices, explanation } = step?.question ?? {};
  const hasVariables = step?.stack.some(({ variables }) => variables.length);
  const asked =
    question < steps ? (
      <>
        {lead}
        <code>{subject}</code>
        {rest}
      </>
    ) : (
      <>
        {source.summary.value?.program
          ? "How many ticks are each function's own in the end"
          : "What is the final array"}
        , <ArrayShape />?
      </>
    );
  return (
    <div class={hasVariables ? "stack quiz with-stack" : "stack quiz"} part="quiz" ref={box}>
      <div class="controls">
        <strong>
          Question {question + 1} of {steps + 1}
        </strong>
        <span class="muted grow score">{marks.length > 0 && score}</span>
        {children}
      </div>
      <AnswerBox
        key={[source.loaded.value?.milliseconds, scope, question, lesson.formulation.value].join()}
        question={asked}
        choices={question < steps ? choices : []}
      >
        {question < steps ? (
          <>
            <p>{explanation}</p>
            <Button class="primary" onClick={() => lesson.setQuiz({ ...quiz, question: question + 1 })}>
              Continue
            </Button>
          </>
        ) : (
          <p>
            <strong>Score: {score}.</strong> {!verdict?.right && "Correct your array and check it again. "}
            <Button class="link" onClick={() => startOver(scope)}>
              Start over
            </Button>
          </p>
        )}
      </AnswerBox>
      {hasVariables && <Stack />}
      {Boolean(source.summary.value?.quizSteps.length) && (
        <div class="controls muted">
          Predict <Select label="What to predict" options={SCOPES} value={scope} onChange={startOver} />
        </div>
      )}
    </div>
  );
}
