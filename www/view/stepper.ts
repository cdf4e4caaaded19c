// Back, Play, Next, the scrubber, and the sentence about the current step.
import { button, fill, h, select } from "./dom.js";
import type { Model } from "./model.js";

/** Milliseconds for each step at speed 1: time to read the sentence. */
const PACE = 1600;
const STEP_KEYS: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1, PageDown: 1, PageUp: -1 };

export interface Stepper {
  element: HTMLElement;
  /** Steps on an arrow key or a presenter's clicker, unless the key means something else where it was pressed. */
  onKey(event: KeyboardEvent): void;
}

export function stepper(model: Model, ...extras: HTMLElement[]): Stepper {
  let [timer, speed] = [0, 1];
  const last = (): number => model.lastStep;
  const move = (by: number): void => {
    pause();
    // The finished picture comes before the first step, and going back from it leads to the last.
    model.goTo(model.state.step === 0 && by < 0 ? last() : model.state.step + by);
  };
  const pause = (): void => {
    clearTimeout(timer);
    timer = 0;
    fill(play, "Play");
  };
  const advance = (): void => {
    pause();
    model.goTo(model.state.step + 1);
    if (model.state.step >= last()) return;
    timer = window.setTimeout(advance, PACE / speed);
    fill(play, "Pause");
  };
  const togglePlay = (): void => {
    if (model.state.step >= last()) model.goTo(0);
    if (timer) pause();
    else advance();
  };

  const play = button("Play", togglePlay, { class: "primary play" });
  const next = button("Next", () => move(1));
  const oninput = (): void => {
    pause();
    model.goTo(scrubber.valueAsNumber);
  };
  const scrubber = h("input", { type: "range", min: 0, "aria-label": "Step", oninput });
  const speeds = select("Speed", { "0.5": "0.5×", "1.0": "1×", "2.0": "2×", "4.0": "4×", "16.0": "16×" }, (value) => {
    speed = Number(value);
  });
  speeds.value = "1.0";
  const [position, sentence] = [h("span.position"), h("p.sentence", { "aria-live": "polite" })];
  const controls = h(
    "div.controls",
    {},
    button("Back", () => move(-1)),
    play,
    next,
    speeds,
    scrubber,
    position,
    ...extras,
  );
  const element = h("div.stepper", { part: "stepper" }, controls, sentence);

  model.watch(["log", "quiz"], pause);
  model.watch(["log", "step", "quiz"], ({ step, quiz }) => {
    const total = last().toLocaleString("en");
    const text = step ? `Step ${step.toLocaleString("en")} of ${total}` : `${total} steps`;
    element.hidden = quiz || last() === 0;
    Object.assign(scrubber, { max: last(), value: step });
    scrubber.setAttribute("aria-valuetext", step ? text : "The finished picture");
    next.setAttribute("aria-disabled", String(step === last()));
    fill(position, text);
  });
  model.watch(["stepState", "quiz"], ({ stepState, quiz }) => {
    sentence.classList.toggle("muted", !stepState);
    fill(
      sentence,
      !quiz &&
        (stepState?.sentence ?? "This is the finished picture. Step through to see how each function earns its time."),
    );
  });

  const onKey = (event: KeyboardEvent): void => {
    const target = event.composedPath()[0] as Element;
    // A clicker must work wherever the presenter last clicked, so once stepping has begun little keeps its page keys.
    const owners = event.key.startsWith("Arrow")
      ? "input, select, textarea, pre"
      : model.state.step
        ? ".windowed"
        : "textarea, .windowed";
    const isTaken = target.closest(`dialog, ${owners}`);
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    if (!(event.key in STEP_KEYS) || isTaken || hasModifier || event.defaultPrevented || !element.offsetParent) return;
    event.preventDefault();
    event.stopPropagation();
    move(STEP_KEYS[event.key]);
  };
  return { element, onKey };
}
