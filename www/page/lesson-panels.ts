// The panels under the chart: stepping or the quiz, and the folds for studying the algorithm.
import { answerBox, arrayShape } from "../view/answer.js";
import { codeView } from "../view/code.js";
import { button, h } from "../view/dom.js";
import type { Model } from "../view/model.js";
import { quizView } from "../view/quiz.js";
import { stepper } from "../view/stepper.js";
import { walkthroughView } from "./walkthrough.js";

/** `keys` is where the stepping keys are listened for. */
export function stepPanel(model: Model, keys: EventTarget): HTMLElement {
  const setQuiz = async (quiz: boolean): Promise<void> => {
    if (model.state.merged) await model.project(false, false);
    model.set({ quiz });
    element.querySelector<HTMLElement>(quiz ? ".quiz input" : ".play")?.focus();
  };
  const steps = stepper(
    model,
    button("Quiz me", () => setQuiz(true)),
  );
  const element = h(
    "section.panel.steps",
    {},
    steps.element,
    quizView(
      model,
      button("End quiz", () => setQuiz(false)),
    ),
  );
  keys.addEventListener("keydown", (event) => steps.onKey(event as KeyboardEvent));
  model.watch(["summary", "merged"], ({ summary, merged }) => {
    element.hidden = !summary?.ok || merged;
  });
  return element;
}

export function studyPanel(model: Model): HTMLElement {
  const fold = (title: string, content: HTMLElement, ontoggle?: () => void): HTMLDetailsElement =>
    h("details", { ontoggle }, h("summary", {}, title), content);
  const [walkthrough, check] = [walkthroughView(model), answerBox(model)];
  const askForArray = async (): Promise<void> => check.ask([`My code printed, for ${await arrayShape(model)}:`], 0);
  const telling = [
    fold("Walkthrough", walkthrough.element, walkthrough.refresh),
    fold("Check an answer", check.element),
  ];
  const element = h("section.panel.study", {}, fold("Code", codeView(model)), ...telling);
  model.watch(["summary", "quiz", "merged"], ({ summary, quiz, merged }) => {
    element.hidden = !summary?.ok || merged;
    for (const details of telling) details.hidden = quiz;
    if (!quiz) void askForArray();
  });
  return element;
}
