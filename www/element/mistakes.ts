// What an author has written on the element that would otherwise be ignored in silence.
import type { Core } from "../engine/host.js";
import { ATTRIBUTES, checkAttributes } from "./attributes.js";

/** Holds what is wrong with a fenced block's line that was meant as options. */
export const UNREAD = "data-unread";

/** Those that any element may have and that are no property of it, and those that site generators leave behind. */
const GENERAL = /^(class|is|exportparts|item.*|xmlns|markdown|key|ref|.*[^a-z].*)$/;
const COLOURS = ["background", "text", ...Array.from({ length: 10 }, (_, at) => `color-${at}`)];

/** A sentence for each. */
export function mistakesIn(element: Element, engine: Core): string[] {
  const [unread, style] = [element.getAttribute(UNREAD), getComputedStyle(element)];
  const mistakes = unread ? [unread] : [];
  for (const name of element.getAttributeNames())
    if (!ATTRIBUTES.includes(name) && !GENERAL.test(name) && !isProperty(name))
      mistakes.push(engine.noOption(name, ATTRIBUTES));
  mistakes.push(...checkAttributes(element, engine).mistakes);
  for (const name of COLOURS.map((colour) => `--exclusive-time-${colour}`)) {
    const value = style.getPropertyValue(name).trim();
    // A function may be one that only newer browsers know.
    if (/^#?\w+$/.test(value) && !CSS.supports("color", value)) mistakes.push(`${name}: "${value}" is no colour.`);
  }
  return mistakes;
}

function isProperty(attribute: string): boolean {
  for (const property in HTMLElement.prototype) if (property.toLowerCase() === attribute) return true;
  return false;
}
