// The sentence about the current step, and Back, Play, Next and the scrubber.
import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Model, useModel } from "../../state/model.js";
import { Button, boundTo, Select } from "../../ui/controls.js";
import { count } from "../../ui/count.js";

/** Milliseconds for each step at speed 1: time to read the sentence. */
const PACE = 1600;
const SPEEDS = { "0.5": "0.5×", "1.0": "1×", "2.0": "2×", "4.0": "4×", "16.0": "16×" };
const STEP_KEYS: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1, PageDown: 1, PageUp: -1 };

/** The finished picture comes before the first step, and going back from it leads to the last. */
function move({ view, lesson }: Model, by: number): void {
  void lesson.goTo(view.step.value === 0 && by < 0 ? lesson.lastStep.value : view.step.value + by);
}

/** Steps on an arrow key or a presenter's clicker, unless the key means something else where it was pressed. */
export function stepOnKey(model: Model, event: KeyboardEvent): void {
  // A clicker must work wherever the presenter last clicked, so once stepping has begun nothing keeps its page keys.
  const text = "textarea, [contenteditable]";
  const owners = event.key.startsWith("Arrow") ? `input, select, hr, ${text}` : model.view.step.value ? "dialog" : text;
  const isTaken = (event.composedPath()[0] as Element).closest(`dialog, ${owners}`);
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
  if (!(event.key in STEP_KEYS) || isTaken || hasModifier || model.lesson.hidesFigures.value) return;
  event.preventDefault();
  event.stopPropagation();
  move(model, STEP_KEYS[event.key]);
}

export function Stepper({ children }: { children?: ComponentChildren }): VNode {
  const model = useModel();
  const { source, view, lesson } = model;
  const [step, last, loaded] = [view.step.value, lesson.lastStep.value, source.loaded.value];
  /** The step that playing last went to. Any other move, or another log, ends the playing. */
  const played = useSignal<number>();
  const speed = useSignal<keyof typeof SPEEDS>("1.0");
  const isPlaying = played.value === step && step < last;
  const advance = (): void => {
    played.value = step < last ? step + 1 : 1;
    void lesson.goTo(played.value);
  };
  const pause = (): void => {
    played.value = undefined;
  };
  useLayoutEffect(() => {
    if (!isPlaying) return pause();
    const timer = setTimeout(advance, PACE / Number(speed.value));
    return () => clearTimeout(timer);
  }, [isPlaying, step, loaded]);

  const total = last.toLocaleString("en");
  const position = step ? `Step ${step.toLocaleString("en")} of ${total}` : count(last, "step");
  return (
    <div class="stepper" part="stepper">
      <p class={step ? "sentence" : "sentence muted"} aria-live="polite">
        {step
          ? lesson.step.value?.sentence
          : "This is the finished picture. Step through to see how each function earns its time."}
      </p>
      <div class="controls">
        <Button onClick={() => move(model, -1)}>Back</Button>
        <Button class="primary play" onClick={isPlaying ? pause : advance}>
          {isPlaying ? "Pause" : "Play"}
        </Button>
        <Button isOff={step === last} onClick={() => move(model, 1)}>
          Next
        </Button>
        {isPlaying && <Select label="Speed" options={SPEEDS} {...boundTo(speed)} />}
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={step ? position : "The finished picture"}
          max={last}
          value={step}
          onInput={({ currentTarget }) => lesson.goTo(currentTarget.valueAsNumber)}
        />
        <span class="position">{position}</span>
        {children}
      </div>
    </div>
  );
}
