// What the element's attributes mean.
import { checked, type Settings } from "../engine/settings.js";
import type { Ends } from "../report.js";

/** These decide what is read, and how. */
export const READING = ["src", "n", "ends", "repair", "pattern", "names", "timeline"];
/** These only decide how it is shown. */
export const SHOWING = ["mode", "step", "editable", "theme", "page"];

/** Present means on, as in HTML. Frameworks write `"false"`, so that means off. */
export function flag(element: Element, name: string): boolean | undefined {
  const value = element.getAttribute(name);
  return value === null ? undefined : value !== "false";
}

export function settingsOf(element: Element): Settings {
  const text = (name: string): string | undefined => element.getAttribute(name) || undefined;
  return checked({
    n: text("n") === undefined ? undefined : Number(text("n")),
    ends: text("ends") as Ends | undefined,
    repair: flag(element, "repair"),
    pattern: text("pattern"),
    names: text("names")
      ?.split(",")
      .map((name) => name.trim()),
  });
}
