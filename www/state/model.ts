// The three parts of the state, and how a view gets at them.
import { effect, type ReadonlySignal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo } from "preact/hooks";
import type { Settings } from "#wasm";
import type { Runs } from "../engine/log.js";
import { Lesson, NEW_QUIZ } from "./lesson.js";
import { type Accept, type Ask, Source } from "./source.js";
import { ViewState } from "./view.js";

export class Model {
  readonly source: Source;
  readonly view: ViewState;
  readonly lesson: Lesson;

  /** `target` fires the render event. */
  constructor(target: EventTarget) {
    this.source = new Source(() =>
      target.dispatchEvent(new CustomEvent("exclusive-time:render", { bubbles: true, composed: true })),
    );
    this.view = new ViewState(this.source);
    this.lesson = new Lesson(this.source, this.view);
  }

  /** As {@link Source.open}. The kind of chart and what is hidden carry over, requests come first, and a quiz starts again. */
  open(runs: Runs, settings: Settings, accept: Accept): Promise<boolean> {
    const { source, view, lesson } = this;
    return source.open(runs, settings, async (loaded) => {
      const commit = await accept(loaded);
      if (!commit) return undefined;
      return () => {
        const [{ axis, merged, hidden, group }, quiz] = [view.current.peek(), lesson.quiz.peek()];
        view.reset({ axis, merged, hidden, group: loaded.summary.isOfRequests ? (group ?? {}) : undefined });
        lesson.setQuiz(quiz && { ...NEW_QUIZ, scope: quiz.scope });
        commit();
      };
    });
  }
}

export const ModelContext = createContext<Model | undefined>(undefined);
export const useModel = (): Model => useContext(ModelContext) as Model;

/** {@link Source.follow} for as long as the component is there. Only the first `ask` counts, so it reads signals. */
export function useAnswer<T>(ask: Ask<T>): ReadonlySignal<T | undefined> {
  const { source } = useModel();
  const answer = useMemo(() => source.follow(ask), []);
  useLayoutEffect(() => answer.stop, []);
  return answer;
}

/** An effect that starts and runs at once, where `useSignalEffect` would wait for a frame. */
export function useWatch(react: () => void): void {
  useLayoutEffect(() => effect(react), []);
}
