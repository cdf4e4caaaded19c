// What the element's attributes mean.
import type { Choice, Settings } from "#wasm";
import { checked } from "../engine/settings.js";
import { listIndex, SHAPING } from "../engine/shaping.js";
import type { Ends } from "../report.js";

/** These decide what is read, and how. */
export const READING = ["src", "baseline", "hide", "n", "ends", "repair", "pattern", "names", "list", "timeline"];
export const ATTRIBUTES = [...READING, ...SHAPING, "mode", "step", "editable", "theme", "page"];

export interface Showing {
  mode: "chart" | "steps" | "quiz";
  step: number;
  isEditable: boolean;
  isListStated: boolean;
  /** The address of the full page, or nothing. */
  page: string;
  /** A sentence for each thing that could not be read. */
  mistakes: string[];
}

export function showingOf(element: Element): Showing {
  const mode = element.getAttribute("mode");
  return {
    mode: mode === "steps" || mode === "quiz" ? mode : "chart",
    step: Number.parseInt(element.getAttribute("step") ?? "", 10) || 0,
    isEditable: flag(element, "editable") ?? false,
    isListStated: element.hasAttribute("list"),
    page: element.getAttribute("page")?.split("#")[0] ?? "",
    mistakes: mistakesIn(element),
  };
}

const CHOICES = { mode: ["chart", "steps", "quiz"], theme: ["auto", "light", "dark"] };
/** Holds a fenced block's line that was meant as options, and is none. */
export const UNREAD = "data-unread";

function mistakesIn(element: Element): string[] {
  const mistakes = Object.entries(CHOICES).flatMap(([name, choices]) => {
    const value = element.getAttribute(name);
    return value && !choices.includes(value) ? [`${name}: "${value}" is none of ${choices.join(", ")}.`] : [];
  });
  const line = element.getAttribute(UNREAD);
  const advice = "Check the options' names, and put a value that has spaces in double quotes.";
  return line ? [`This line was not read: ${line}. ${advice}`, ...mistakes] : mistakes;
}

/** Present means on, as in HTML. Frameworks write `"false"`, so that means off. */
export function flag(element: Element, name: string): boolean | undefined {
  const value = element.getAttribute(name);
  return value === null ? undefined : value !== "false";
}

/** A choice as its attributes are written in HTML. */
export function spelt({ pattern, ends }: Choice): string {
  const quoted = pattern?.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  return [quoted && `pattern="${quoted}"`, ends && `ends="${ends}"`].filter(Boolean).join(" ");
}

/** Commas part the texts, unless they stand within double quotes. */
export const hiddenOf = (element: Element): string[] =>
  element.getAttribute("hide")?.match(/"[^"]*"|[^,\s](?:[^,]*[^,\s])?/g) ?? [];

export function settingsOf(element: Element): Settings {
  const text = (name: string): string | undefined => element.getAttribute(name) || undefined;
  return checked({
    n: text("n") === undefined ? undefined : Number(text("n")),
    ends: text("ends") as Ends | undefined,
    repair: flag(element, "repair"),
    pattern: text("pattern"),
    list: listIndex(text("list")),
    names: text("names")
      ?.split(",")
      .map((name) => name.trim()),
  });
}
