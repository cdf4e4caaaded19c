// Quiz mode: predict each step's credit and then the array, or the array alone.
import { answerBox, arrayShape } from "./answer.js";
import { button, type Child, fill, h, select } from "./dom.js";
import type { Model } from "./model.js";

/** Nobody wants to be asked about more steps than this. */
const MOST_STEPS = 60;

export function quizView(model: Model, ...extras: HTMLElement[]): HTMLElement {
  /** Whether each question so far was right at the first try. */
  let marks: boolean[] = [];
  let current = 0;
  const steps = (): number => (scope.value === "steps" ? (model.state.summary?.events ?? 0) : 0);
  const score = (): string => `${marks.filter(Boolean).length} of ${marks.length} right`;

  const box = answerBox(model, (isRight): Child[] => {
    marks[current] ??= isRight;
    fill(tally, score());
    if (current < steps()) {
      return [
        h("p", {}, model.state.stepState?.sentence),
        button("Continue", () => ask(current + 1, true), { class: "primary" }),
      ];
    }
    const retry = isRight ? "" : " Correct your array and check it again, or start over.";
    return [h("p", {}, h("strong", {}, `Score: ${score()}.`), retry), button("Start over", () => start(true))];
  });
  const scope = select("What to predict", { steps: "Each step, then the array", array: "The array only" }, () =>
    start(false),
  );
  const [position, tally] = [h("strong"), h("span.muted.grow")];
  const element = h(
    "div.stack.quiz",
    { part: "quiz" },
    h("div.controls", {}, position, tally, scope, ...extras),
    box.element,
  );

  async function ask(question: number, takesFocus: boolean): Promise<void> {
    const step = question < steps() ? question + 1 : 0;
    current = question;
    model.set({ step, selected: null });
    fill(position, `Question ${question + 1} of ${steps() + 1}`);
    const state = await model.attempt(model.state.log?.ask("step", step, "A"));
    const text = state
      ? ["How much time is credited at ", h("code", {}, state.event), "?"]
      : [`What is the final array, ${await arrayShape(model)}?`];
    box.ask(text, step);
    if (takesFocus) box.input.focus();
  }

  function start(takesFocus: boolean): void {
    marks = [];
    fill(tally);
    void ask(0, takesFocus);
  }

  let wasOn = false;
  model.watch(["log", "quiz"], ({ quiz, summary, range }) => {
    element.hidden = !quiz || !summary?.ok;
    if (!element.hidden) {
      scope.hidden = (summary?.events ?? 0) > MOST_STEPS;
      if (scope.hidden) scope.value = "array";
      if (range) model.narrow(null);
      start(false);
    } else if (wasOn && !quiz) model.set({ step: 0, slips: [] });
    wasOn = quiz;
  });
  return element;
}
