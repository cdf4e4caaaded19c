// The text box. Its numbers and marks are drawn behind it, on lines that wrap exactly as its own do.
import type { Place } from "../engine/answers.js";
import { fill, h, scrollTo } from "./dom.js";
import { followPlaces, lineElements, linkLines } from "./lines.js";
import type { Model } from "./model.js";

const MOST_CHARACTERS = 200_000;
const MOST_LINES = 2000;

/** A text box gets slow with more than this, and so would its marks. */
export function fitsEditor(text: string): boolean {
  return text.length <= MOST_CHARACTERS && text.split(/\r\n?|\n/, MOST_LINES + 1).length <= MOST_LINES;
}

export interface Editor {
  element: HTMLElement;
  box: HTMLTextAreaElement;
  setText(text: string): void;
  /** Puts the caret at a place. */
  show(place: Place): void;
}

export function editor(model: Model, onEdit: (text: string) => void): Editor {
  const backdrop = h("div.lines", { "aria-hidden": "true" });
  const oninput = (): void => {
    keepHeight();
    onEdit(box.value);
  };
  const placeholder = "Paste a log, or type one:\n0:start:0\n0:end:6";
  const box = h("textarea", {
    "aria-label": "Log",
    placeholder,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    rows: 3,
    oninput,
  });
  const element = h("div.editor", { part: "log" }, h("div.layers", {}, backdrop, box));
  const mark = linkLines(model, box, backdrop);
  const lines = (): string[] => (fitsEditor(box.value) ? box.value.split("\n") : []);

  /** The backdrop gives the box its height, so it cannot wait for the engine. */
  function keepHeight(): void {
    const texts = lines();
    while (backdrop.children.length > texts.length) backdrop.lastChild?.remove();
    texts.forEach((text, at) => {
      const line = backdrop.children[at] ?? backdrop.appendChild(h("div.line", { "data-number": at + 1 }));
      if (line.textContent !== text) line.textContent = text;
    });
  }

  const redraw = model.follow(["log"], async (_, log) => {
    if (element.hidden) return;
    const marks = await log.ask("marks", 1, 1, MOST_LINES + 1, 1);
    const fresh = lineElements(
      lines().map((text, at) => ({ text, line: at + 1, column: 1 })),
      marks,
      model,
    );
    // Most lines are as they were, and leaving those alone keeps typing quick.
    if (fresh.length !== backdrop.children.length) fill(backdrop, ...fresh);
    else
      fresh.forEach(
        (line, at) => void (line.isEqualNode(backdrop.children[at]) || backdrop.children[at].replaceWith(line)),
      );
    mark();
  });

  const reveal = ({ line }: Place): void => {
    const shown = backdrop.children[line - 1];
    if (shown) scrollTo(element, shown.querySelector(".current, .selected") ?? shown);
  };
  followPlaces(model, reveal);

  return {
    element,
    box,
    setText(text: string): void {
      if (box.value !== text) {
        box.value = text;
        if (!element.hidden) element.scrollTop = 0;
      }
      keepHeight();
      redraw();
    },
    show(place: Place): void {
      const texts = lines();
      const before = texts.slice(0, place.line - 1).reduce((length, text) => length + text.length + 1, 0);
      const at = before + [...(texts[place.line - 1] ?? "")].slice(0, place.column - 1).join("").length;
      box.focus();
      box.setSelectionRange(at, at + (box.value.slice(at).match(/^[^\s,"']*/)?.[0].length ?? 0));
      reveal(place);
    },
  };
}
