// Lines of the log with their events marked, and linked to the other views. The text box and the read-only view of
// a huge log both draw their lines with this.
import type { Mark, Place } from "../engine/answers.js";
import { type Child, colourOf, h } from "./dom.js";
import type { Model } from "./model.js";

/** A line, or a part of a long one that starts at `column`. */
export interface Line extends Place {
  text: string;
}

/** Fewer marks than this on a line each get their own element. */
const MOST_MARKS = 2000;

export function lineElements(lines: Line[], marks: Mark[], model: Model): HTMLElement[] {
  const byLine = new Map<number, Mark[]>();
  for (const mark of marks) {
    const others = byLine.get(mark.line);
    if (!others) byLine.set(mark.line, [mark]);
    else if (others.length < MOST_MARKS) others.push(mark);
  }
  const faults =
    model.state.summary?.diagnostics.filter(({ severity, code }) => severity !== "note" && code !== "empty-input") ??
    [];

  return lines.map(({ text, line, column }) => {
    // Columns count characters, which a string's indexes do not.
    const characters = [...text];
    const isHere = (place: Place): boolean =>
      place.line === line && place.column >= column && place.column < column + Math.max(characters.length, 1);
    const here = (byLine.get(line) ?? []).filter(isHere).sort((a, b) => a.column - b.column || a.event - b.event);
    const events = here.filter((mark, at) => mark.column !== here[at - 1]?.column);
    const fault = faults.find(isHere);
    const element = h("div.line", { "data-number": column === 1 ? line : "" });
    if (fault) element.classList.add(fault.severity);
    const tag = (target: HTMLElement, mark: Mark): HTMLElement => {
      target.classList.add("event", colourOf(mark.function));
      Object.assign(target.dataset, { event: mark.event, call: mark.call, function: mark.function });
      return target;
    };
    if (events.length <= 1) {
      element.append(text);
      return events[0] ? tag(element, events[0]) : element;
    }
    const parts = events.flatMap((mark, at): Child[] => {
      const part = characters.slice(mark.column - column, (events[at + 1]?.column ?? Infinity) - column).join("");
      const length = part.replace(/[\s"'`,;\])]*$/, "").length;
      return [tag(h("span", {}, part.slice(0, length)), mark), part.slice(length)];
    });
    element.append(characters.slice(0, events[0].column - column).join(""), ...(parts as (Node | string)[]));
    return element;
  });
}

/** Keeps the marks in `lines` in step with the model. Returns a way to mark them again after they are redrawn. */
export function linkLines(model: Model, surface: HTMLElement, lines: HTMLElement): () => void {
  // The lines may lie behind a text box, where no event has them as its target.
  const eventAt = ({ clientX, clientY }: MouseEvent): number | undefined => {
    const under = (lines.getRootNode() as Document).elementsFromPoint(clientX, clientY);
    const event = (under.find((element) => element.matches(".event")) as HTMLElement | undefined)?.dataset.event;
    // The merged view numbers its calls differently.
    return event === undefined || model.state.merged ? undefined : Number(event);
  };
  surface.addEventListener("pointermove", (event) => model.point(eventAt(event)));
  surface.addEventListener("pointerleave", () => model.point());
  surface.addEventListener("click", (click) => {
    const event = eventAt(click);
    if (event !== undefined) model.choose(event);
  });

  const mark = (): void => {
    const { pointed, selected, step, merged } = model.state;
    for (const name of ["pointed", "selected", "current"]) {
      const target = name === "pointed" ? pointed : selected;
      const byTarget =
        target?.call && !merged ? `[data-call="${target.call.id}"]` : `[data-function="${target?.function}"]`;
      for (const element of lines.querySelectorAll(`.${name}`)) element.classList.remove(name);
      for (const element of lines.querySelectorAll(name === "current" ? `[data-event="${step - 1}"]` : byTarget))
        element.classList.add(name);
    }
  };
  model.watch(["pointed", "selected", "step"], mark);
  return mark;
}

/** Calls `show` with the place of each new step and each newly selected call. */
export function followPlaces(model: Model, show: (place: Place) => void): void {
  model.watch(["stepState"], ({ stepState }) => stepState && show(stepState.place));
  model.watch(
    ["selected"],
    ({ selected, step }) => selected?.call && step !== selected.call.end + 1 && show(selected.call.places[0]),
  );
}
