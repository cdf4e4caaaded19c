// For teaching: the log, the chart, the array, the sentence, the stack and on request the code, on screen together.

import type { VNode } from "preact";
import { NEW_QUIZ } from "../../state/lesson.js";
import { Button, Switch } from "../../ui/controls.js";
import { focusSoon } from "../../ui/dom.js";
import { AnswerBox, ArrayShape } from "../../views/lesson/answer-box.js";
import { Code, FormulationChoice } from "../../views/lesson/code.js";
import { QuizView } from "../../views/lesson/quiz.js";
import { Stack } from "../../views/lesson/stack.js";
import { Stepper } from "../../views/lesson/stepper.js";
import { Notes, Problems } from "../../views/log/problems.js";
import { Answer } from "../../views/table/array.js";
import { Table } from "../../views/table/table.js";
import { Keeping } from "../documents/keeping.js";
import { LogButtons, LogPane } from "../log/pane.js";
import { remedies } from "../log/remedies.js";
import { ProgramPane, RunButton } from "../program/pane.js";
import { InputTabs } from "../program/tabs.js";
import { SolutionPane } from "../solution/pane.js";
import { Search } from "../trace/search.js";
import { current, model, reread } from "../workspace.js";
import { askFor, rememberStudy, STUDIES, showStudy, study } from "./study.js";
import { WalkthroughPane } from "./walkthrough.js";

/** Nobody can be asked to predict a longer array. */
const MOST_QUIZ_FUNCTIONS = 40;

export function lessonClass(): string {
  const { ok, program } = model.source.summary.value ?? {};
  const quiz = ok && model.lesson.quiz.value && "with-quiz";
  if (program) return `lesson with-program ${quiz || (ok && model.view.step.value ? "with-stack" : "")}`;
  const hasLongLines = /^.{26}/m.test(current.value.text?.slice(0, 4000) ?? "");
  return `lesson ${quiz || ""} ${ok && study.value ? `with-study with-${quiz ? "code" : study}` : ""} ${hasLongLines ? "long-lines" : ""}`;
}

/** What comes before the chart. */
export function InputColumn(): VNode {
  const isProgram = model.source.summary.value?.program;
  return (
    <section class="pane log" aria-label="Input">
      <div class="controls tools">
        <InputTabs />
        <span class="grow" />
        {isProgram ? <RunButton /> : <LogButtons />}
      </div>
      <Keeping />
      {isProgram ? <ProgramPane /> : <LogPane />}
    </section>
  );
}

/** What comes after the chart. */
export function LessonPanes(): VNode | null {
  const { source, view, lesson } = model;
  const [{ ok: isOk, program } = {}, quiz] = [source.summary.value, lesson.quiz.value];
  const depth = lesson.step.value?.depth ?? 0;
  if (program && !isOk) return null;
  return (
    <>
      {isOk && <Steps offersStudy={!program && !study.value} />}
      {isOk && !program && study.value && <Study tab={study.value} />}
      {!(isOk && quiz) && (
        <div class="side">
          <section class="pane results" aria-label="Figures">
            <h2>Exclusive time{program && ", in lines run"}</h2>
            {!program && <Problems remedies={remedies} />}
            {view.search.value && <Search />}
            <Answer reread={reread} />
            <Table />
            <Notes remedies={remedies} />
          </section>
          {isOk && view.step.value > 0 && (
            <section class="pane state" aria-label="Call stack">
              <h2>Call stack{depth > 4 && `, ${depth.toLocaleString("en")} deep`}</h2>
              <Stack hasArray={study.value !== undefined} />
            </section>
          )}
        </div>
      )}
    </>
  );
}

/** With `offersStudy`, it leads on to the algorithm. */
export function Steps({ offersStudy = false }: { offersStudy?: boolean }): VNode {
  const { source, lesson } = model;
  const quiz = lesson.quiz.value;
  const toggleQuiz = (): void => {
    lesson.setQuiz(quiz ? undefined : NEW_QUIZ);
    focusSoon(".question :is(input, button), .stepper .play");
  };
  const suitsQuiz = (source.summary.value?.functions ?? 0) <= MOST_QUIZ_FUNCTIONS;
  const quizButton = suitsQuiz && <Button onClick={toggleQuiz}>Quiz me</Button>;
  return (
    <section class="pane steps" aria-label="Steps">
      {quiz ? (
        <QuizView quiz={quiz}>
          <Button onClick={toggleQuiz}>End quiz</Button>
        </QuizView>
      ) : (
        <Stepper>{!offersStudy && quizButton}</Stepper>
      )}
      {offersStudy && (
        <div class="controls">
          {!quiz && quizButton}
          <Button onClick={() => askFor("code")}>Show the algorithm</Button>
          {!quiz && <Button onClick={() => askFor("solution")}>Test my solution</Button>}
        </div>
      )}
    </section>
  );
}

function Study({ tab }: { tab: keyof typeof STUDIES }): VNode {
  const { lesson } = model;
  // The others give the answers away.
  const [shown, options] = lesson.quiz.value ? (["code", { code: STUDIES.code }] as const) : [tab, STUDIES];
  return (
    <section class="pane study" aria-label="Study" onChange={rememberStudy}>
      <div class="controls tools">
        <div class="controls grow">
          <Switch<keyof typeof STUDIES> label="Study" options={options} value={shown} onChange={showStudy} />
          {(shown === "code" || shown === "walkthrough") && <FormulationChoice />}
        </div>{" "}
        <Button label="Close the teacher's tools" onClick={askFor}>
          ×
        </Button>
      </div>
      {shown === "code" && <Code />}
      {shown === "walkthrough" && <WalkthroughPane />}
      {shown === "solution" && <SolutionPane />}
      {shown === "check" && (
        <div class="scrolls">
          <AnswerBox
            key={model.source.loaded.value}
            question={
              <>
                My code printed, for <ArrayShape />:
              </>
            }
          />
        </div>
      )}
    </section>
  );
}
