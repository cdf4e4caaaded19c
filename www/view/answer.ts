// A box for an answer, and what Rust makes of it.
import type { Verdict } from "../engine/answers.js";
import { button, type Child, fill, h } from "./dom.js";
import type { Model } from "./model.js";

export interface AnswerBox {
  element: HTMLElement;
  input: HTMLInputElement;
  /** Asks anew: for a step's credit, or with step 0 for the whole array. */
  ask(question: Child[], step: number): void;
}

/** `onMarked` hears of each answer that could be read, and may add to the feedback. */
export function answerBox(model: Model, onMarked?: (isRight: boolean) => Child[]): AnswerBox {
  let step = 0;
  const input = h("input", { type: "text", autocomplete: "off", spellcheck: "false", size: 14 });
  const [question, feedback] = [h("span"), h("div.feedback", { "aria-live": "polite" })];
  const onsubmit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const verdict = await model.attempt(model.state.log?.ask("check", step, input.value));
    if (!verdict) return;
    model.set({ slips: verdict.causes[0]?.marks ?? [] });
    fill(feedback, ...explain(model, verdict), ...(verdict.right === null ? [] : (onMarked?.(verdict.right) ?? [])));
    feedback.querySelector<HTMLElement>(".primary")?.focus();
  };
  const form = h(
    "form.controls",
    { onsubmit },
    h("label.question", {}, question, input),
    h("button", { type: "submit" }, "Check"),
  );
  const ask = (text: Child[], asked: number): void => {
    step = asked;
    Object.assign(input, { value: "", placeholder: step ? "a number" : "[…]" });
    fill(question, ...text);
    fill(feedback);
    if (model.state.slips.length) model.set({ slips: [] });
  };
  return { element: h("div.stack", {}, form, feedback), input, ask };
}

function explain(model: Model, { right, message, causes }: Verdict): Child[] {
  const cause = ({ title, advice, effect, marks }: Verdict["causes"][number]): HTMLElement => {
    const show = causes.length > 1 && button("Mark on the chart", () => model.set({ slips: marks }));
    return h("p.cause", {}, h("strong", {}, `${title}. `), `${effect} ${advice} `, show);
  };
  return [h(right ? "p.right" : "p.wrong", {}, message), ...causes.map(cause)];
}

/** "[f0, f1]", so that the order of the entries is clear. */
export async function arrayShape(model: Model): Promise<string> {
  const labels = (await model.attempt(model.state.log?.ask("labels"))) ?? [];
  return `[${labels.slice(0, 8).join(", ")}${labels.length > 8 ? ", …" : ""}]`;
}
