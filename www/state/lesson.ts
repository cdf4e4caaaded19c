// Stepping through the log, and the quiz about it.
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Formulation, Language, MiscountMark, Screen, Step, Verdict } from "#wasm";
import type { Source } from "./source.js";
import type { ViewState } from "./view.js";
import { clamp, revealing } from "./viewport.js";

export interface Quiz {
  /** Whether there are questions about steps before the array. */
  scope: "steps" | "array";
  /** From 0. */
  question: number;
  /** Whether each question so far was right at the first try. */
  marks: boolean[];
}

export const NEW_QUIZ: Quiz = { scope: "steps", question: 0, marks: [] };

export class Lesson {
  readonly formulation = signal<Formulation>("A");
  readonly language = signal<Language>("Python");
  readonly quiz = signal<Quiz>();
  /** What was made of the last answer, and which of its causes the chart marks. */
  readonly verdict = signal<Verdict>();
  readonly miscounts = signal<MiscountMark[]>([]);
  /** What the algorithm holds at the view's step. */
  readonly step: ReadonlySignal<Step | undefined>;

  readonly lastStep = computed(
    () => (this.#view.hidden.value.length ? this.#view.layout.value : this.#source.summary.value)?.steps ?? 0,
  );
  readonly hidesFigures = computed(() => this.quiz.value !== undefined);
  readonly isAsking = computed(() => this.hidesFigures.value && this.verdict.value?.right === undefined);
  /** The steps that the quiz asks about. */
  readonly quizSteps = computed(
    () => (this.quiz.value?.scope === "steps" && this.#source.summary.value?.quizSteps) || [],
  );
  /** What the chart keeps back, since it is yet to be worked out. A program's quiz asks who runs next. */
  readonly marks = computed<Screen>(() => {
    const [step, { tracks, program } = {}] = [this.step.value, this.#source.summary.value];
    return {
      revealed: this.isAsking.value ? (step?.before ?? 0) : tracks === 1 ? step?.x : undefined,
      horizon: (this.hidesFigures.value && program && step?.x) || undefined,
      miscounts: this.miscounts.value,
    };
  });

  readonly #source: Source;
  readonly #view: ViewState;

  constructor(source: Source, view: ViewState) {
    [this.#source, this.#view] = [source, view];
    this.step = source.follow((log) =>
      log.ask(
        "step",
        {
          ...view.focus.value,
          style: view.style.value,
          step: view.step.value,
          axis: view.kind.value === "equal" ? "equal" : "time",
        },
        this.formulation.value,
      ),
    );
    // A verdict is on one question, and each of these makes another.
    effect(() => {
      void [this.formulation.value, view.hidden.value];
      this.forgetVerdict();
    });
  }

  /** Step 0 is the finished picture. The chart scrolls to the playhead. */
  async goTo(wanted: number): Promise<void> {
    const view = this.#view;
    batch(() => {
      if (wanted > 0) view.showTimeline();
      view.step.value = clamp(wanted, 0, this.lastStep.peek());
      this.forgetVerdict();
    });
    await this.#source.caughtUp();
    const x = this.step.peek()?.x;
    if (x !== undefined) view.zoomTo(revealing(view.viewport.peek(), { from: x, to: x }, view.length.peek()));
  }

  /** Starts a quiz or moves it on, or with none ends it. */
  setQuiz(quiz: Quiz | undefined): void {
    batch(() => {
      this.quiz.value = quiz;
      // The questions are about the whole log.
      if (quiz) this.#view.reset({ axis: this.#view.current.peek().axis, style: this.#view.style.peek() });
      void this.goTo((quiz && this.quizSteps.peek()[quiz.question]) ?? 0);
    });
  }

  /** Marks an answer to the quiz's question, or outside a quiz a whole array. */
  async check(answer: string): Promise<void> {
    const quiz = this.quiz.peek();
    const view = { ...this.#view.current.peek(), step: quiz ? this.#view.step.peek() : 0 };
    const formulation = this.formulation.peek();
    const verdict = await this.#source.ask((log) => log.ask("check", view, formulation, answer));
    if (quiz !== this.quiz.peek() || formulation !== this.formulation.peek()) return;
    batch(() => {
      if (!quiz) this.#view.step.value = 0;
      this.verdict.value = verdict;
      this.miscounts.value = verdict?.causes[0]?.marks ?? [];
      const question = Math.min(quiz?.question ?? 0, this.quizSteps.peek().length);
      if (quiz && verdict?.right !== undefined && quiz.marks.length <= question)
        this.quiz.value = { ...quiz, marks: [...quiz.marks, verdict.right] };
    });
  }

  forgetVerdict(): void {
    this.verdict.value = undefined;
    this.miscounts.value = [];
  }
}
