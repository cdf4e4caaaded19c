// The element's attributes. Rust says what they mean, in `session/options.rs`.
import type { Checked, Choice } from "#wasm";
import type { Core } from "../engine/host.js";

/** These decide what is read, and how. The next shape the figure, and the rest change only what is shown of it. */
export const READING =
  "src log baseline baseline-log hide request slow select n ends repair pattern metric names list timeline".split(" ");
export const SHAPING = "show view axis range highlight colors notes term".split(" ");
export const ATTRIBUTES = [...READING, ...SHAPING, "mode", "step", "editable", "theme", "page"];

/** Holds what is wrong with a fenced block's line that was meant as options. */
export const UNREAD = "data-unread";

/** Those that any element may have and that are no property of it, those that site generators leave behind, and an
 * author's own, which have a hyphen. */
const GENERAL = /^(class|is|exportparts|item.*|xmlns|markdown|key|ref|.*[^a-z].*)$/;
const COLOURS = ["background", "text", ...Array.from({ length: 10 }, (_, at) => `color-${at}`)];

/** Those that are meant for this element, misspelt or not, as names and values in turn. */
export const optionsOn = (element: Element): string[] =>
  [...element.attributes].flatMap(({ name, value }) =>
    ATTRIBUTES.includes(name) || !(GENERAL.test(name) || isProperty(name)) ? [name, value] : [],
  );

/** With all that an author has written that would otherwise be ignored in silence. */
export function checkAttributes(element: Element, engine: Core): Checked {
  const [checked, style] = [engine.checkOptions(optionsOn(element), true), getComputedStyle(element)];
  const unread = element.getAttribute(UNREAD);
  if (unread) checked.mistakes.unshift(unread);
  for (const name of COLOURS.map((colour) => `--exclusive-time-${colour}`)) {
    const value = style.getPropertyValue(name).trim();
    // A function may be one that only newer browsers know.
    if (/^#?\w+$/.test(value) && !CSS.supports("color", value))
      checked.mistakes.push(`${name}: "${value}" is no colour.`);
  }
  return checked;
}

function isProperty(attribute: string): boolean {
  for (const property in HTMLElement.prototype) if (property.toLowerCase() === attribute) return true;
  return false;
}

/** A choice as its attributes are written in HTML. */
export function spelt({ pattern, ends }: Choice): string {
  const quoted = pattern?.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  return [quoted && `pattern="${quoted}"`, ends && `ends="${ends}"`].filter(Boolean).join(" ");
}
